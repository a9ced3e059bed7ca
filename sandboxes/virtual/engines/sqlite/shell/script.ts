/** A dot command, or SQL up to a line that completes a statement. */
export interface Piece {
  kind: "command" | "sql" | "comment";
  text: string;
  /** Where the piece starts, counted from 1. */
  line: number;
}

const CLOSERS: Record<string, string> = { "'": "'", '"': '"', "`": "`", "[": "]" };
const TERMINATOR = /^\s*(?:\/|go)\s*(?:--.*)?$/i;

/** Follows quotes and comments from line to line, so that each line is looked at once. */
class Scanner {
  /** What would end the quote or comment that is open. */
  closer = "";
  hasCode = false;
  endsWithSemicolon = false;

  take(line: string): void {
    for (let at = 0; at < line.length; at++) {
      const character = line[at];
      if (this.closer) {
        at = line.indexOf(this.closer, at);
        if (at < 0) return;
        at += this.closer.length - 1;
        this.closer = "";
      } else if (character === "-" && line[at + 1] === "-") {
        return;
      } else if (character === "/" && line[at + 1] === "*") {
        this.closer = "*/";
        at++;
      } else if (character > " ") {
        this.endsWithSemicolon = character === ";";
        this.hasCode ||= character !== ";";
        this.closer = CLOSERS[character] ?? "";
      }
    }
  }
}

/** Reads a script as the real shell does: line by line, so a dot command must start its line. */
export class Script {
  readonly #readLine: () => Promise<string | undefined>;
  readonly #isComplete: (sql: string) => boolean;
  #line = 0;

  /** `isComplete` knows that a semicolon inside a trigger ends nothing. */
  constructor(readLine: () => Promise<string | undefined>, isComplete: (sql: string) => boolean) {
    this.#readLine = readLine;
    this.#isComplete = isComplete;
  }

  /** The next line, without its ending. */
  async nextLine(): Promise<string | undefined> {
    const line = await this.#readLine();
    if (line === undefined) return undefined;
    this.#line++;
    return line.endsWith("\n") ? line.slice(0, line.endsWith("\r\n") ? -2 : -1) : line;
  }

  /** The next piece, or undefined at the end. */
  async next(): Promise<Piece | undefined> {
    const scanner = new Scanner();
    const line = this.#line + 1;
    let text: string | undefined;
    for (let next; (next = await this.nextLine()) !== undefined;) {
      if (text === undefined && /^[.#]/.test(next)) {
        return { kind: next[0] === "." ? "command" : "comment", text: next, line };
      }
      if (!scanner.closer && TERMINATOR.test(next) && this.#isComplete(`${text ?? ""};`)) {
        next = ";";
      }
      scanner.take(next);
      text = text === undefined ? next.trimStart() : `${text}\n${next}`;
      if (scanner.closer) continue;
      if (!scanner.hasCode) return { kind: "comment", text, line };
      if (scanner.endsWithSemicolon && this.#isComplete(text)) break;
    }
    return text === undefined ? undefined : { kind: "sql", text, line };
  }
}
