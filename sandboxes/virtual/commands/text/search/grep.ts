import { basename } from "../../../../../src/core/paths.ts";
import { type Program, unsupported } from "../../../process/process.ts";
import type { RegexOptions } from "../../../regex/regex.ts";
import { localeCodec } from "../shared/codec.ts";
import { compileGlob } from "../shared/glob.ts";
import type { Job } from "../shared/job.ts";

import { countByte } from "../shared/lines.ts";
import { textTool } from "../shared/tool.ts";
import { parseChoice } from "../shared/values.ts";
import { filesBelow } from "../shared/walk.ts";
import { compilePatterns, type Patterns } from "./patterns.ts";
import { type Display, scan, scopeOf, SEARCH_OPTIONS, type Shown, takePatterns } from "./scan.ts";

const OPTIONS = {
  ...SEARCH_OPTIONS,
  basic: "G basic-regexp",
  extended: "E extended-regexp",
  perl: "P perl-regexp",
  matchCase: "no-ignore-case",
  quiet: "q quiet silent",
  noMessages: "s no-messages",
  noNames: "h no-filename",
  label: "label =",
  notMatching: "L files-without-match",
  nulAfterName: "Z null",
  zero: "z null-data",
  gap: "group-separator =",
  noGap: "no-group-separator",
  recursive: "r recursive",
  dereference: "R dereference-recursive",
  directories: "d directories =",
  include: "include =",
  exclude: "exclude =",
  excludeDir: "exclude-dir =",
  skipBinary: "I",
  binaryFiles: "binary-files =",
  color: "color colour ?",
  ignored: "U binary line-buffered",
};
type GrepJob = Job<keyof typeof OPTIONS>;

/** Prints a line, or part of one, unless it counts as binary. */
type Print = (number: number, head: string, text: string) => void;

/** GNU grep prints no line from the first buffer of this size that holds a NUL, nor after it. */
const BUFFER = 96 * 1024;

function patternsOf(job: GrepJob, sources: string[]): Patterns {
  const { options, process } = job;
  const implied = /egrep$/.test(process.name)
    ? "extended"
    : /fgrep$/.test(process.name)
    ? "fixed"
    : "basic";
  const syntax: RegexOptions["syntax"] = job.lastOf("basic", "extended", "fixed", "perl") ??
    implied;
  return compilePatterns(job, sources, {
    syntax,
    ignoreCase: job.lastOf("ignoreCase", "matchCase") === "ignoreCase",
    whole: options.has("line") ? "line" : options.has("word") ? "word" : undefined,
  });
}

/** The files to search, each with whether it was found below a directory. */
function* filesOf(job: GrepJob): Generator<[name: string, isBelow: boolean]> {
  const { options } = job;
  const action = parseChoice(options.get("directories") ?? "read", "action", [
    "read",
    "skip",
    "recurse",
  ], 2);
  const recurses = job.lastOf("recursive", "dereference") || action === "recurse";
  const rules = options.list.filter(({ name }) => name === "include" || name === "exclude")
    .map(({ name, value }) => ({ admits: name === "include", glob: compileGlob(job, value) }));
  const pruned = options.all("excludeDir").map((glob) =>
    compileGlob(job, glob.replace(/\/+$/, ""))
  );
  // The last rule that matches decides. When none does, only a first --include shuts a file out.
  const admits = (names: string[], isDirectory: boolean): boolean =>
    isDirectory
      ? !pruned.some((glob) => names.some(glob))
      : rules.findLast(({ glob }) => names.some(glob))?.admits ?? !rules[0]?.admits;
  for (const name of options.operands.length > 0 ? options.operands : [recurses ? "." : "-"]) {
    const isDirectory = job.find(name)?.kind === "directory";
    const root = options.operands.length > 0 ? name : "";
    if (root && root !== "-" && !admits([name, basename(name)], isDirectory)) continue;
    if (isDirectory && recurses) {
      const files = filesBelow(job, root, {
        followsLinks: options.has("dereference"),
        admits: ({ name, node }) => admits([name], node.kind === "directory"),
      });
      for (const { path } of files) yield [path, true];
    } else if (!isDirectory || action !== "skip") yield [name, false];
  }
}

class Grep {
  readonly #patterns: Patterns;
  #hasShown = false;

  constructor(readonly job: GrepJob, patterns: Patterns) {
    this.#patterns = patterns;
  }

  /** Searches one file, and tells whether a line was selected. */
  async search(name: string, bytes: Uint8Array, showsName: boolean): Promise<boolean> {
    const { job, job: { options } } = this;
    const binaryAs = options.has("text")
      ? "text"
      : options.has("skipBinary")
      ? "without-match"
      : options.get("binaryFiles");
    const nul = binaryAs === "text" || job.separator === "\0" ? -1 : bytes.indexOf(0);
    const isBinary = nul >= 0 && nul < BUFFER;
    const textLines = nul < 0 ? Infinity : countByte(bytes.subarray(0, nul - nul % BUFFER), 10);
    const listing = job.lastOf("matching", "notMatching");
    const mode = options.has("quiet") ? "quiet" : listing ?? job.lastOf("count") ?? "lines";
    const title = job.text(name) + (options.has("nulAfterName") ? "\0" : "");
    const prefix = (mark: string): string =>
      !showsName ? "" : options.has("nulAfterName") ? title : title + mark;
    const scope = scopeOf(job);
    if (mode !== "count" && (mode !== "lines" || isBinary)) scope.max = Math.min(scope.max, 1);
    if (isBinary && binaryAs === "without-match") scope.max = 0;
    let isWithheld = isBinary;
    const print: Print = (number, head, text) => {
      if (binaryAs === "text" || (number <= textLines && text.isWellFormed())) {
        job.print(head + text + job.separator);
      } else isWithheld = true;
    };
    const hits = await scan(job, job.reader(nul >= 0 ? bytes.map((byte) => byte || 10) : bytes), {
      matches: this.#patterns.test,
      scope,
      display: mode === "lines" && !isBinary ? this.#display(prefix, print) : undefined,
    });
    if (mode === "count") job.print(`${prefix(":")}${hits}\n`);
    if (mode === (hits > 0 ? "matching" : "notMatching")) {
      job.print(title.replace(/[^\0]$/s, "$&\n"));
    }
    if (mode === "lines" && hits > 0 && isWithheld) job.warn(`${name}: binary file matches`);
    return hits > 0;
  }

  #display(prefix: (mark: string) => string, print: Print): Display {
    const { job, job: { options } } = this;
    const [numbers, offsets, only] = (["numbers", "offsets", "only"] as const).map((one) =>
      options.has(one)
    );
    const hasGaps = job.lastOf("before", "after", "context") && !options.has("noGap");
    const [hitPrefix, contextPrefix] = [prefix(":"), prefix("-")];
    const head = ({ isHit, number, offset, text }: Shown, start: number): string => {
      const mark = isHit ? ":" : "-";
      return (isHit ? hitPrefix : contextPrefix) + (numbers ? number + mark : "") +
        (offsets ? offset + job.sizeOf(text.slice(0, start)) + mark : "");
    };
    return {
      gap: () => {
        if (hasGaps && this.#hasShown) job.print(`${job.textOption("gap") ?? "--"}\n`);
        this.#hasShown = true;
      },
      line: (shown) => {
        if (!only) return print(shown.number, head(shown, 0), shown.text);
        if (shown.isHit === options.has("invert")) return;
        for (const { start, end } of this.#patterns.regexFor(shown.text).all(shown.text)) {
          if (start < end) print(shown.number, head(shown, start), shown.text.slice(start, end));
        }
      },
    };
  }
}

/** Prints the lines that match. It is also `egrep` and `fgrep`. */
export const grep: Program = textTool({
  options: OPTIONS,
  bareNumber: "-C",
  codec: localeCodec,
  failure: 2,
}, async (job) => {
  const { options } = job;
  if (options.get("color") === "always") throw unsupported("--color=always", "leave it out");
  const sources = takePatterns(job).flatMap((pattern) => pattern.split("\n"));
  const isHopeless = scopeOf(job).max === 0 ||
    (sources.length === 0 && !options.has("invert"));
  // GNU grep then reads nothing, so even -c prints no count.
  if (isHopeless && !options.has("notMatching")) return void (job.status = 1);
  const searcher = new Grep(job, patternsOf(job, sources));
  const names = job.lastOf("names", "noNames");
  job.warns = !options.has("noMessages");
  let isFound = false;
  for (const [name, isBelow] of filesOf(job)) {
    const bytes = job.tryRead(name);
    const showsName = names ? names === "names" : isBelow || options.operands.length > 1;
    const label = name === "-" ? options.get("label") ?? "(standard input)" : name;
    if (bytes && await searcher.search(label, bytes, showsName)) isFound = true;
    if (isFound && options.has("quiet")) return void (job.status = 0);
  }
  job.status ||= isFound ? 0 : 1;
});
