import type { Process } from "../../../process/process.ts";
import type { Clock } from "../../../wasm/host/time_calls.ts";
import { SqliteError } from "../binding/api.ts";
import { CONFIG, Connection, READ_WRITE } from "../binding/connection.ts";
import { Engine } from "../binding/engine.ts";
import { quoteName } from "../query/syntax/tokens.ts";
import { DEFAULT_MODE, type Mode } from "../output/mode.ts";
import type { Destination } from "../output/printer.ts";
import { addExtras } from "./extras.ts";
import { openSink, type Sink } from "./sink.ts";

/** Ends the shell early, as `.exit` does. */
export class Quit {
  constructor(readonly code: number) {}
}

/** The state of one run of the shell. */
export class Session implements Destination {
  /** The process, in the directory that `.cd` chose. */
  process: Process;
  readonly engine: Engine;
  mode: Mode = { ...DEFAULT_MODE };
  /** The mode to go back to after the next SQL. */
  modeAfterNext?: Mode;
  readonly switches = { bail: false, changes: false, echo: false, eqp: false, timer: false };
  filename = ":memory:";
  openFlags = READ_WRITE;
  sink: Sink;
  /** Whether the sink is for the next command only. */
  isOnce = false;
  /** How many `.read` commands are running. */
  depth = 0;
  #connection?: Connection;

  constructor(process: Process, clock: Clock) {
    this.process = process;
    this.sink = openSink(process, "stdout");
    this.engine = new Engine(process, clock);
  }

  /** The database, which opens on first use. */
  get db(): Connection {
    try {
      return this.#connection ?? this.open();
    } catch (error) {
      if (!(error instanceof SqliteError)) throw error;
      this.complain(`Error: unable to open database "${this.filename}": ${error.message}`);
      throw new Quit(1);
    }
  }

  /** Opens `filename` now. */
  open(): Connection {
    const connection = new Connection(this.engine, this.filename, this.openFlags);
    connection.configure(CONFIG.defensive, true);
    addExtras(connection, () => this.process);
    return this.#connection = connection;
  }

  closeDatabase(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** Sends further output to `name`. */
  async redirect(name: string): Promise<void> {
    const last = this.sink;
    this.sink = openSink(this.process, "stdout");
    this.isOnce = false;
    last.flush?.();
    await last.close?.();
    this.sink = openSink(this.process, name);
  }

  readonly write = (text: string): void => {
    this.process.budget.spend(text.length);
    this.sink.write(text);
  };

  readonly hold = (bytes: number): void => this.process.memory.admit(bytes);

  readonly identifier = (name: string): string => {
    const { engine } = this;
    const isPlain = /^[A-Za-z_]\w*$/.test(name) &&
      !engine.api.keyword_check(engine.lend(name), name.length);
    return isPlain ? name : quoteName(name);
  };

  /** Writes a line to standard error. */
  complain(line: string): void {
    this.process.stderr.write(`${line}\n`);
  }
}

/** Fails one dot command with exactly this text. The script goes on. */
export class DotError extends Error {
  override readonly name = "DotError";
}
