import type { Process } from "../../../process/process.ts";
import { decodeText, encodeText } from "../../../process/text.ts";
import type { Heap } from "../../../wasm/heap.ts";
import { systemCalls } from "../../../wasm/host/host.ts";
import type { Clock } from "../../../wasm/host/time_calls.ts";
import { loadEngine } from "../../../wasm/load.ts";
import type { Machine } from "../../../wasm/machine.ts";
import { type Pool, poolPerModule } from "../../../wasm/pool.ts";
import { SQLITE_CALLBACKS } from "../../../wasm/sqlite_callbacks.ts";
import type { Api } from "./api.ts";
import { Functions } from "./functions.ts";
import { Series } from "./series.ts";
import { Vfs } from "./vfs.ts";

/** The name of a host function that SQLite can call. */
export type Callback = keyof typeof SQLITE_CALLBACKS;

const CALLBACKS = Object.keys(SQLITE_CALLBACKS) as Callback[];

const PREFIX = "sqlite3_";
const apis = new WeakMap<Machine, Api>();

const poolFor = poolPerModule({
  memory: () => new WebAssembly.Memory({ initial: 128, maximum: 32768 }),
  link(machine) {
    const { table } = machine;
    for (const name of CALLBACKS) table.set(table.grow(1), machine.exports[name]);
    const entries = Object.entries(machine.exports).filter(([name]) => name.startsWith(PREFIX));
    apis.set(machine, Object.fromEntries(entries.map(([n, f]) => [n.slice(PREFIX.length), f])));
  },
});

const SHORT_TEXT = 24;

/** One process's SQLite library. After any error but an `SqliteError`, it can only be released. */
export class Engine {
  readonly machine: Machine;
  readonly api: Api;
  readonly heap: Heap;
  readonly vfs: Vfs;
  readonly functions: Functions;
  readonly series: Series;
  /** Room for two results that a function gives through pointers. */
  readonly results: number;
  readonly #pool: Pool;
  #scratch = 0;
  #scratchSize = 0;

  constructor(process: Process, clock: Clock) {
    this.#pool = poolFor(loadEngine("sqlite", process.engines));
    this.machine = this.#pool.acquire(process);
    this.heap = this.machine.heap;
    this.api = apis.get(this.machine)!;
    this.vfs = new Vfs(this, process.fs, process.cwd);
    this.functions = new Functions(this);
    this.series = new Series(this);
    this.machine.attach(process, {
      ...systemCalls(process, this.heap, { clock }),
      ...this.vfs.callbacks(),
      ...this.functions.callbacks(),
      ...this.series.callbacks(),
    });
    this.machine.exports.__wasm_call_ctors();
    this.vfs.register();
    this.results = this.allocate(8);
  }

  /** Ends the use of the library, in whatever state it is. Open transactions are undone. */
  release(): void {
    try {
      this.vfs.abandon();
    } finally {
      this.#pool.release(this.machine);
    }
  }

  /** The version and the source identifier. */
  get version(): string {
    return `${this.name(this.api.libversion())} ${this.name(this.api.sourceid())}`;
  }

  /** A callback as a C function pointer. */
  pointerTo(name: Callback): number {
    return this.machine.table.length - CALLBACKS.length + CALLBACKS.indexOf(name);
  }

  /** Zeroed memory. Running out of it throws. */
  allocate(size: number): number {
    const address = this.api.malloc(size);
    this.heap.bytes.fill(0, address, address + size);
    return address;
  }

  /** Allocates a C structure whose members take four bytes each. */
  struct(members: (number | Callback)[]): number {
    const address = this.allocate(4 * members.length);
    members.forEach((member, i) =>
      this.heap.setInt(
        address + 4 * i,
        typeof member === "string" ? this.pointerTo(member) : member,
      )
    );
    return address;
  }

  /** Allocates a C string. */
  copy(text: string): number {
    const bytes = encodeText(text);
    const address = this.allocate(bytes.length + 1);
    this.heap.bytes.set(bytes, address);
    return address;
  }

  /** Copies bytes, and a final zero, to memory that the next call overwrites. */
  lend(content: string | Uint8Array): number {
    const bytes = typeof content === "string" ? encodeText(content) : content;
    if (bytes.length >= this.#scratchSize) {
      this.api.free(this.#scratch);
      this.#scratch = this.api.malloc(this.#scratchSize = bytes.length + 1024);
    }
    const memory = this.heap.bytes;
    memory.set(bytes, this.#scratch);
    memory[this.#scratch + bytes.length] = 0;
    return this.#scratch;
  }

  /** Reads a C string. A null pointer gives an empty one. */
  name(address: number): string {
    return address === 0 ? "" : this.heap.text(address);
  }

  /** Reads text of a known length. Most is short ASCII, for which a decoder is slow to start. */
  text(address: number, length: number): string {
    const memory = this.heap.bytes;
    let text = "";
    if (length <= SHORT_TEXT) {
      for (let at = address; at < address + length && memory[at] < 0x80; at++) {
        text += String.fromCharCode(memory[at]);
      }
    }
    return text.length === length ? text : decodeText(this.heap.span(address, length));
  }
}
