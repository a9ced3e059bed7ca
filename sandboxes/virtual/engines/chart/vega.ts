// Vega runs in QuickJS, so a spec can neither reach the host nor outlast the budgets. The engine is
// given no function but a clock.
import { toText } from "../../../../src/core/bytes.ts";
import { Ledger } from "../../fs/ledger.ts";
import { SERVER_LIMITS } from "../../limits.ts";
import { Budget } from "../../process/budget.ts";
import type { EngineParts } from "../../process/engines.ts";
import { StartUpMemory } from "../../process/memory.ts";
import { CommandError, type Process } from "../../process/process.ts";
import { type HostFunctions, Instance } from "../../wasm/instance.ts";
import { Pool } from "../../wasm/pool.ts";
import type { Value } from "../quickjs/host/services.ts";
import { EXCEPTION, QuickJS, STACK_BYTES, UNDEFINED } from "../quickjs/quickjs.ts";
import { advancesOf } from "./font.ts";
import { GUEST_SOURCES } from "./guest_sources.ts";

/** Calls one of the functions that `guest/main.js` exports, and runs the promise jobs that follow. */
export type CallGuest = (name: string, ...args: Value[]) => Promise<Value>;

const pools = new WeakMap<Uint8Array, Pool>();

/** The two fonts, the regular one first. */
export function fontsOf(engines: EngineParts): Uint8Array[] {
  return ["regular", "bold"].map((part) => engines.data("chart", part));
}

/** `now` gives milliseconds. Local time is UTC. */
function clockOf({ heap }: Instance, now: () => number): HostFunctions {
  return {
    host_get_timezone_offset: () => 0,
    clock_time_get(_clock: number, _precision: bigint, out: number) {
      heap.setLong(out, BigInt(Math.floor(now())) * 1_000_000n);
      return 0;
    },
  };
}

/** Starts QuickJS in an instance that works for no user. */
function start(instance: Instance): QuickJS {
  const limits = SERVER_LIMITS;
  const memory = new StartUpMemory(new Ledger(limits));
  instance.attach({ limits, memory, budget: new Budget(limits) }, clockOf(instance, () => 0));
  instance.exports._initialize();
  const engine = new QuickJS(instance);
  engine.api.qjs_set_max_stack_size(STACK_BYTES);
  return engine;
}

/** Vega and Vega-Lite as bytecode, which loads in a tenth of the time and a third of the memory. */
export function compileLibraries(
  quickjs: WebAssembly.Module,
  sources: readonly Uint8Array[],
): Uint8Array {
  const functions = sources.map((source) =>
    `function (module, exports, require) {${toText(source)}\n}`
  );
  return start(new Instance(quickjs)).compile(`[${functions}]`, "vega");
}

/** Loads the libraries and our guest code. The pool keeps a snapshot of the result. */
function boot(instance: Instance, engines: EngineParts): void {
  const bytecode = engines.has("chart", "bytecode")
    ? engines.data("chart", "bytecode")
    : compileLibraries(
      instance.module,
      ["vega", "lite"].map((part) => engines.data("chart", part)),
    );
  const engine = start(instance);
  const { api, context } = engine;
  const { boot: loader, ...modules } = GUEST_SOURCES;
  const advances = fontsOf(engines).map((font) => new Uint8Array(advancesOf(font).buffer));
  const args = [
    engine.load(bytecode),
    engine.create(Object.entries(modules)),
    engine.create(advances),
  ];
  const callee = engine.evaluate(loader, "boot");
  const result = api.JS_Call(context, callee, UNDEFINED, args.length, engine.list(args));
  if (result === EXCEPTION) throw new Error("Vega did not start. Run prepare again");
}

function poolOf(engines: EngineParts): Pool {
  const key = engines.data("chart", "regular");
  if (!pools.has(key)) {
    const module = engines.module("javascript");
    pools.set(key, new Pool(module, { boot: (instance) => boot(instance, engines) }));
  }
  return pools.get(key)!;
}

/** Lends `use` an engine in which Vega is loaded. */
export function withVega<T>(process: Process, use: (call: CallGuest) => Promise<T>): Promise<T> {
  return poolOf(process.engines).use(process, (instance) => {
    instance.attach(process, clockOf(instance, () => process.fs.clock.read()));
    const engine = new QuickJS(instance);
    const { api, context } = engine;
    return use(async (name, ...values) => {
      const callee = engine.evaluate(`main.${name}`, "main");
      const args = values.map((value) => engine.create(value));
      const argv = engine.list(args);
      const result = await instance.run(api.JS_Call, context, callee, UNDEFINED, args.length, argv);
      if (result === EXCEPTION) throw new CommandError("the spec has broken Vega");
      const value = engine.read(result);
      for (const handle of [...args, result]) engine.release(handle);
      while (api.qjs_is_job_pending()) await instance.run(api.qjs_execute_pending_job);
      return value;
    });
  });
}
