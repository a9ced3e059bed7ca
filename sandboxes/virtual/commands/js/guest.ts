import { toBytes } from "../../../../src/core/bytes.ts";
import { CommandError, type Process } from "../../process/process.ts";
import type { HostFunctions, Machine } from "../../wasm/machine.ts";
import { type Bridge, Thrown } from "./bridge.ts";
import { GUEST_SOURCES } from "./guest_sources.ts";
import { QuickJS, VALUE_BYTES } from "./quickjs.ts";
import { Rejections } from "./rejections.ts";
import type { Value } from "./wire.ts";

/** Small enough that the engine throws a RangeError before the host's own stack runs out. */
const STACK_BYTES = 320 << 10;
const TM_GMTOFF = 36;
const PROMISE_STATES = ["pending", "fulfilled", "rejected"];

/** A started engine, with `guest/boot.js` running in it. */
export class Guest {
  readonly #machine: Machine;
  readonly #bridge: Bridge;
  readonly #engine: QuickJS;
  readonly #rejections: Rejections;
  /** The functions that `boot` gives. */
  #entries: number[] = [];
  #isLinking = false;

  constructor(machine: Machine, process: Process, bridge: Bridge) {
    this.#machine = machine;
    this.#bridge = bridge;
    // A new context seeds `Math.random` from the clock, which may stand still.
    const seed = bridge.journal.record(() => Math.random() * 2 ** 41);
    machine.attach(process, { emscripten_date_now: () => seed, clock_time_get: () => 0 });
    const engine = this.#engine = new QuickJS(machine);
    this.#rejections = new Rejections(engine, machine);
    machine.attach(process, this.#imports());
    engine.api.setMaxStackSize(engine.runtime, STACK_BYTES);
    engine.api.enableModuleLoader(engine.runtime, 1);
  }

  async boot(): Promise<void> {
    const { api, context } = this.#engine;
    const name = this.#engine.allocate(new Uint8Array());
    const natives = this.#natives.map((_, id) => api.newFunction(context, name, 0, 0, id));
    const boot = this.#engine.evaluate(GUEST_SOURCES.boot, "node:boot");
    const entries = await this.#call(boot, ...natives);
    this.#entries = [0, 1, 2, 3].map((index) => api.getPropNumber(context, entries, index));
  }

  /** Runs one task and the promise jobs that follow it. Gives the time that the guest can sleep. */
  async turn(): Promise<number> {
    const engine = this.#engine;
    const [turn, noteRejection] = this.#entries;
    const result = await this.#call(turn);
    const idle = engine.read(result) as number;
    engine.release(result);
    const lastContext = engine.api.malloc(4);
    engine.release(
      await this.#machine.run(engine.api.executePendingJob, engine.runtime, -1, lastContext),
    );
    engine.api.free(lastContext);
    for (const promise of this.#rejections.take()) {
      engine.release(await this.#call(noteRejection, promise));
      engine.release(promise);
    }
    return idle;
  }

  async #call(callee: number, ...handles: number[]): Promise<number> {
    const { api, context } = this.#engine;
    const invocation = this.#engine.invocation(callee, ...handles);
    const result = await this.#machine.run(api.call, ...invocation);
    api.free(invocation.at(-1)!);
    if (!api.resolveException(context, result)) return result;
    throw new CommandError("the script failed, and so did the report of its error");
  }

  /** What `boot` is given. Each takes the address of its arguments, and gives a handle or 0. */
  readonly #natives: ((argv: number) => number)[] = [
    (argv) => {
      const answer = this.#bridge.call(this.#engine.read(argv) as Value[]);
      return answer === undefined ? 0 : this.#engine.create(answer);
    },
    (argv) => {
      const [source, filename, isModule] = this.#engine.read(argv) as [string, string, boolean?];
      return this.#engine.evaluate(source, filename, isModule);
    },
    (argv) => {
      const { api, context } = this.#engine;
      const wantsState = this.#engine.read(argv + VALUE_BYTES);
      if (!wantsState) return api.promiseResult(context, argv);
      return this.#engine.create(PROMISE_STATES[api.promiseState(context, argv)]);
    },
    // A host call cannot wait, since it calls back into the engine. But the guest drops this
    // reference at once, and the import that is told so can.
    () => {
      this.#bridge.checkCanWait(this.#isLinking);
      return this.#engine.api.newHostRef(this.#engine.context, 1);
    },
  ];

  /** Calls one of the module loader's functions. Gives a C string, or 0 with an exception set. */
  #link(callee: number, ...names: number[]): number {
    const engine = this.#engine;
    const handles = names.map((name) => engine.api.newString(engine.context, name));
    const wasLinking = this.#isLinking;
    this.#isLinking = this.#rejections.hasImported = true;
    const result = engine.api.call(...engine.invocation(callee, ...handles));
    this.#isLinking = wasLinking;
    const error = engine.api.resolveException(engine.context, result);
    if (error) engine.api.throw(engine.context, error);
    const text = error ? 0 : engine.allocate(toBytes(engine.read(result) as string));
    for (const handle of [...handles, error || result]) engine.release(handle);
    return text;
  }

  #imports(): HostFunctions {
    const engine = this.#engine;
    const bridge = this.#bridge;
    const crash = (): never => {
      throw new CommandError("the engine crashed", 134);
    };
    return {
      call_function: (_context: number, _this: number, _argc: number, argv: number, id: number) => {
        try {
          return this.#natives[id](argv);
        } catch (error) {
          const thrown = engine.create(Thrown.from(error).value);
          const exception = engine.api.throw(engine.context, thrown);
          engine.release(thrown);
          return exception;
        }
      },
      free_host_ref: () => bridge.blocker,
      normalize_module: (_runtime: number, _context: number, parent: number, specifier: number) =>
        this.#link(this.#entries[2], specifier, parent),
      load_module: (_runtime: number, _context: number, name: number) =>
        this.#link(this.#entries[3], name),
      track_rejection: (_context: number, promise: bigint, reason: bigint, isHandled: number) =>
        this.#rejections.track(promise, reason, isHandled !== 0),
      emscripten_date_now: () => bridge.journal.record(() => bridge.clock.now),
      // QuickJS reads only the offset.
      _localtime_js: (time: bigint, tm: number) =>
        engine.heap.setInt(
          tm + TM_GMTOFF,
          bridge.journal.record(() => bridge.clock.offsetAt(Number(time))),
        ),
      __assert_fail: crash,
      _abort_js: crash,
    };
  }
}
