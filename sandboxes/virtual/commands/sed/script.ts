// A parsed sed script.
import type { Match, Regex } from "../../lib/regex/regex.ts";

/** Picks lines. A pattern without a regex stands for the one used last. */
export type Address =
  | { kind: "line"; line: number }
  | { kind: "step"; line: number; step: number }
  | { kind: "last" }
  | { kind: "pattern"; regex: Regex | undefined }
  | { kind: "following" | "multiple"; count: number };

/** All that a replacement needs of a match. */
export type Groups = Pick<Match, "group">;

/** The parts of an `s` command. */
export interface Substitution {
  regex: Regex | undefined;
  replacement(match: Groups): string;
  /** Whether the replacement spells a byte that is no character, as `\xc3` does. */
  addsBytes: boolean;
  /** The first match to replace, counted from 1. */
  nth: number;
  global: boolean;
  prints: boolean;
  executes: boolean;
}

/** One command. All have the same members, which keeps the editor's loop fast. */
export class Instruction {
  name = "";
  from: Address | undefined = undefined;
  to: Address | undefined = undefined;
  negated = false;
  /** The text, label, file name or shell command. */
  text: string | undefined = undefined;
  /** An exit code, a line width, or the index of the instruction to jump to. */
  number: number | undefined = undefined;
  substitution: Substitution | undefined = undefined;
  /** What `y` does. */
  translate: ((text: string) => string) | undefined = undefined;
}
