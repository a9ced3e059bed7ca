// The lines that sed reads and writes.
import { FsError } from "../../../fs/errors.ts";
import { readOperand, writeOperand } from "../../../process/files.ts";
import type { Job } from "../common/job.ts";
import type { LineReader } from "../common/lines.ts";
import type { Instruction } from "./script.ts";

/** The lines of some files, as one stream. */
export class LineSource {
  /** The number of the latest line, its file, and whether it had its separator. */
  number = 0;
  name = "-";
  ended = true;
  readonly #job: Job;
  readonly #names: string[];
  #opened = 0;
  #reader: LineReader;
  #stdinRead = 0;

  constructor(job: Job, names: string[]) {
    this.#job = job;
    this.#names = names;
    this.#reader = job.reader(new Uint8Array());
  }

  /** Whether no line is left, which may take a look into the next files. */
  get done(): boolean {
    while (this.#reader.done) {
      if (this.#opened === this.#names.length) return true;
      this.close();
      const name = this.#names[this.#opened++];
      const bytes = name === "-" ? this.#job.process.stdin.peek() : this.#job.tryRead(name);
      this.#reader = this.#job.reader(bytes ?? new Uint8Array());
      this.#stdinRead = 0;
    }
    return false;
  }

  next(): string | undefined {
    if (this.done) return undefined;
    const line = this.#reader.next();
    this.number++;
    this.name = this.#names[this.#opened - 1];
    this.ended = this.#reader.ended;
    return line;
  }

  /** Leaves the rest of standard input to the next command, as in `{ sed 1q; sort; }`. */
  close(): void {
    if (this.#names[this.#opened - 1] !== "-") return;
    this.#stdinRead += this.#job.process.stdin.read(this.#reader.position - this.#stdinRead).length;
  }
}

/** An output that adds a missing separator only once something follows it. */
export class LineSink {
  #owed = "";

  constructor(readonly print: (text: string) => void, readonly separator: string) {}

  line(text: string, ended = true): void {
    this.print(ended ? this.#owed + text + this.separator : this.#owed + text);
    this.#owed = ended ? "" : this.separator;
  }

  raw(text: string): void {
    this.print(this.#owed + text);
    this.#owed = "";
  }
}

/** The files that a script names. Those it writes are emptied before the first line is read. */
export class ScriptFiles {
  readonly #job: Job;
  readonly #sinks = new Map<string, LineSink>();
  readonly #readers = new Map<string, LineReader>();

  constructor(job: Job, program: Instruction[]) {
    this.#job = job;
    for (const { name, text } of program) {
      if (!"wWs".includes(name) || text === undefined || this.#sinks.has(text)) continue;
      const path = job.argument(text);
      writeOperand(job.process, path, new Uint8Array());
      const print = (line: string): void => {
        job.flush();
        job.due(line.length);
        writeOperand(job.process, path, job.codec.encode(line), true);
      };
      this.#sinks.set(text, new LineSink(print, job.separator));
    }
  }

  sink(name: string): LineSink {
    return this.#sinks.get(name)!;
  }

  /** A whole file. One that cannot be read counts as empty. */
  content(name: string): Uint8Array {
    try {
      return readOperand(this.#job.process, this.#job.argument(name));
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      this.#job.process.flag(`cannot read ${this.#job.argument(name)}: ${error.reason}`);
      return new Uint8Array();
    }
  }

  /** A file's next line with its separator. */
  nextLine(name: string): string | undefined {
    if (!this.#readers.has(name)) this.#readers.set(name, this.#job.reader(this.content(name)));
    const reader = this.#readers.get(name)!;
    return reader.next()?.concat(reader.ended ? this.#job.separator : "");
  }

  /** Starts the files of `R` anew. */
  rewind(): void {
    this.#readers.clear();
  }
}
