// The tests and options of `find`.
import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { basename } from "../../../../../src/core/paths.ts";
import {
  CommandError,
  type Context,
  parseCount,
  unsupported,
  type Visit,
  type WalkOptions,
} from "../../../command/mod.ts";
import { changeTimeOf, type FsNode } from "../../../fs/nodes.ts";
import { changeMode } from "../../../lib/modes.ts";
import { linksOf, sizeOf, USER, USER_ID } from "../metadata.ts";
import { timeOf } from "../times.ts";
import { readAction, TYPE_LETTERS } from "./actions.ts";

/** A visit, and the operand that it lies below. */
export type Found = Visit & { root: string };

export type Predicate = (found: Found) => boolean | Promise<boolean>;

/** One run of `find`. */
export interface Search {
  ctx: Context;
  /** The words of the expression that are still to be read. */
  args: string[];
  walk: WalkOptions;
  minDepth: number;
  syntax: string;
  /** Whether the expression has an action, so that nothing is printed by default. */
  acts?: boolean;
  quits?: boolean;
  /** After `-daystart`: the time from which ages count. */
  dayEnd?: number;
  finishers: (() => Promise<void>)[];
}

const SIZE_UNITS: Record<string, number> = {
  "": 512,
  b: 512,
  c: 1,
  w: 2,
  k: 1024,
  M: 1024 ** 2,
  G: 1024 ** 3,
};
const ACCESS: Record<string, number> = {
  "-readable": 0o400,
  "-writable": 0o200,
  "-executable": 0o100,
};

/** Reads `+n`, `-n` or `n`, and a unit. */
function comparison(word: string, text: string): [(value: number) => boolean, string] {
  const [, sign, amount, unit] = /^([-+]?)(\d+(?:\.\d+)?)([bcwkMG]?)$/.exec(text) ?? [];
  if (!amount) throw new CommandError(`invalid argument '${text}' to '${word}'`);
  const wanted = sign === "+" ? 1 : sign === "-" ? -1 : 0;
  return [(value) => Math.sign(value - Number(amount)) === wanted, unit];
}

async function regexTest(
  { ctx, syntax }: Search,
  source: string,
  ignoreCase: boolean,
): Promise<Predicate> {
  const { Regex } = await import("../../../lib/regex/regex.ts");
  const isExtended = /extended|egrep|awk/.test(syntax);
  // Emacs differs from basic expressions in that `+` and `?` need no backslash.
  const swap = (text: string): string =>
    /^[+?]$/.test(text) ? `\\${text}` : /^\\[+?]$/.test(text) ? text[1] : text;
  const pattern = syntax === "emacs" ? source.replace(/\[\^?\]?[^\]]*\]|\\?./gs, swap) : source;
  const options = { syntax: isExtended ? "extended" : "basic", ignoreCase, whole: "line" } as const;
  const regex = new Regex(pattern, options, ctx.process);
  return ({ path }) => regex.test(path);
}

function permissionTest(text: string): Predicate {
  const mode = changeMode(text.replace(/^[-/]/, ""), { kind: "file", mode: 0 });
  if (text[0] === "/") return ({ node }) => (node.mode & mode) !== 0;
  return ({ node }) => (text[0] === "-" ? node.mode & mode : node.mode) === mode;
}

/** The time that a test such as `-mmin` or `-newerct` is about. */
function timeFor(word: string, node: FsNode): number {
  return /^-(newer)?c/.test(word) ? changeTimeOf(node) : node.mtime;
}

/** Reads the test, option or action that `word` starts. */
export async function readPrimary(search: Search, word: string): Promise<Predicate> {
  const { ctx, walk } = search;
  const operand = (): string => {
    if (search.args.length === 0) throw new CommandError(`missing argument to '${word}'`);
    return search.args.shift()!;
  };
  const foldCase = word[1] === "i";
  switch (word) {
    case "-name":
    case "-iname":
    case "-path":
    case "-ipath":
    case "-iwholename":
    case "-wholename": {
      const pattern = new Pattern(operand(), ctx.process.budget, { foldCase });
      return ({ path }) => pattern.matches(/^-i?name$/.test(word) ? basename(path) : path);
    }
    case "-lname": {
      const pattern = new Pattern(operand(), ctx.process.budget);
      return ({ node }) => node.kind === "symlink" && pattern.matches(node.target);
    }
    case "-regex":
    case "-iregex":
      return await regexTest(search, operand(), foldCase);
    case "-type":
    case "-xtype": {
      const letters = operand();
      if (!/^[fdlbcps](,[fdlbcps])*$/.test(letters)) {
        throw new CommandError(`unknown argument to -type: ${letters}`);
      }
      const kindOf = ({ path, node }: Found) => (word === "-xtype" && ctx.find(path) || node).kind;
      return (found) => letters.includes(TYPE_LETTERS[kindOf(found)]);
    }
    case "-empty":
      return ({ node }) => (node.kind === "directory" ? node.entries.size : sizeOf(node)) === 0;
    case "-size": {
      const [holds, unit] = comparison(word, operand());
      return ({ node }) => holds(Math.ceil(sizeOf(node) / SIZE_UNITS[unit]));
    }
    case "-mtime":
    case "-atime":
    case "-amin":
    case "-ctime":
    case "-mmin":
    case "-cmin": {
      const text = operand();
      const [holds] = comparison(word, text);
      const now = search.dayEnd ?? ctx.fs.clock.stamp();
      const minutes = (age: number): number =>
        /^\d/.test(text) ? Math.floor(age / 60_000) + 1 : age / 60_000;
      return ({ node }) =>
        holds(
          word.endsWith("min")
            ? minutes(now - timeFor(word, node))
            : Math.floor((now - timeFor(word, node)) / 86_400_000),
        );
    }
    case "-newer":
    case "-anewer":
    case "-cnewer":
    case "-newerat":
    case "-newerct":
    case "-newermt": {
      const time = word.endsWith("t")
        ? await timeOf(ctx, operand())
        : ctx.fs.stat(ctx.path(operand())).mtime;
      return ({ node }) => timeFor(word, node) > time;
    }
    case "-user":
    case "-group": {
      const owner = operand();
      return () => owner === USER || owner === `${USER_ID}`;
    }
    case "-links": {
      const [holds] = comparison(word, operand());
      return ({ node }) => holds(linksOf(node));
    }
    case "-samefile": {
      const other = ctx.fs.stat(ctx.path(operand()), false);
      return ({ node }) => node === other;
    }
    case "-perm":
      return permissionTest(operand());
    case "-readable":
    case "-writable":
    case "-executable":
      return ({ node }) => (node.mode & ACCESS[word]) !== 0;
    case "-false":
      return () => false;
    case "-prune":
      return (found) => found.pruned = true;
    case "-maxdepth":
      walk.maxDepth = parseCount(operand(), "depth");
      break;
    case "-mindepth":
      search.minDepth = parseCount(operand(), "depth");
      break;
    case "-follow":
      walk.followDepth = Infinity;
      break;
    case "-depth":
      walk.childrenFirst = true;
      break;
    case "-regextype":
      search.syntax = operand();
      break;
    case "-daystart":
      search.dayEnd = await timeOf(ctx, "tomorrow 0:00");
      break;
    case "-true":
    case "-ignore_readdir_race":
    case "-mount":
    case "-noleaf":
    case "-xdev":
      break;
    default: {
      const action = readAction(search, word, operand);
      if (action) return action;
      if (word[0] !== "-") {
        throw new CommandError(`paths must precede expression: '${word}'; quote the pattern`);
      }
      throw unsupported(word, "use -exec with test, or python3's os.walk");
    }
  }
  return () => true;
}
