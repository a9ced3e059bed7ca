// What `set -x` prints.
import { quoteIfNeeded } from "../../lib/escapes.ts";
import { ParseError, ShellError } from "../errors.ts";
import { expandText } from "../expand/words.ts";
import type { Shell } from "../state/shell.ts";
import type { Descriptor } from "../state/system.ts";
import { type Binding, textOf } from "../state/values.ts";
import { Scanner } from "../syntax/mod.ts";
import { readParts } from "../syntax/words.ts";

function shown(arg: string | Binding): string {
  if (typeof arg === "string") return quoteIfNeeded(arg);
  const { name, subscript, append, value } = arg;
  const text = typeof value === "string"
    ? value && quoteIfNeeded(value)
    : `(${value.map((item) => quoteIfNeeded(item.value)).join(" ")})`;
  return `${name}${subscript === undefined ? "" : `[${subscript}]`}${append ? "+" : ""}=${text}`;
}

async function promptOf(shell: Shell): Promise<string> {
  const prompt = textOf(shell, "PS4") ?? "";
  if (!/[$`]/.test(prompt)) return prompt;
  const child = shell.fork();
  child.setOption("xtrace", false);
  try {
    const word = readParts(new Scanner(prompt, shell.budget, shell.line), "document", () => false);
    return await expandText(child, word);
  } catch (error) {
    if (!(error instanceof ShellError || error instanceof ParseError)) throw error;
    return prompt;
  }
}

/** Prints one line of the trace, to `errors` unless `BASH_XTRACEFD` names another descriptor. */
export async function trace(
  shell: Shell,
  text: string,
  errors: Descriptor | undefined = shell.descriptors[2],
): Promise<void> {
  const prompt = await promptOf(shell);
  const target = shell.descriptors[Number(textOf(shell, "BASH_XTRACEFD") || -1)] ?? errors ?? {};
  shell.notice(`${prompt.charAt(0).repeat(shell.traceLevel)}${prompt}${text}\n`, target);
}

/** Traces a command's expanded words. */
export function traceWords(
  shell: Shell,
  words: readonly (string | Binding)[],
  errors?: Descriptor,
): Promise<void> {
  return trace(shell, words.map(shown).join(" "), errors);
}
