// The lines that sed reads and writes.
import {
  type Context,
  type Input,
  type LineReader,
  openInput,
  openOutput,
} from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import type { Instruction } from "./script.ts";

/** The lines of some files, as one stream. */
export class LineSource {
  /** The number of the latest line, its file, and whether it had its separator. */
  number = 0;
  name = "-";
  ended = true;
  readonly #ctx: Context;
  readonly #names: string[];
  #opened = 0;
  #input?: Input;
  #reader?: LineReader;
  #isOver = false;

  constructor(ctx: Context, names: string[]) {
    this.#ctx = ctx;
    this.#names = names;
  }

  /** Whether `done` and `next` have their answer. If not, `fill` comes first. */
  get isReady(): boolean {
    return this.#isOver || this.#reader?.isReady === true;
  }

  /** Whether no line is left. */
  get done(): boolean {
    return this.#isOver;
  }

  /** Waits for a line, which may take a look into the next files. */
  async fill(): Promise<void> {
    while (!await this.#reader?.fill()) {
      this.#input?.hold(0);
      this.#isOver = this.#opened === this.#names.length;
      if (this.#isOver) return;
      this.#input = this.#ctx.tryOpen(this.#names[this.#opened++]);
      this.#reader = this.#input && this.#ctx.lines(this.#input);
    }
  }

  next(): string {
    const line = this.#reader!.next()!;
    this.number++;
    this.name = this.#input!.name;
    this.ended = this.#reader!.ended;
    return line;
  }

  /** Leaves the rest of standard input to the next command, as in `{ sed 1q; sort; }`. */
  close(): void {
    this.#reader?.close();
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
  readonly #ctx: Context;
  readonly #sinks = new Map<string, LineSink>();
  readonly #readers = new Map<string, LineReader>();

  constructor(ctx: Context, program: Instruction[]) {
    this.#ctx = ctx;
    for (const { name, text } of program) {
      if (!"wWs".includes(name) || text === undefined || this.#sinks.has(text)) continue;
      const output = openOutput(ctx.process, ctx.argument(text));
      const print = (line: string): void => {
        ctx.due(line.length);
        output.write(line, ctx.codec);
        output.flush();
      };
      this.#sinks.set(text, new LineSink(print, ctx.separator));
    }
  }

  sink(name: string): LineSink {
    return this.#sinks.get(name)!;
  }

  /** A whole file. */
  async content(name: string): Promise<string> {
    const input = this.#open(name);
    return this.#ctx.codec.decode(await input.readAll().finally(() => input.hold(0)));
  }

  /** A file's next line with its separator. */
  async nextLine(name: string): Promise<string | undefined> {
    if (!this.#readers.has(name)) this.#readers.set(name, this.#ctx.lines(this.#open(name)));
    const reader = this.#readers.get(name)!;
    return (await reader.read())?.concat(reader.ended ? this.#ctx.separator : "");
  }

  /** Starts the files of `R` anew. */
  rewind(): void {
    this.#readers.clear();
  }

  /** A file that cannot be read counts as empty. */
  #open(name: string): Input {
    const [{ process }, path] = [this.#ctx, this.#ctx.argument(name)];
    try {
      return openInput(process, path);
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      process.flag(`cannot read ${path}: ${error.reason}`);
      return openInput(process, "/dev/null");
    }
  }
}
