// The tools that wait, or start another command in a changed setting.
import {
  command,
  CommandError,
  type OptionTable,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { signalName, statusAfter } from "../../process/signals.ts";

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

export const sleep: Program = command({
  summary: "Wait.",
  usage: "NUMBER[smhd]...",
  options: {},
}, (ctx) => {
  const { budget, sleep } = ctx.process;
  const milliseconds = ctx.required().reduce((sum, text) => sum + millisecondsOf(text, 1), 0);
  return sleep ? budget.race(sleep(milliseconds)) : budget.sleep(milliseconds);
});

const TIMEOUT = {
  signal: { short: "s", long: "signal", value: "NAME", help: "default TERM" },
  killAfter: { short: "k", long: "kill-after", value: "DURATION", help: "ignored" },
  preserve: { long: "preserve-status", help: "exit as the signal made the command" },
  foreground: { short: "v", long: ["foreground", "verbose"], help: "ignored" },
};

export const timeout: Program = command({
  summary: "Run a command, and stop it after a time.",
  usage: "[OPTION]... DURATION COMMAND [ARG]...",
  options: TIMEOUT,
  ordered: true,
}, async (ctx) => {
  const { options, operands: [duration, ...command] } = ctx;
  if (command.length === 0) throw new CommandError("usage: timeout DURATION COMMAND [ARG]...", 125);
  const signal = signalName(options.get("signal") ?? "TERM");
  const timeout = millisecondsOf(duration, 125) || undefined;
  ctx.status = await ctx.process.run(command, { timeout, signal });
  if (ctx.status === 124 && (signal === "KILL" || options.has("preserve"))) {
    ctx.status = statusAfter(signal);
  }
});

/** A launcher whose setting means nothing here, so that it only runs its command. */
function launcher(ignored: OptionTable): Program {
  return command({
    summary: "Run a command as it is, since the setting means nothing here.",
    usage: "[OPTION]... COMMAND [ARG]...",
    options: ignored,
    ordered: true,
  }, async (ctx) => {
    ctx.status = await ctx.process.run(ctx.required());
  });
}

export const nohup: Program = launcher({});
export const nice: Program = launcher({
  priority: { short: "n", long: "adjustment", value: "N", help: "ignored" },
});
export const stdbuf: Program = launcher({
  buffering: {
    short: ["i", "o", "e"],
    long: ["input", "output", "error"],
    value: "MODE",
    help: "ignored",
  },
});

const ENV = {
  empty: { short: "i", long: "ignore-environment", help: "start with no variables" },
  unset: { short: "u", long: "unset", value: "NAME", help: "remove a variable" },
  directory: { short: "C", long: "chdir", value: "DIR", help: "run it in DIR" },
  zero: { short: "0", long: "null", help: "lines end with NUL" },
  split: { short: "S", help: "ignored" },
};

export const env: Program = command({
  summary: "Run a command in a changed environment, or print that.",
  usage: "[OPTION]... [NAME=VALUE]... [COMMAND [ARG]...]",
  options: ENV,
  ordered: true,
}, async (ctx) => {
  const { options, operands, process } = ctx;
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
  const cwd = ctx.fs.realPath(ctx.path(`${options.get("directory") ?? "."}/.`));
  if (operands.length > 0) {
    ctx.status = await process.run(operands, { cwd, env: Object.fromEntries(variables) });
  } else {
    for (const entry of variables) {
      ctx.printLine(entry.join("="));
    }
  }
});

export const printenv: Program = command({
  summary: "Print exported variables.",
  usage: "[NAME]...",
  options: {},
}, (ctx) => {
  const variables = new Map(Object.entries(ctx.process.env));
  if (ctx.operands.length === 0) { for (const entry of variables) ctx.printLine(entry.join("=")); }
  for (const name of ctx.operands) {
    if (variables.has(name)) ctx.printLine(variables.get(name)!);
    else ctx.status = 1;
  }
});
