// Simple commands: expansion, assignments, redirections, and then the command itself.
import { Fields } from "../expand/fields.ts";
import { expandAssignment, expandInto, quickText } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import type { Descriptor } from "../state/system.ts";
import { assign, type Binding, textOf } from "../state/values.ts";
import type { Assignment, SimpleCommand } from "../syntax/tree.ts";
import { areChangesTaken, checkCount } from "./failures.ts";
import { launch, runBuiltin } from "./launch.ts";
import { applyRedirects, withRedirects } from "./redirect.ts";
import { finishUnused } from "./substitution.ts";
import { traceWords } from "./trace.ts";

/** Runs `body` with the assignments that stand in front of a command exported. */
async function withEnvironment(
  shell: Shell,
  assignments: Assignment[],
  args: readonly string[],
  traced: Descriptor | undefined,
  body: () => number | Promise<number>,
): Promise<number> {
  const { variables } = shell;
  const kept = args[0] === "export" || args[0] === "readonly" ? args : [];
  variables.push(false);
  try {
    for (const assignment of assignments) {
      const { name, value, append } = await expandAssignment(shell, assignment);
      if (shell.options.has("xtrace")) await traceWords(shell, [{ name, value, append }], traced);
      if (variables.find(name)?.flags.includes("r")) {
        shell.warn(`bash: ${name}: readonly variable`);
        continue;
      }
      if (kept.includes(name)) {
        assign(shell, { name, value, append });
        continue;
      }
      const before = append ? textOf(shell, name) ?? "" : "";
      const variable = variables.scoped(name, "innermost");
      variable.flags = "x";
      variables.setValue(variable, typeof value === "string" ? before + value : undefined);
    }
    if (shell.options.has("xtrace")) await traceWords(shell, args, traced);
    return await body();
  } finally {
    variables.pop();
  }
}

export async function runSimple(shell: Shell, command: SimpleCommand): Promise<number> {
  const { assignments, words, redirects } = command;
  checkCount(shell.system, "maxCommandCount", ++shell.call.commands);
  shell.line = command.line;
  shell.command = command.source;
  shell.substitutionStatus = 0;
  const fields = new Fields(shell);
  const args = fields.list;
  let bindings: Map<number, Binding> | undefined;
  for (const word of words) {
    if (Array.isArray(word)) {
      const text = quickText(shell, word, true);
      if (text === undefined) await expandInto(shell, word, fields);
      else fields.add(text);
    } else {
      (bindings ??= new Map()).set(args.length, await expandAssignment(shell, word));
      fields.add(word.name);
    }
  }

  if (args.length === 0) {
    for (const assignment of assignments) {
      const binding = await expandAssignment(shell, assignment);
      if (shell.options.has("xtrace")) await traceWords(shell, [binding]);
      assign(shell, binding);
    }
    const status = shell.substitutionStatus;
    if (status !== 0) shell.failures.adopt(shell.substitutionFailures);
    return redirects.length === 0 ? status : await withRedirects(shell, redirects, () => status);
  }
  const declared = bindings && args.map((arg, index) => bindings.get(index) ?? arg);
  if (shell.options.has("xtrace") && assignments.length === 0) {
    await traceWords(shell, declared ?? args);
  }
  if (args.length === 1 && args[0] === "exec") {
    const applied = await applyRedirects(shell, redirects);
    await finishUnused(shell);
    return applied ? 0 : 1;
  }

  const begin = declared
    ? () => runBuiltin(shell, args[0], args.slice(1), declared.slice(1))
    : () => launch(shell, args[0], args.slice(1));
  const start = !shell.system.mirror ? begin : async () => {
    const status = await begin();
    return await areChangesTaken(shell, args[0]) ? status : status || 1;
  };
  const errors = shell.descriptors[2];
  const run = assignments.length > 0
    ? () => withEnvironment(shell, assignments, args, errors, start)
    : start;
  const status = await (redirects.length > 0 ? withRedirects(shell, redirects, run) : run());
  shell.lastArgument = args.at(-1)!;
  return status;
}
