import { textChunks } from "../../process/text.ts";
import type { Regex } from "../../regex/regex.ts";
import type { Runtime } from "./runtime.ts";

/** What ends a record: a text, a regex, a blank line, or a newline outside quotes. */
export type Terminator =
  | { kind: "text"; text: string }
  | { kind: "regex" | "paragraph"; regex: Regex }
  | { kind: "csv" };

/** Reads records, and decodes only as much of its bytes as that takes. */
export class Reader {
  /** What ended the last record: RT. */
  ending = "";
  readonly #chunks: Iterator<string>;
  readonly #runtime: Runtime;
  #buffer = "";
  #at = 0;

  constructor(bytes: Uint8Array, runtime: Runtime) {
    this.#chunks = textChunks(bytes, runtime.process.memory);
    this.#runtime = runtime;
  }

  next(terminator: Terminator): string | undefined {
    switch (terminator.kind) {
      case "text":
        return this.#upTo(terminator.text);
      case "csv":
        return this.#csv();
      case "regex":
        return this.#upToMatch(terminator.regex);
      case "paragraph":
        return this.#paragraph(terminator.regex);
    }
  }

  /** At least doubles what is unread, so that searching it again costs linear time in all. */
  #fill(): boolean {
    const unread = this.#buffer.slice(this.#at);
    let more = "";
    while (more.length <= unread.length) {
      const chunk = this.#chunks.next();
      if (chunk.done) break;
      more += this.#runtime.imported(this.#runtime.scanned(chunk.value));
    }
    if (more === "") return false;
    this.#buffer = unread + more;
    this.#at = 0;
    return true;
  }

  #take(end: number, ending: string): string {
    const record = this.#buffer.slice(this.#at, end);
    this.#at = end + ending.length;
    this.ending = ending;
    return record;
  }

  #rest(): string | undefined {
    return this.#at < this.#buffer.length ? this.#take(this.#buffer.length, "") : undefined;
  }

  #upTo(ending: string): string | undefined {
    do {
      const end = this.#buffer.indexOf(ending, this.#at);
      if (end >= 0) return this.#take(end, ending);
    } while (this.#fill());
    return this.#rest();
  }

  #upToMatch(regex: Regex): string | undefined {
    for (;;) {
      let match = regex.exec(this.#buffer, this.#at);
      while (match && match.start === match.end) match = regex.next(this.#buffer, match);
      // A match that reaches the end of the buffer may go on in the next chunk.
      if ((!match || match.end === this.#buffer.length) && this.#fill()) continue;
      return match ? this.#take(match.start, match.group(0)!) : this.#rest();
    }
  }

  #paragraph(blankLines: Regex): string | undefined {
    do while (this.#buffer[this.#at] === "\n") this.#at++; while (
      this.#at === this.#buffer.length && this.#fill()
    );
    const record = this.#upToMatch(blankLines);
    if (!record?.endsWith("\n")) return record;
    this.ending = "\n";
    return record.slice(0, -1);
  }

  #csv(): string | undefined {
    let record = "";
    let isOpen = false;
    do {
      const line = this.#upTo("\n");
      if (line === undefined) return isOpen ? record : undefined;
      for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) isOpen = !isOpen;
      record += this.ending && line.endsWith("\r") ? line.slice(0, -1) : line;
      if (isOpen) record += this.ending;
    } while (isOpen);
    return record;
  }
}
