import { Options } from "../../../process/options.ts";
import { CommandError, type Program } from "../../../process/process.ts";
import { Task } from "../tool.ts";
import { type Predicate, readPrimary, type Search } from "./primaries.ts";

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

export const find: Program = async (process) => {
  const task = new Task(process, new Options());
  await task.loadZone();
  const args = [...process.args];
  const search: Search = { task, args, walk: {}, minDepth: 0, syntax: "emacs", finishers: [] };
  while (/^-[HLP]$/.test(args[0])) {
    search.walk.followDepth = { H: 0, L: Infinity }[args.shift()![1]];
  }
  const first = args.findIndex((arg) => /^(-.|[(!]$)/.test(arg));
  const roots = args.splice(0, first < 0 ? args.length : first);
  const predicate = args.length > 0 ? await readExpression(search) : () => true;
  if (args.length > 0) throw new CommandError(`invalid expression: unexpected '${args[0]}'`);

  await task.each(roots.length > 0 ? roots : ["."], async (root) => {
    for (const visit of task.walk(root, search.walk)) {
      if (search.quits) return;
      if (visit.depth < search.minDepth) continue;
      if (await predicate(Object.assign(visit, { root })) && !search.acts) task.print(visit.path);
      if (process.budget.spend(200)) await process.budget.pause();
    }
  });
  for (const finish of search.finishers) await finish();
  return task.status;
};
