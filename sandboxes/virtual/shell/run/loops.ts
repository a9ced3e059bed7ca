// `while`, `until`, `for` and `select`.
import { ShellError } from "../errors.ts";
import { expandFields, expandNumber } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import { assign, assignTo, textOf } from "../state/values.ts";
import type { Command, CommandOf, Word } from "../syntax/tree.ts";
import { execute, failSoftly, test } from "./execute.ts";
import { checkCount } from "./failures.ts";
import { seenBy } from "./handling.ts";
import { runBuiltin } from "./launch.ts";
import { trace } from "./trace.ts";

/** Takes a `break` or `continue` that is meant for this loop, and tells whether the loop ends. */
function leavesLoop(shell: Shell): boolean {
  const { jump } = shell;
  if (!jump) return false;
  if (!("loops" in jump) || --jump.loops > 0) return true;
  shell.jump = undefined;
  return jump.kind === "break";
}

async function runLoop(
  shell: Shell,
  body: Command,
  goesOn: () => boolean | Promise<boolean>,
): Promise<number> {
  let status = 0;
  shell.loops++;
  try {
    for (let turn = 1;; turn++) {
      const runs = await goesOn();
      if (runs) checkCount(shell.system, "maxLoopIterations", turn);
      if (shell.jump) status = shell.status;
      else if (runs) status = await execute(shell, body);
      else return status;
      if (leavesLoop(shell)) return status;
    }
  } finally {
    shell.loops--;
  }
}

export function runWhile(shell: Shell, command: CommandOf<"while">): Promise<number> {
  return runLoop(shell, command.body, async () => {
    const status = await test(shell, command.test);
    const goesOn = (status === 0) !== command.until;
    const seen = seenBy(shell, command.test, status);
    // Trying again deals with a failure. Stopping at an error, as at a page that fails, does not.
    if (goesOn || seen.every(({ message }) => message === "")) shell.failures.dismiss(seen);
    return goesOn;
  });
}

export async function runFor(
  shell: Shell,
  { name, words, body, head }: CommandOf<"for">,
): Promise<number> {
  const values = await expandFields(shell, words);
  let next = 0;
  if (shell.variables.find(name)?.flags.includes("r")) {
    return failSoftly(shell, new ShellError(`${name}: readonly variable`));
  }
  return await runLoop(shell, body, () => {
    if (next === values.length) return false;
    const binding = { name, value: values[next++] };
    // A loop points a reference at each name in turn.
    if (!shell.variables.find(name)?.flags.includes("n")) assign(shell, binding);
    else assignTo(shell, shell.variables.visible(name), binding);
    return !shell.options.has("xtrace") || trace(shell, `for ${name} in ${head}`).then(() => true);
  });
}

export function runCount(
  shell: Shell,
  { start, test, step, body }: CommandOf<"count">,
): Promise<number> {
  let before: Word = start;
  return runLoop(shell, body, async () => {
    await expandNumber(shell, before, true);
    before = step;
    return test.length === 0 || await expandNumber(shell, test, true) !== 0n;
  });
}

export async function runSelect(
  shell: Shell,
  { name, words, body }: CommandOf<"select">,
): Promise<number> {
  const values = await expandFields(shell, words);
  if (values.length === 0) return 0;
  let isAnswered = true;
  values.forEach((value, i) => shell.notice(`${i + 1}) ${value}\n`));
  const status = await runLoop(shell, body, async () => {
    do isAnswered = await runBuiltin(shell, "read", []) === 0; while (
      isAnswered && textOf(shell, "REPLY") === ""
    );
    if (isAnswered) {
      assign(shell, { name, value: values[Number(textOf(shell, "REPLY")) - 1] ?? "" });
    } else shell.print("\n");
    return isAnswered;
  });
  return isAnswered ? status : 1;
}
