// The files and commands that a program opens by name.
import { Input, openInput, openOutput, type Process } from "../../command/mod.ts";
import { FsError } from "../../fs/errors.ts";
import { Collector } from "../../process/sinks.ts";
import { MemorySource } from "../../process/sources.ts";
import { encodeText } from "../../process/text.ts";
import type { Redirection } from "./ast.ts";
import { normalText } from "../../process/text.ts";
import { Reader } from "./reader.ts";
import type { Runtime } from "./runtime.ts";
import { fatal } from "./values.ts";

/** Somewhere to print. */
export interface Sink {
  write(text: string): void;
}

const BUFFER = 4096;
const STDIN = ["-", "/dev/stdin", "/dev/fd/0"];
const STDOUT = ["-", "/dev/stdout", "/dev/fd/1"];
const STDERR = ["/dev/stderr", "/dev/fd/2", "/dev/tty"];

/** Gathers text, and hands it on in pieces of a few kilobytes. */
class Buffered implements Sink {
  #text = "";

  constructor(public deliver: (text: string) => void) {}

  write(text: string): void {
    if ((this.#text += text).length >= BUFFER) this.flush();
  }

  flush(): void {
    const text = this.#text;
    this.#text = "";
    if (text) this.deliver(text);
  }
}

/** A command that is printed to. It runs when it is closed. */
class Piped implements Sink {
  readonly input: Collector;
  size = 0;

  constructor(readonly runtime: Runtime) {
    this.input = new Collector(runtime.process.fs.ledger, true);
  }

  write(text: string): void {
    this.size += text.length;
    this.runtime.memory.held += text.length;
    this.runtime.memory.charge(text.length);
    this.input.write(text);
  }
}

export class Redirections {
  /** Buffered as gawk's is, so that it takes the same turns with the output of commands. */
  readonly stdout: Buffered;
  readonly #runtime: Runtime;
  readonly #process: Process;
  readonly #stderr: Sink;
  readonly #outputs = new Map<string, Buffered | Piped>();
  readonly #inputs = new Map<string, { reader: Reader; status: number }>();
  #stdin: Reader | undefined;
  /** How many commands wait for what is printed to them. */
  #pipes = 0;

  constructor(runtime: Runtime) {
    const process = this.#process = runtime.process;
    this.#runtime = runtime;
    this.stdout = new Buffered((text) => process.stdout.write(text));
    this.#stderr = {
      write: (text) => {
        this.stdout.flush();
        process.stderr.write(text);
      },
    };
  }

  output(mode: Redirection["mode"], name: string): Sink {
    return this.#outputs.get(name) ?? this.#openOutput(mode, name);
  }

  /** A new reader of a file, or the error that opening it gave. Standard input has only one. */
  open(name: string): Reader | FsError {
    try {
      const read = (): Reader =>
        new Reader(openInput(this.#process, normalText(name)), this.#runtime);
      return STDIN.includes(name) ? this.#stdin ??= read() : read();
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      this.#runtime.global("ERRNO").value = error.reason;
      return error;
    }
  }

  /** The reader for `getline < name`, or undefined when the file cannot be read. */
  file(name: string): Reader | undefined {
    const known = this.#inputs.get(name);
    if (known) return known.reader;
    this.#runtime.budget.spend(400);
    const reader = this.open(name);
    if (reader instanceof FsError) {
      // The usual `while ((getline < file) > 0)` takes this for an empty file.
      this.#process.flag(`getline cannot read ${normalText(name)}: ${reader.reason}`);
      return undefined;
    }
    this.#inputs.set(name, { reader, status: 0 });
    return reader;
  }

  /** The reader for `command | getline`. */
  command(command: string): Reader | Promise<Reader> {
    return this.#inputs.get(command)?.reader ?? this.#run(command).then(({ stdout, status }) => {
      const reader = new Reader(
        new Input(command, new MemorySource(stdout), this.#process),
        this.#runtime,
      );
      this.#inputs.set(command, { reader, status });
      return reader;
    });
  }

  /** Runs a command whose output joins ours, and gives its exit code. */
  async system(command: string, stdin?: Uint8Array): Promise<number> {
    if (!stdin) this.flush();
    const { stdout, status } = await this.#run(command, stdin);
    await this.#process.stdout.send(stdout);
    return status;
  }

  /** Flushes one output, or all. Gives -1 when there is no such output. */
  flush(name = ""): number {
    const all = name === "" ? this.#outputs.values() : [this.#outputs.get(name)];
    this.#runtime.budget.spend(20 + (name === "" ? this.#outputs.size : 0));
    this.stdout.flush();
    for (const output of all) if (output instanceof Buffered) output.flush();
    return name === "" || this.#outputs.has(name) || [...STDOUT, ...STDERR].includes(name) ? 0 : -1;
  }

  /** Before a wait for input, so that a slow pipeline moves. It must not overtake a command. */
  flushIfIdle(): void {
    if (this.#pipes === 0) this.stdout.flush();
  }

  close(name: string): number | Promise<number> {
    const [output, input] = [this.#outputs.get(name), this.#inputs.get(name)];
    const flushed = this.flush(name || "-");
    this.#outputs.delete(name);
    this.#inputs.delete(name);
    return output instanceof Piped ? this.#feed(name, output) : input?.status ?? flushed;
  }

  /** Runs the commands that still wait for their input, the newest first. */
  async closePipes(): Promise<void> {
    for (const [command, output] of [...this.#outputs].reverse()) {
      if (output instanceof Piped) await this.#feed(command, output);
      else output.flush();
    }
  }

  #feed(command: string, { input, size }: Piped): Promise<number> {
    this.#pipes--;
    this.#runtime.memory.held -= size;
    return this.system(command, input.take());
  }

  async #run(command: string, stdin?: Uint8Array): Promise<{ stdout: Uint8Array; status: number }> {
    const { budget, stderr } = this.#process;
    if (budget.spend(20_000)) await budget.pause();
    const env = this.#runtime.environment();
    const finished = await this.#process.shell(normalText(command), { stdin, env });
    budget.signal.throwIfAborted();
    stderr.write(finished.stderr);
    return { stdout: finished.stdout, status: finished.exitCode };
  }

  #openOutput(mode: Redirection["mode"], name: string): Sink {
    if (name === "") throw fatal(`expression for \`${mode}' redirection has null string value`);
    if (mode !== "|" && STDOUT.includes(name)) return this.stdout;
    if (mode !== "|" && STDERR.includes(name)) return this.#stderr;
    if (mode === "|") {
      this.flush();
      this.#pipes++;
    }
    const output = mode === "|" ? new Piped(this.#runtime) : this.#openFile(name, mode === ">");
    this.#outputs.set(name, output);
    return output;
  }

  #openFile(name: string, truncate: boolean): Buffered {
    this.#process.budget.spend(400);
    try {
      const output = openOutput(this.#process, normalText(name), truncate ? "start" : "end");
      return new Buffered((text) => output.write(encodeText(text)));
    } catch (error) {
      if (!(error instanceof FsError)) throw error;
      throw fatal(`cannot redirect to \`${name}': ${error.reason}`);
    }
  }
}
