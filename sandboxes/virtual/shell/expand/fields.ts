// The last steps of expansion: splitting into fields, and matching file names.
import { escapePattern } from "../../../../src/core/glob/parse.ts";
import { ShellError } from "../errors.ts";
import { ENTRY_BYTES } from "../state/arrays.ts";
import type { Shell } from "../state/shell.ts";
import { textOf } from "../state/values.ts";
import { checkSize } from "../state/variables.ts";
import { glob } from "./glob.ts";

/**
 * A stretch of an expanded word. `bare` text was written without quotes, `loose` text came from an
 * unquoted expansion and is split, and a `gap` parts the elements of a list.
 */
export interface Piece {
  kind: "quoted" | "bare" | "loose" | "gap";
  text: string;
}

const WILDCARD = /[*?[(]/;

/** The characters that separate fields. */
export function separatorsOf(shell: Shell): string {
  return textOf(shell, "IFS") ?? " \t\n";
}

export function isBlank(character: string): boolean {
  return character === " " || character === "\t" || character === "\n";
}

/** The pieces as one string, with `escape` applied to those that were quoted. */
export function joinPieces(pieces: Piece[], escape?: (text: string) => string): string {
  let joined = "";
  for (const { kind, text } of pieces) joined += escape && kind === "quoted" ? escape(text) : text;
  return joined;
}

/** The arguments of a command, as they are collected. */
export class Fields {
  readonly list: string[] = [];
  readonly #shell: Shell;
  #bytes = 0;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** Adds a finished field. */
  add(text: string): void {
    checkSize(this.#bytes += text.length + ENTRY_BYTES, this.#shell.system.limits);
    this.#shell.budget.spend(20 + (text.length >> 3));
    this.list.push(text);
  }

  /** Adds the fields of one word. */
  split(pieces: Piece[]): void {
    const separators = separatorsOf(this.#shell);
    let field: Piece[] = [];
    // Blanks next to another separator belong to it.
    let afterBlank = false;
    const finish = (): void => {
      this.#match(field);
      field = [];
    };
    for (const piece of pieces) {
      const { kind, text } = piece;
      if (kind !== "loose") {
        if (kind !== "gap") field.push(piece);
        // Elements are parted as if by the first separator, and only a blank drops empty ones.
        else if (field.length > 0 || !isBlank(separators[0] ?? " ")) finish();
        continue;
      }
      let start = 0;
      let at = 0;
      for (const character of text) {
        const next = at + character.length;
        if (separators.includes(character)) {
          if (start < at) field.push({ kind, text: text.slice(start, at) });
          start = next;
          const blank = isBlank(character);
          const ends: boolean = field.length > 0 || (!blank && !afterBlank);
          afterBlank = blank && (ends || afterBlank);
          if (ends) finish();
        }
        at = next;
      }
      if (start < at) field.push({ kind, text: text.slice(start) });
    }
    if (field.length > 0) finish();
  }

  #match(field: Piece[]): void {
    const { options } = this.#shell;
    const isWild = field.some(({ kind, text }) => kind !== "quoted" && WILDCARD.test(text));
    const paths = isWild && !options.has("noglob")
      ? glob(this.#shell, joinPieces(field, escapePattern))
      : undefined;
    if (paths?.length === 0 && options.has("failglob")) {
      throw new ShellError(`no match: ${joinPieces(field)}`);
    }
    if (!paths || (paths.length === 0 && !options.has("nullglob"))) this.add(joinPieces(field));
    else for (const path of paths) this.add(path);
  }
}
