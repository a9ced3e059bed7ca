// The tools that wait, or start another command in a changed setting.
import type { OptionSpec } from "../../process/options.ts";
import { CommandError, type Program, unsupported } from "../../process/process.ts";
import { signalName, statusAfter } from "../../process/signals.ts";
import { tool } from "./tool.ts";

const UNIT_MS: Record<string, number> = {
  "": 1000,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};

function millisecondsOf(text: string, exitCode: number): number {
  const [, amount, unit] = /^((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?|inf(?:inity)?)([smhd]?)$/.exec(text) ??
    [];
  if (!amount) throw new CommandError(`invalid time interval '${text}'`, exitCode);
  return amount[0] === "i" ? Infinity : Number(amount) * UNIT_MS[unit];
}

export const sleep: Program = tool({}, (task) => {
  const { budget, sleep } = task.process;
  const milliseconds = task.required().reduce((sum, text) => sum + millisecondsOf(text, 1), 0);
  return sleep ? budget.race(sleep(milliseconds)) : budget.sleep(milliseconds);
});

const TIMEOUT = {
  signal: "s signal =",
  killAfter: "k kill-after =",
  preserve: "preserve-status",
  foreground: "foreground v verbose",
};

export const timeout: Program = tool(TIMEOUT, async (task) => {
  const { options, operands: [duration, ...command] } = task;
  if (command.length === 0) throw new CommandError("usage: timeout DURATION COMMAND [ARG]...", 125);
  const signal = signalName(options.get("signal") ?? "TERM");
  const timeout = millisecondsOf(duration, 125) || undefined;
  task.status = await task.process.run(command, { timeout, signal });
  if (task.status === 124 && (signal === "KILL" || options.has("preserve"))) {
    task.status = statusAfter(signal);
  }
}, { ordered: true });

/** A launcher whose setting means nothing here, so that it only runs its command. */
function launcher(ignored: OptionSpec<string>): Program {
  return tool(ignored, async (task) => {
    task.status = await task.process.run(task.required());
  }, { ordered: true });
}

export const nohup: Program = launcher({});
export const nice: Program = launcher({ priority: "n adjustment =" });
export const stdbuf: Program = launcher({ buffering: "i o e input output error =" });

const ENV = {
  empty: "i ignore-environment",
  unset: "u unset =",
  directory: "C chdir =",
  zero: "0 null",
  split: "S",
};

export const env: Program = tool(ENV, async (task) => {
  const { options, operands, process } = task;
  if (options.has("split") && /\s/.test(operands[0] ?? "")) {
    throw unsupported("-S with several words", "give them as separate arguments");
  }
  const isEmpty = options.has("empty") || (operands[0] === "-" && operands.shift());
  const variables = new Map(isEmpty ? [] : Object.entries(process.env));
  for (const name of options.all("unset")) variables.delete(name);
  while (operands[0]?.includes("=")) {
    const [, name, value] = /^([^=]*)=(.*)$/s.exec(operands.shift()!)!;
    variables.set(name, value);
  }
  const cwd = task.fs.realPath(task.path(`${options.get("directory") ?? "."}/.`));
  if (operands.length > 0) {
    task.status = await process.run(operands, { cwd, env: Object.fromEntries(variables) });
  } else {
    for (const entry of variables) task.print(entry.join("="), options.has("zero") ? "\0" : "\n");
  }
}, { ordered: true });

export const printenv: Program = tool({}, (task) => {
  const variables = new Map(Object.entries(task.process.env));
  if (task.operands.length === 0) { for (const entry of variables) task.print(entry.join("=")); }
  for (const name of task.operands) {
    if (variables.has(name)) task.print(variables.get(name)!);
    else task.status = 1;
  }
});
