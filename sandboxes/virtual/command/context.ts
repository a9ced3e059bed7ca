import type { Meter } from "../../../src/formats/io/meter.ts";
import { FsError } from "../fs/errors.ts";
import type { FsNode } from "../fs/nodes.ts";
import { type Visit, walk, type WalkOptions } from "../fs/walk.ts";
import type { Workspace } from "../fs/workspace.ts";
import { type Codec, UTF8 } from "../process/codec.ts";
import { describeError, openInput, pathOf, replaceFile, type Replacing } from "../process/files.ts";
import type { Input } from "../process/input.ts";
import type { Output } from "../process/output.ts";
import { CommandError, type Process } from "../process/process.ts";
import { decodeText, encodeText } from "../process/text.ts";
import { LineReader } from "./lines.ts";
import type { Options, OptionTable } from "./options.ts";

/** What handling a line costs besides its characters, and what handling a file does. */
const STEPS_PER_LINE = 20;
const STEPS_PER_FILE = 600;
const STEPS_PER_CHARACTER = 5;

/** How a command sees text and reports failures. */
export interface Conventions {
  /** Default: UTF-8. */
  codec?: Codec | ((process: Process) => Codec);
  failure?: number;
  /** The real tool's words for an operand that it cannot read. Default: the name. */
  unreadable?(name: string): string;
}

/** One run of a command: its options, its inputs and output, and its status so far. */
export class Context<Table extends OptionTable = OptionTable> implements Meter {
  /** The exit code so far. */
  status = 0;
  /** Whether a failure gets a message besides the exit code. */
  warns = true;
  /** Where the command prints. */
  output: Output;
  /** What ends a line: NUL under an option named `zero`. */
  readonly separator: string;
  readonly codec: Codec;
  readonly operands: string[];
  readonly fs: Workspace;
  readonly #conventions: Conventions;
  #peak = 0;

  constructor(
    readonly process: Process,
    readonly options: Options<Table>,
    conventions: Conventions,
  ) {
    const { codec = UTF8 } = this.#conventions = conventions;
    this.codec = typeof codec === "function" ? codec(process) : codec;
    this.separator = options.has("zero") ? "\0" : "\n";
    this.operands = options.operands;
    this.output = process.stdout;
    this.fs = process.fs;
  }

  // Arguments

  /** The operands, of which there must be from `min` to `max`. */
  required(min = 1, max = Infinity): string[] {
    const { operands } = this;
    if (operands.length < min) throw this.error("missing operand");
    if (operands.length > max) throw this.error(`extra operand '${operands[max]}'`);
    return operands;
  }

  /** An argument as this command sees text. */
  text<Text extends string | undefined>(argument: Text): Text | string {
    return argument && this.codec !== UTF8 ? this.codec.decode(encodeText(argument)) : argument;
  }

  /** The inverse of {@linkcode Context.text}, for a path or a command. */
  argument(text: string): string {
    return decodeText(this.codec.encode(text));
  }

  /** How many bytes a text has. */
  sizeOf(text: string): number {
    this.due(text.length >> 2);
    return this.codec.encode(text).length;
  }

  // Failures

  /** An error that ends the command with its usual exit code. */
  error(message: string): CommandError {
    return new CommandError(message, this.#conventions.failure);
  }

  /** Reports a failure after which the command goes on. */
  fail(message: string, status: number = this.#conventions.failure ?? 1): void {
    if (this.warns) this.warn(message);
    this.status = status;
  }

  /** Writes a message to standard error, which holds back `send`. */
  warn(message: string): void {
    this.output.flush();
    this.process.stderr.write(`${this.process.name}: ${message}\n`);
  }

  /** Writes a message that is no sign of trouble to standard error. */
  notice(message: string): void {
    this.output.flush();
    this.process.notice(`${this.process.name}: ${message}\n`);
  }

  // Files

  /** An operand's absolute path. */
  path(name: string): string {
    return pathOf(this.process, name);
  }

  /** What an operand names, if anything. */
  find(name: string, follow = true): FsNode | undefined {
    return this.fs.find(this.path(name), follow);
  }

  /** The same, but it throws when there is nothing. */
  stat(name: string, follow = true): FsNode {
    return this.fs.stat(this.path(name), follow);
  }

  /** Whether standard output goes to this file, as in `cat *.csv > all.csv`. */
  isOutput(name: string): boolean {
    const { file } = this.process.stdout;
    return file !== undefined && this.find(name) === file;
  }

  /** Works on each item. A file error is reported, after `verb` if given, and the rest go on. */
  async each<T>(items: Iterable<T>, work: (item: T) => unknown, verb?: string): Promise<void> {
    for (const item of items) {
      if (this.spend(STEPS_PER_FILE)) await this.pause();
      try {
        await work(item);
      } catch (error) {
        if (!(error instanceof FsError) || error.isLimit) throw error;
        const { cwd } = this.process;
        this.fail(verb ? `${verb} '${item}': ${error.reason}` : describeError(error, cwd));
      }
    }
  }

  /** An operand and all below it, in name order. */
  *walk(root: string, options: WalkOptions = {}): Generator<Visit> {
    const onLoop = (path: string): void => this.fail(`${path}: file system loop detected`);
    for (const visit of walk(this.fs, root, { cwd: this.process.cwd, onLoop, ...options })) {
      this.spend(STEPS_PER_FILE / 2);
      yield visit;
    }
  }

  // Input

  /** Opens an operand that the command cannot do without. `-` is standard input. */
  open(name = "-"): Input {
    try {
      return openInput(this.process, name);
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      throw this.error(`${this.#conventions.unreadable?.(name) ?? name}: ${error.reason}`);
    }
  }

  /** Opens an operand, or reports why it cannot. */
  tryOpen(name: string): Input | undefined {
    try {
      return this.open(name);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      this.fail(error.message);
    }
  }

  /** Each operand that can be opened, or else standard input. */
  *inputs(names: readonly string[] = this.operands): Generator<Input> {
    for (const name of names.length > 0 ? names : ["-"]) {
      const input = this.tryOpen(name);
      if (input) yield input;
    }
  }

  /** All of an operand as text. For anything that may be large, read lines or chunks. */
  async readText(name = "-"): Promise<string> {
    return this.codec.decode(await this.open(name).readAll());
  }

  lines(input: Input): LineReader {
    return new LineReader(input, this.codec, this.separator);
  }

  /** Visits the lines of `input`, or of every input. `end` is the separator that a line had. */
  async eachLine(visit: (line: string, end: string) => void, input?: Input): Promise<void> {
    for (const one of input ? [input] : this.inputs()) {
      const lines = this.lines(one);
      for (let line; (line = lines.next() ?? await lines.read()) !== undefined;) {
        visit(line, lines.ended ? this.separator : "");
        if (this.due(line.length)) await this.pause();
      }
      one.hold(0);
    }
  }

  // Output

  /** Prints text. A full pipe makes the next checkpoint wait. */
  print(text: string): void {
    this.output.write(text, this.codec);
  }

  /** Prints text and the separator. */
  printLine(text: string): void {
    this.output.write(text + this.separator, this.codec);
  }

  /** Prints bytes as they are, and waits for a slow reader. The table writers take it as a sink. */
  readonly write = (bytes: Uint8Array): Promise<void> => this.output.send(bytes);

  /**
   * Runs `body`, and makes what it prints the content of a file, unless there is no `name`. The old
   * content stays until `body` has ended, so that it can be read, and a failure leaves it whole.
   */
  async printTo(name: string | undefined, body: () => unknown, how?: Replacing): Promise<void> {
    if (name === undefined) return void await body();
    const { output } = this;
    await replaceFile(this.process, name, async (draft) => {
      this.output = draft;
      await body();
    }, how).finally(() => this.output = output);
  }

  // Work and memory

  /** Counts work, and tells whether to pause: `if (ctx.spend(steps)) await ctx.pause()`. */
  spend(steps: number): boolean {
    return this.process.budget.spend(steps);
  }

  /** Spends for a text that is worked on one character at a time. */
  spendOnCharacters(text: string): void {
    this.spend(text.length * STEPS_PER_CHARACTER);
  }

  /** Like {@linkcode Context.spend}, for one line of this length. */
  due(length: number): boolean {
    return this.process.budget.spend(length + STEPS_PER_LINE);
  }

  /** Lets other work run, and waits for the reader of a full pipe. */
  pause(): Promise<void> {
    return this.process.budget.pause();
  }

  /** Takes more memory, or gives some back. All of it goes back when the command ends. */
  reserve(bytes: number): void {
    this.process.memory.reserve(bytes);
  }

  /** Takes enough memory for a buffer that has grown to so many bytes. */
  growTo(bytes: number): void {
    if (bytes <= this.#peak) return;
    this.reserve(bytes - this.#peak);
    this.#peak = bytes;
  }
}
