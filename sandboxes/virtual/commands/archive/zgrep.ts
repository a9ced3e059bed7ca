import { command, CommandError, openInput, type Program, unsupported } from "../../command/mod.ts";
import { expanded } from "./deflate.ts";

const AWAITS_VALUE = /^-[^-efmABC]*[efmABC]$|^--(regexp|file|max-count|((after|before)-)?context)$/;
const GIVES_PATTERN = /^-[^-mABC]*[ef]|^--(regexp|file)(=|$)/;

export const zgrep: Program = command({
  summary: "Run grep on each file, expanded if it is compressed.",
  usage: "[GREP'S OPTION]... PATTERN [FILE]...",
  failure: 2,
}, async (ctx) => {
  const { process, operands: args } = ctx;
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
  await ctx.each(operands.length > 0 ? operands : ["-"], async (name) => {
    const { source: stdin } = await expanded(ctx, openInput(process, name));
    const label = [
      ...operands.length > 1 ? ["-H"] : [],
      ...name === "-" ? [] : [`--label=${name}`],
    ];
    statuses.add(await process.run(["grep", ...label, ...flags], { stdin }));
  });
  const worst = Math.max(ctx.status, ...statuses);
  ctx.status = worst > 1 ? worst : +!statuses.has(0);
});
