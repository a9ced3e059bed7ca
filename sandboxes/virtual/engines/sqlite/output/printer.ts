import type { Statement } from "../binding/statement.ts";

/** Takes output. */
export type Write = (text: string) => void;

/** Prints the result of one statement. */
export interface Printer {
  /** Takes the row that the statement stands on. */
  row(row: Statement): void;
  end(): void;
}

/** What a printer needs from the shell. */
export interface Destination {
  write: Write;
  /** Throws when this many bytes of rows are too many to keep. */
  hold(bytes: number): void;
  /** A name as SQL must spell it. */
  identifier(name: string): string;
}
