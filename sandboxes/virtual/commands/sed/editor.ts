import { type Context, parseCount } from "../../command/mod.ts";
import { listing } from "./listing.ts";
import type { Instruction, Substitution } from "./script.ts";
import { Selector } from "./selector.ts";
import type { LineSink, LineSource, ScriptFiles } from "./streams.ts";
import { substitute } from "./substitute.ts";

const INSTRUCTION_STEPS = 10;

/** What a character of the pattern or hold space may cost in memory, with a copy in the making. */
const BYTES_PER_CHARACTER = 6;

/** What is the same for every file. */
export interface Script {
  program: Instruction[];
  files: ScriptFiles;
  isQuiet: boolean;
}

/** Whether an instruction has to know the next line. Waiting for it otherwise would delay output. */
function looksAhead({ name, from, to }: Instruction): boolean {
  return name === "n" || name === "N" || from?.kind === "last" || to?.kind === "last";
}

/** Runs a script over one stream of lines. */
export class Editor {
  /** Set once `q` or `Q` has run. */
  exitCode: number | undefined;
  readonly #ctx: Context;
  readonly #script: Script;
  readonly #input: LineSource;
  readonly #selector: Selector;
  readonly #output: LineSink;
  readonly #looksAhead: boolean[];
  #pattern = "";
  #hold = "";
  /** Whether the line in each space had its separator. */
  #ended = true;
  #holdEnded = true;
  #replaced = false;
  /** What `a`, `r` and `R` have queued for the end of the cycle. */
  #queue: string[] = [];
  #queuedBytes = 0;
  /** The index of the next instruction, or -1 between cycles. */
  #next = -1;

  constructor(ctx: Context, script: Script, input: LineSource, output: LineSink) {
    this.#ctx = ctx;
    this.#script = script;
    this.#input = input;
    this.#output = output;
    this.#looksAhead = [...script.program.map(looksAhead), false];
    this.#selector = new Selector(script.program, input);
  }

  async run(): Promise<void> {
    for (let wait; (wait = this.#runUntilWait());) await wait;
    this.#input.close();
  }

  /** Goes on until the input ends, or there is something to wait for. */
  #runUntilWait(): Promise<void> | undefined {
    const { program } = this.#script;
    const { budget } = this.#ctx.process;
    while (this.exitCode === undefined) {
      if (this.#next < 0) {
        if (!this.#input.isReady) return this.#input.fill();
        if (this.#input.done) break;
        this.#pattern = this.#read();
        this.#next = 0;
      }
      if (this.#looksAhead[this.#next] && !this.#input.isReady) return this.#input.fill();
      const index = this.#next++;
      if (index >= program.length) this.#endCycle(true);
      else {
        const instruction = program[index];
        if (this.#selector.selects(instruction, index, this.#pattern) !== instruction.negated) {
          const wait = this.#execute(instruction, index);
          if (wait) return wait;
        } else if (instruction.name === "{") this.#next = instruction.number!;
      }
      if (budget.spend(INSTRUCTION_STEPS)) return budget.pause();
    }
  }

  #read(): string {
    this.#flushQueue();
    const line = this.#input.next();
    this.#ended = this.#input.ended;
    this.#replaced = false;
    this.#ctx.due(line.length);
    return line;
  }

  #endCycle(prints: boolean): void {
    if (prints && !this.#script.isQuiet) this.#print(this.#output);
    this.#flushQueue();
    this.#next = -1;
  }

  #flushQueue(): void {
    if (this.#queue.length === 0) return;
    for (const text of this.#queue.splice(0)) this.#output.raw(text);
    this.#queuedBytes = 0;
  }

  #enqueue(text?: string): void {
    if (text === undefined) return;
    this.#queue.push(text);
    this.#ctx.growTo(this.#queuedBytes += 100 + text.length);
  }

  #print(sink: LineSink): void {
    sink.line(this.#pattern, this.#ended);
  }

  #firstLineEnd(): number {
    this.#ctx.due(this.#pattern.length >> 6);
    return this.#pattern.indexOf(this.#ctx.separator);
  }

  #printFirstLine(sink: LineSink): void {
    const end = this.#firstLineEnd();
    if (end < 0) this.#print(sink);
    else sink.line(this.#pattern.slice(0, end));
  }

  #checked(text: string): string {
    this.#ctx.growTo(text.length * BYTES_PER_CHARACTER);
    return text;
  }

  /** The instructions that steer the cycle. */
  #execute(instruction: Instruction, index: number): Promise<void> | void {
    const { name, number, text } = instruction;
    switch (name) {
      case "s":
        return this.#substitute(instruction.substitution!, text);
      case "{":
        return;
      case "d":
        return this.#endCycle(false);
      case "b":
      case "t":
      case "T":
        if (name === "b" || this.#replaced === (name === "t")) this.#next = number!;
        if (name !== "b") this.#replaced = false;
        return;
      case "n":
      case "N":
        if (this.#input.done) return this.#endCycle(true);
        if (name === "n" && !this.#script.isQuiet) this.#print(this.#output);
        this.#pattern = this.#checked(
          (name === "N" ? this.#pattern + this.#ctx.separator : "") + this.#read(),
        );
        return;
      case "D": {
        const end = this.#firstLineEnd();
        if (end < 0) return this.#endCycle(false);
        this.#pattern = this.#pattern.slice(end + 1);
        this.#next = 0;
        return;
      }
      case "c":
        if (text && !this.#selector.isOpen(index)) this.#output.line(text.slice(0, -1));
        return this.#endCycle(false);
      case "q":
      case "Q":
        if (name === "q") {
          this.#endCycle(true);
          this.#output.raw("");
        }
        this.exitCode = (number ?? 0) % 256;
        return;
      case "e":
        return text
          ? this.#shell(text).then((output) => this.#output.raw(output))
          : this.#evaluate();
      default:
        return "gGhHxyz".includes(name) ? this.#edit(instruction) : this.#write(instruction);
    }
  }

  /** The instructions that change the two spaces. */
  #edit({ name, translate }: Instruction): void {
    const [pattern, ended, { separator }] = [this.#pattern, this.#ended, this.#ctx];
    if (name === "g" || name === "G" || name === "x") {
      this.#pattern = this.#checked(name === "G" ? pattern + separator + this.#hold : this.#hold);
      this.#ended = this.#holdEnded;
    }
    if (name === "h" || name === "H" || name === "x") {
      this.#hold = this.#checked(name === "H" ? this.#hold + separator + pattern : pattern);
      this.#holdEnded = ended;
    }
    if (name === "z") this.#pattern = "";
    if (!translate) return;
    this.#ctx.due(pattern.length * 2);
    this.#pattern = translate(pattern);
  }

  /** The instructions that print. */
  #write({ name, number, text = "", from, to }: Instruction): Promise<void> | void {
    const [ctx, output, { files }] = [this.#ctx, this.#output, this.#script];
    switch (name) {
      case "p":
      case "w":
        return this.#print(name === "p" ? output : files.sink(text));
      case "P":
      case "W":
        return this.#printFirstLine(name === "P" ? output : files.sink(text));
      case "a":
        return this.#enqueue(text);
      case "i":
        return text ? output.line(text.slice(0, -1)) : undefined;
      case "r": {
        const isBeforeAll = !to && from?.kind === "line" && from.line === 0;
        return files.content(text).then((all) =>
          isBeforeAll ? output.raw(all) : this.#enqueue(all)
        );
      }
      case "R":
        return files.nextLine(text).then((line) => this.#enqueue(line));
      case "=":
        return output.line(`${this.#input.number}`);
      case "F":
        return output.line(ctx.text(this.#input.name));
      default: {
        const width = number ?? parseCount(ctx.options.get("width") ?? "70", "line length");
        ctx.due(this.#pattern.length * 30);
        return output.line(listing(ctx.codec.encode(this.#pattern), width, ctx.separator));
      }
    }
  }

  #substitute(how: Substitution, file: string | undefined): Promise<void> | void {
    const result = substitute(this.#ctx, this.#pattern, this.#selector.use(how.regex), how);
    if (result === undefined) return;
    this.#pattern = this.#checked(result);
    this.#replaced = true;
    if (how.executes) return this.#evaluate().then(() => this.#report(how, file));
    this.#report(how, file);
  }

  #report({ prints }: Substitution, file: string | undefined): void {
    if (prints) this.#print(this.#output);
    if (file !== undefined) this.#print(this.#script.files.sink(file));
  }

  /** Replaces the pattern space with its output as a command. */
  async #evaluate(): Promise<void> {
    this.#pattern = (await this.#shell(this.#pattern)).replace(/\n$/, "");
  }

  async #shell(command: string): Promise<string> {
    const { process, codec } = this.#ctx;
    const { stdout, stderr } = await process.shell(this.#ctx.argument(command));
    process.stderr.write(stderr);
    return codec.decode(stdout);
  }
}
