import { FsError } from "../../../fs/errors.ts";
import type { FsNode } from "../../../fs/nodes.ts";
import { pathOf, readOperand, writeOperand } from "../../../process/files.ts";
import type { Options } from "../../../process/options.ts";
import { CommandError, type Process } from "../../../process/process.ts";
import { Output } from "../../../process/streams.ts";
import { decodeText, encodeText } from "../../../process/text.ts";
import type { Codec } from "./codec.ts";
import { LineReader } from "./lines.ts";

/** The steps that handling one line costs, besides one for each character. */
export const LINE_STEPS = 20;

const CHARACTER_STEPS = 5;
const FLUSH_AT = 1 << 15;
const BLOCK = 1 << 16;

/** An operand and its content. */
export interface Source {
  name: string;
  bytes: Uint8Array;
}

/** How a tool reports an operand that it cannot read. */
export interface FailureStyle {
  /** The exit code of any failure. Default: 1. */
  failure?: number;
  /** The real tool's words before the reason. Default: the name. */
  unreadable?(name: string): string;
}

/** One run of a text tool: its options, its operands as lines, and its output. */
export class Job<Name extends string = string> {
  /** The exit code so far. */
  status = 0;
  /** Whether a failure gets a message besides the exit code. */
  warns = true;
  /** What ends a line. */
  separator = "\n";
  #sink: (bytes: Uint8Array) => void = (bytes) => this.process.stdout.write(bytes);
  readonly #style: FailureStyle;
  #pending = "";

  constructor(
    readonly process: Process,
    readonly options: Options<Name>,
    readonly codec: Codec,
    style: FailureStyle,
  ) {
    this.#style = style;
  }

  /** The separator as a byte. */
  get separatorByte(): number {
    return this.separator.charCodeAt(0);
  }

  /** An argument as this tool sees text. */
  text(argument: string): string {
    return this.codec.decode(encodeText(argument));
  }

  /** The inverse of {@linkcode Job.text}, for a path or a command. */
  argument(text: string): string {
    return decodeText(this.codec.encode(text));
  }

  /** How many bytes a text has. */
  sizeOf(text: string): number {
    this.due(text.length >> 2);
    return this.codec.encode(text).length;
  }

  /** An option's value as this tool sees text. */
  textOption(name: Name): string | undefined {
    const value = this.options.get(name);
    return value && this.text(value);
  }

  /** Of several options that exclude each other, the one given last. */
  lastOf<One extends Name>(...names: One[]): One | undefined {
    return this.options.list.findLast(({ name }) => names.includes(name as One))?.name as One;
  }

  /** The operands, of which there must be from `min` to `max`. */
  operands(min: number, max: number): string[] {
    const { operands } = this.options;
    if (operands.length < min) throw this.error("missing operand");
    if (operands.length > max) throw this.error(`extra operand '${operands[max]}'`);
    return operands;
  }

  /** An error that ends the tool with its usual exit code. */
  error(message: string): CommandError {
    return new CommandError(message, this.#style.failure ?? 1);
  }

  /** Writes a message to standard error. */
  warn(message: string): void {
    this.flush();
    this.process.stderr.write(`${this.process.name}: ${message}\n`);
  }

  /** Writes a message that is no sign of trouble to standard error. */
  notice(message: string): void {
    this.flush();
    this.process.notice(`${this.process.name}: ${message}\n`);
  }

  /** Reports a failure after which the tool goes on. */
  fail(message: string): void {
    if (this.warns) this.warn(message);
    this.status = this.#style.failure ?? 1;
  }

  /** What a path names, if anything. */
  find(name: string): FsNode | undefined {
    return this.process.fs.find(pathOf(this.process, name));
  }

  /** Whether standard output goes to this file, as in `cat *.csv > all.csv`. */
  isOutput(name: string): boolean {
    const { file } = this.process.stdout;
    return file !== undefined && this.find(name) === file;
  }

  /** An operand that the tool cannot do without. */
  read(name: string): Uint8Array {
    try {
      return readOperand(this.process, name);
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      throw this.error(`${this.#style.unreadable?.(name) ?? name}: ${error.reason}`);
    }
  }

  /** An operand, or a reported failure. */
  tryRead(name: string): Uint8Array | undefined {
    try {
      return this.read(name);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.fail(error.message);
    }
  }

  /** Each operand that can be read, or else standard input. */
  *sources(names: readonly string[] = this.options.operands): Generator<Source> {
    for (const name of names.length > 0 ? names : ["-"]) {
      const bytes = this.tryRead(name);
      if (bytes) yield { name, bytes };
    }
  }

  /** A reader of lines in this tool's view of text. */
  reader(bytes: Uint8Array): LineReader {
    return new LineReader(bytes, this.codec, this.separator, this.process.memory);
  }

  /** Spends for one line, and tells whether it is time to {@linkcode Job.pause}. */
  due(length: number): boolean {
    return this.process.budget.spend(length + LINE_STEPS);
  }

  /** Spends for a text that is worked on one character at a time. */
  spendOnCharacters(text: string): void {
    this.process.budget.spend(text.length * CHARACTER_STEPS);
  }

  /** Lets other work run. */
  pause(): Promise<void> {
    return this.process.budget.pause();
  }

  /** Visits the lines of `bytes`, or of every source. `end` is the separator that a line had. */
  async eachLine(visit: (line: string, end: string) => void, bytes?: Uint8Array): Promise<void> {
    for (const source of bytes ? [{ bytes }] : this.sources()) {
      const reader = this.reader(source.bytes);
      for (let line; (line = reader.next()) !== undefined;) {
        visit(line, reader.ended ? this.separator : "");
        if (this.due(line.length)) await this.pause();
      }
    }
  }

  /** Visits `bytes` a block at a time. */
  async eachBlock(bytes: Uint8Array, visit: (block: Uint8Array) => void): Promise<void> {
    for (let at = 0; at < bytes.length; at += BLOCK) {
      const block = bytes.subarray(at, at + BLOCK);
      visit(block);
      if (this.due(block.length)) await this.pause();
    }
  }

  /** Fails unless the tool may hold so many bytes. */
  reserve(bytes: number): void {
    const { memory } = this.process;
    if (bytes > memory.bytes) memory.resize(bytes);
  }

  /** Prints text in this tool's view of it. */
  print(text: string): void {
    if ((this.#pending += text).length >= FLUSH_AT) this.flush();
  }

  /** Prints bytes as they are. */
  write(bytes: Uint8Array): void {
    this.flush();
    this.#sink(bytes);
  }

  /** Hands what was printed to the sink. */
  flush(): void {
    const text = this.#pending;
    this.#pending = "";
    if (text === "") return;
    this.process.budget.spend(text.length >> 1);
    this.#sink(this.codec.encode(text));
  }

  /** Runs `body`, and gives what it printed. */
  async capture(body: () => void | Promise<void>): Promise<Uint8Array> {
    const [sink, output] = [this.#sink, new Output(this.process.limits, this.process.fs.ledger)];
    this.flush();
    this.#sink = (bytes) => output.write(bytes);
    try {
      await body();
    } finally {
      this.flush();
      this.#sink = sink;
    }
    return output.take();
  }

  /** Runs `body`, and puts all that it printed into a file at once, so a stop leaves it whole. */
  async printTo(name: string | undefined, body: () => void | Promise<void>): Promise<void> {
    if (name === undefined) return await body();
    writeOperand(this.process, name, await this.capture(body));
  }
}
