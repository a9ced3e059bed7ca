import { type Option, type OptionTable, spellingsOf } from "./options.ts";
import type { InfoRequest } from "./parse.ts";

/** What `--help` is made from. */
export interface Manual {
  /** What the command does, in one sentence. */
  summary: string;
  /** What follows its name, such as `[OPTION]... [FILE]...`. */
  usage: string;
  options?: OptionTable;
  /** Whatever else a user must know, such as an expression's operators. */
  notes?: string;
}

function describeOption(option: Option): string {
  const { value, optional, choices, long, help } = option;
  const argument = !value ? "" : optional ? `[${long ? "=" : ""}${value}]` : ` ${value}`;
  const allowed = choices ? ` (${choices.join(", ")})` : "";
  return `  ${spellingsOf(option).join(", ")}${argument}  ${help}${allowed}`;
}

/** The answer to `--help` or `--version`. Models read it, so no spaces go to aligning it. */
export function describe(name: string, manual: Manual, { flag }: InfoRequest): string {
  if (flag === "--version") return `${name} (Sluice), with the behaviour of GNU/Linux\n`;
  const { summary, usage, options = {}, notes = [] } = manual;
  const lines = [`Usage: ${name} ${usage}`.trimEnd(), summary];
  return `${lines.concat(Object.values(options).map(describeOption), notes).join("\n")}\n`;
}
