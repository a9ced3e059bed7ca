import { CHUNK_BYTES, type Input, textChunks } from "../../command/mod.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import type { Runtime } from "./runtime.ts";

/** What ends a record: a text, a regex, a blank line, or a newline outside quotes. */
export type Terminator =
  | { kind: "text"; text: string }
  | { kind: "regex" | "paragraph"; regex: Regex }
  | { kind: "csv" };

/** Reads records, and holds about one chunk of them. */
export class Reader {
  /** What ended the last record: RT. */
  ending = "";
  /** Whether all of the input has been read, so that no record from `next` means its end. */
  hasAll = false;
  readonly #chunks: AsyncIterator<string>;
  readonly #runtime: Runtime;
  #buffer = "";
  #at = 0;

  constructor(input: Input, runtime: Runtime) {
    this.#chunks = textChunks(input);
    this.#runtime = runtime;
  }

  /** The next record, if all of it is at hand. */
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

  /** Reads more. A long record is at least doubled, so that searching it again stays linear. */
  async fill(): Promise<void> {
    const runtime = this.#runtime;
    const unread = this.#buffer.slice(this.#at);
    let more = "";
    runtime.io.flushIfIdle();
    do {
      const { done, value } = await this.#chunks.next();
      if (done) this.hasAll = true;
      else more += runtime.imported(runtime.scanned(value));
      // Bytes that are not UTF-8 make wide text, which is copied again as it is joined.
      runtime.memory.admit(
        (unread.length + more.length) * (value?.isWellFormed() === false ? 4 : 1),
      );
    } while (!this.hasAll && unread.length > CHUNK_BYTES && more.length < unread.length);
    this.#buffer = unread + more;
    this.#at = 0;
  }

  #take(end: number, ending: string): string {
    const record = this.#buffer.slice(this.#at, end);
    this.#at = end + ending.length;
    this.ending = ending;
    return record;
  }

  #rest(): string | undefined {
    return this.hasAll && this.#at < this.#buffer.length
      ? this.#take(this.#buffer.length, "")
      : undefined;
  }

  #upTo(ending: string): string | undefined {
    const end = this.#buffer.indexOf(ending, this.#at);
    return end >= 0 ? this.#take(end, ending) : this.#rest();
  }

  #upToMatch(regex: Regex): string | undefined {
    let match = regex.exec(this.#buffer, this.#at);
    while (match && match.start === match.end) match = regex.next(this.#buffer, match);
    // A match that reaches the end of the buffer may go on in the next chunk.
    if (match?.end === this.#buffer.length && !this.hasAll) return undefined;
    return match ? this.#take(match.start, match.group(0)!) : this.#rest();
  }

  #paragraph(blankLines: Regex): string | undefined {
    while (this.#buffer[this.#at] === "\n") this.#at++;
    const record = this.#upToMatch(blankLines);
    if (!record?.endsWith("\n")) return record;
    this.ending = "\n";
    return record.slice(0, -1);
  }

  #csv(): string | undefined {
    const start = this.#at;
    let record = "";
    let isOpen = false;
    do {
      const line = this.#upTo("\n");
      if (line === undefined && !this.hasAll) this.#at = start;
      if (line === undefined) return isOpen && this.hasAll ? record : undefined;
      for (let at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) isOpen = !isOpen;
      record += this.ending && line.endsWith("\r") ? line.slice(0, -1) : line;
      if (isOpen) record += this.ending;
    } while (isOpen);
    return record;
  }
}
