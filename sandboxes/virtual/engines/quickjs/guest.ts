import { toBytes } from "../../../../src/core/bytes.ts";
import { CommandError, type Process } from "../../process/process.ts";
import type { HostFunctions, Instance } from "../../wasm/instance.ts";
import { canSuspend } from "../../wasm/suspension.ts";
import type { Bridge } from "./bridge.ts";
import { GUEST_SOURCES } from "./guest_sources.ts";
import { Thrown, type Value } from "./host/services.ts";
import { EXCEPTION, type Handle, QuickJS, STACK_BYTES, UNDEFINED } from "./quickjs.ts";
import { Rejections } from "./rejections.ts";

const WALL_CLOCK = 0;
const PROMISE_STATES = ["pending", "fulfilled", "rejected"];

/** A started engine, with `guest/boot.js` running in it. */
export class Guest {
  readonly #instance: Instance;
  readonly #bridge: Bridge;
  readonly #engine: QuickJS;
  readonly #rejections: Rejections;
  /** The functions that `boot` gives. */
  #entries: Handle[] = [];
  #isLinking = false;

  constructor(instance: Instance, process: Process, bridge: Bridge) {
    this.#instance = instance;
    this.#bridge = bridge;
    // A new context seeds `Math.random` from the clock, which may stand still.
    const seed = bridge.journal.record(() => Math.random() * 2 ** 41);
    instance.attach(process, this.#clock(() => seed));
    const engine = this.#engine = new QuickJS(instance);
    this.#rejections = new Rejections(engine);
    instance.attach(process, this.#imports());
    engine.api.qjs_set_max_stack_size(STACK_BYTES);
    engine.api.qjs_set_module_loader(1);
    engine.api.qjs_set_promise_rejection_handler(1);
  }

  async boot(): Promise<void> {
    const engine = this.#engine;
    const natives = this.#natives.map((_, id) => engine.createFunction("call_native", id));
    const boot = engine.evaluate(GUEST_SOURCES.boot, "node:boot");
    const entries = await this.#call(boot, ...natives, engine.createFunction("wait"));
    this.#entries = [0, 1, 2, 3]
      .map((index) => engine.api.JS_GetPropertyUint32(engine.context, entries, index));
  }

  /** Runs one task and the promise jobs that follow it. Gives the time that the guest can sleep. */
  async turn(): Promise<number> {
    const engine = this.#engine;
    const [turn, noteRejection] = this.#entries;
    const idle = engine.read(await this.#call(turn)) as number;
    if (engine.api.qjs_is_job_pending()) {
      await this.#instance.run(engine.api.qjs_execute_pending_job);
    }
    for (const promise of this.#rejections.take()) {
      await this.#call(noteRejection, promise);
      engine.release(promise);
    }
    return idle;
  }

  async #call(callee: Handle, ...args: Handle[]): Promise<Handle> {
    const { api, context } = this.#engine;
    const argv = this.#engine.list(args);
    const result = await this.#instance
      .run(api.JS_Call, context, callee, UNDEFINED, args.length, argv);
    api.free(argv);
    if (result !== EXCEPTION) return result;
    throw new CommandError("the script failed, and so did the report of its error");
  }

  /** What `boot` is given. Each takes the address of its arguments. */
  readonly #natives: ((argv: number) => Handle)[] = [
    (argv) => {
      const request = this.#engine.read(this.#engine.handleAt(argv)) as Value[];
      return this.#engine.create(this.#bridge.call(request));
    },
    (argv) => {
      const [source, filename] = this.#engine.read(this.#engine.handleAt(argv)) as string[];
      return this.#engine.evaluate(source, filename);
    },
    (argv) => {
      const { api, context } = this.#engine;
      const [promise, wantsState] = [0, 1].map((index) => this.#engine.handleAt(argv, index));
      if (!this.#engine.read(wantsState)) return api.JS_PromiseResult(context, promise);
      return this.#engine.create(PROMISE_STATES[api.JS_PromiseState(context, promise)]);
    },
    () => {
      this.#bridge.checkCanWait(this.#isLinking);
      return UNDEFINED;
    },
  ];

  /** Calls one of the module loader's functions with C strings. Gives nothing if that throws. */
  #link(callee: Handle, ...names: number[]): Uint8Array | undefined {
    const engine = this.#engine;
    const args = names.map((name) => engine.create(engine.heap.text(name)));
    const argv = engine.list(args);
    const wasLinking = this.#isLinking;
    this.#isLinking = this.#rejections.hasImported = true;
    const result = engine.api.JS_Call(engine.context, callee, UNDEFINED, args.length, argv);
    this.#isLinking = wasLinking;
    const text = result === EXCEPTION ? undefined : toBytes(engine.read(result) as string);
    for (const handle of [...args, result]) engine.release(handle);
    engine.api.free(argv);
    return text;
  }

  /** `now` gives milliseconds. The guest's `performance` has a clock of its own. */
  #clock(now: () => number): HostFunctions {
    return {
      clock_time_get: (clock: number, _precision: bigint, out: number) => {
        const milliseconds = clock === WALL_CLOCK ? Math.floor(now()) : 0;
        this.#instance.heap.setLong(out, BigInt(milliseconds) * 1_000_000n);
        return 0;
      },
    };
  }

  #imports(): HostFunctions {
    const engine = this.#engine;
    const bridge = this.#bridge;
    const { clock, journal } = bridge;
    return {
      ...this.#clock(() => journal.record(() => clock.now)),
      call_native: (context: number, _this: Handle, _argc: number, argv: number, id: number) => {
        try {
          return this.#natives[id](argv);
        } catch (error) {
          return engine.api.JS_Throw(context, engine.create(Thrown.from(error).value));
        }
      },
      wait: () => canSuspend() ? bridge.blocker!.then(() => UNDEFINED) : UNDEFINED,
      host_module_normalize: (parent: number, specifier: number) => {
        const name = this.#link(this.#entries[2], specifier, parent);
        return name ? engine.allocate(name) : 0;
      },
      host_module_load: (name: number, size: number) => {
        const source = this.#link(this.#entries[3], name);
        if (!source) return 0;
        engine.heap.setInt(size, source.length);
        return engine.allocate(source);
      },
      host_promise_rejection: (promise: number, reason: number, isHandled: number) => {
        this.#rejections.track(engine.handleAt(promise), engine.handleAt(reason), isHandled !== 0);
        for (const address of [promise, reason]) engine.api.free(address);
      },
      host_get_timezone_offset: (high: number, low: number) =>
        journal.record(() => clock.offsetAt(high * 2 ** 32 + (low >>> 0))),
    };
  }
}
