import { ParseError } from "../errors.ts";
import { readList } from "./commands.ts";
import { Scanner } from "./scanner.ts";
import type { Command, Word } from "./tree.ts";
import { readParts } from "./words.ts";

export { Scanner };

/**
 * Parses the commands up to the end of a line. bash runs them before it reads on.
 * @throws {ParseError}
 */
export function parseLine(scanner: Scanner): Command {
  return readList(scanner, { oneLine: true });
}

/** Parses text as one word, blanks and all. Undefined when its quotes do not pair up. */
export function parseSubscript(text: string): Word | undefined {
  try {
    return readParts(new Scanner(text), "bare", () => false);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
  }
}
