import { command, CommandError, loadNode, type Program } from "../../../command/mod.ts";
import { useZone } from "../times.ts";
import { type Predicate, readPrimary, type Search } from "./primaries.ts";

const NOTES = `Operators: ( ) ! -not -a -and -o -or
Options: -maxdepth N, -mindepth N, -depth, -follow, -daystart, -regextype TYPE
Tests: -name, -iname, -path, -ipath and -lname GLOB; -regex and -iregex REGEX; -type and -xtype f|d|l;
  -size [+-]N[ckMG]; -mtime, -mmin and -links [+-]N; -newer and -samefile FILE; -newermt DATE;
  -perm MODE; -user and -group NAME; -empty, -readable, -writable, -executable, -true, -false
Actions: -print, -print0, -printf FORMAT, -ls, -delete, -prune, -quit, -exec and -execdir CMD {} ;|+`;

/** Reads `a -o b`, and with `both` the tighter `a -a b`, whose operator may be left out. */
async function readExpression(search: Search, both = false): Promise<Predicate> {
  const { args } = search;
  const operands: Predicate[] = [];
  const take = (...words: string[]): boolean => words.includes(args[0]) && Boolean(args.shift());
  const followsDirectly = (): boolean => args.length > 0 && !["-o", "-or", ")"].includes(args[0]);
  do operands.push(await (both ? readTerm(search) : readExpression(search, true))); while (
    both ? take("-a", "-and") || followsDirectly() : take("-o", "-or")
  );
  return async (found) => {
    for (const operand of operands) if (await operand(found) !== both) return !both;
    return both;
  };
}

async function readTerm(search: Search): Promise<Predicate> {
  const word = search.args.shift();
  if (word === undefined) throw new CommandError("invalid expression: an operand is missing");
  if (word === "!" || word === "-not") {
    const operand = await readTerm(search);
    return async (found) => !await operand(found);
  }
  if (word !== "(") return await readPrimary(search, word);
  const inner = await readExpression(search);
  if (search.args.shift() !== ")") throw new CommandError("invalid expression: missing ')'");
  return inner;
}

export const find: Program = command({
  summary: "Walk directories in name order, and test or act on what is in them.",
  usage: "[-H|-L|-P] [PATH]... [EXPRESSION]",
  notes: NOTES,
}, async (ctx) => {
  await useZone(ctx);
  const args = ctx.operands;
  const search: Search = { ctx, args, walk: {}, minDepth: 0, syntax: "emacs", finishers: [] };
  while (/^-[HLP]$/.test(args[0])) {
    search.walk.followDepth = { H: 0, L: Infinity }[args.shift()![1]];
  }
  const first = args.findIndex((arg) => /^(-.|[(!]$)/.test(arg));
  const roots = args.splice(0, first < 0 ? args.length : first);
  const needsSizes = args.some((arg) => /^-(size|empty|f?ls|f?printf)$/.test(arg));
  const predicate = args.length > 0 ? await readExpression(search) : () => true;
  if (args.length > 0) throw new CommandError(`invalid expression: unexpected '${args[0]}'`);

  await ctx.each(roots.length > 0 ? roots : ["."], async (root) => {
    for (const visit of ctx.walk(root, search.walk)) {
      if (search.quits) return;
      if (visit.depth < search.minDepth) continue;
      if (needsSizes) await loadNode(ctx.process, visit.node);
      if (await predicate(Object.assign(visit, { root })) && !search.acts) {
        ctx.printLine(visit.path);
      }
      if (ctx.spend(500)) await ctx.pause();
    }
  });
  for (const finish of search.finishers) await finish();
});
