import type { Process } from "../../../process/process.ts";
import { systemCalls } from "../../../wasm/host/host.ts";
import type { Clock } from "../../../wasm/host/time_calls.ts";
import type { HostFunctions } from "../../../wasm/instance.ts";
import { type Pool, poolPerModule } from "../../../wasm/pool.ts";
import { CALLBACKS } from "./callbacks.ts";
import { Functions } from "./functions.ts";
import { Library } from "./library.ts";
import { Series } from "./series.ts";
import { Vfs } from "./vfs.ts";

const poolFor = poolPerModule({
  memory: () => new WebAssembly.Memory({ initial: 128, maximum: 32768 }),
  waits: CALLBACKS.filter((name) => name.endsWith("AndWait")),
  link({ table, exports }) {
    for (const name of CALLBACKS) table.set(table.grow(1), exports[name]);
  },
});

/** One process's SQLite, on its files. After any error but an `SqliteError`, it can only be released. */
export class Engine extends Library {
  readonly vfs: Vfs;
  readonly functions: Functions;
  readonly series: Series;
  readonly #pool: Pool;
  readonly #process: Process;
  #callbacks: HostFunctions = {};

  constructor(process: Process, clock: Clock) {
    const pool = poolFor(process.engines.module("sqlite"));
    super(pool.acquire(process));
    this.#pool = pool;
    this.#process = process;
    this.vfs = new Vfs(this, process);
    this.functions = new Functions(this);
    this.series = new Series(this);
    this.extend({
      ...systemCalls(process, this.heap, { clock }),
      ...this.vfs.callbacks(),
      ...this.functions.callbacks(),
      ...this.series.callbacks(),
    });
    this.instance.exports.__wasm_call_ctors();
    this.vfs.register();
  }

  /** Adds or replaces callbacks. Call it only between steps. */
  extend(callbacks: HostFunctions): void {
    this.instance.attach(this.#process, this.#callbacks = { ...this.#callbacks, ...callbacks });
  }

  /** Ends the use of the library, in whatever state it is. Open transactions are undone. */
  release(): void {
    try {
      this.vfs.abandon();
    } finally {
      this.#pool.release(this.instance);
    }
  }
}
