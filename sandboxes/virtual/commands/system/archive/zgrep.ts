import { readOperand } from "../../../process/files.ts";
import { Options } from "../../../process/options.ts";
import { CommandError, type Program, unsupported } from "../../../process/process.ts";
import { Task } from "../tool.ts";
import { expand, isGzip } from "./deflate.ts";

const AWAITS_VALUE = /^-[^-efmABC]*[efmABC]$|^--(regexp|file|max-count|((after|before)-)?context)$/;
const GIVES_PATTERN = /^-[^-mABC]*[ef]|^--(regexp|file)(=|$)/;

/** Runs `grep` on each file, expanded if it is compressed. */
export const zgrep: Program = async (process) => {
  const task = new Task(process, new Options());
  const args = [...process.args];
  const [flags, names]: string[][] = [[], []];
  let hasPattern = false;
  for (let arg; (arg = args.shift()) !== undefined && arg !== "--";) {
    if (/^-[^-ef]*[rRzZ]/.test(arg)) throw unsupported(`option ${arg}`, "pipe from zcat");
    if (!/^-./.test(arg)) names.push(arg);
    else flags.push(arg, ...AWAITS_VALUE.test(arg) ? args.splice(0, 1) : []);
    hasPattern ||= GIVES_PATTERN.test(arg);
  }
  const operands = [...names, ...args];
  if (!hasPattern && operands.length === 0) throw new CommandError("missing pattern", 2);
  if (!hasPattern) flags.push("-e", operands.shift()!);
  const statuses = new Set<number>();
  await task.each(operands.length > 0 ? operands : ["-"], async (name) => {
    const bytes = readOperand(process, name);
    const stdin = isGzip(bytes) ? expand(process, bytes, name, "gzip") : bytes;
    const label = [
      ...operands.length > 1 ? ["-H"] : [],
      ...name === "-" ? [] : [`--label=${name}`],
    ];
    statuses.add(await process.run(["grep", ...label, ...flags], { stdin }));
  });
  const worst = Math.max(task.status * 2, ...statuses);
  return worst > 1 ? worst : +!statuses.has(0);
};
