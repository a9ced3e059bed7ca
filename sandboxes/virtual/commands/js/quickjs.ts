// The C interface of quickjs-emscripten's build. We call it directly, since the package's own glue
// would give the guest the host's clock, zone and console.
import { toBytes } from "../../../../src/core/bytes.ts";
import type { Heap } from "../../wasm/heap.ts";
import type { GuestFunction, Machine } from "../../wasm/machine.ts";
import { poolPerModule } from "../../wasm/pool.ts";
import { decode, encode, type Value } from "./wire.ts";

/** The real names of the minified imports that we answer. */
const IMPORTS = {
  b: "__assert_fail",
  g: "normalize_module",
  h: "load_module",
  k: "emscripten_resize_heap",
  m: "_localtime_js",
  p: "emscripten_date_now",
  q: "clock_time_get",
  r: "_abort_js",
  t: "call_function",
  u: "free_host_ref",
};

/** The minified names of the exports that we call. All but the first three begin with `QTS_`. */
const EXPORTS = {
  initialize: "v",
  malloc: "w",
  free: "N",
  throw: "x",
  setMaxStackSize: "E",
  getUndefined: "F",
  newHostRef: "J",
  newRuntime: "L",
  newContext: "O",
  freeValue: "Q",
  dupValue: "U",
  newArrayBuffer: "Y",
  newFloat: "Z",
  newString: "$",
  getArrayBuffer: "ba",
  getArrayBufferLength: "ca",
  executePendingJob: "ha",
  getPropNumber: "ja",
  call: "na",
  resolveException: "oa",
  eval: "qa",
  promiseState: "xa",
  promiseResult: "ya",
  newFunction: "Ea",
  enableInterruptHandler: "Ga",
  disableInterruptHandler: "Ha",
  enableModuleLoader: "Ia",
  bjsonEncode: "Ka",
  bjsonDecode: "La",
} as const;

/** The size of a `JSValue`. A handle is the address of one. */
export const VALUE_BYTES = 8;

const LARGE_TEXT = 1 << 12;

/** The machines that run QuickJS. Dropping a host reference is the one import that may wait. */
export const poolFor: ReturnType<typeof poolPerModule> = poolPerModule({
  names: IMPORTS,
  waits: [IMPORTS.u],
  memory: () => new WebAssembly.Memory({ initial: 256, maximum: 32768 }),
  boot: (machine) => void machine.exports[EXPORTS.initialize](),
});

/** A runtime with one context, and the moving of values in and out of it. */
export class QuickJS {
  readonly api: Readonly<Record<keyof typeof EXPORTS, GuestFunction>>;
  readonly heap: Heap;
  readonly runtime: number;
  readonly context: number;

  constructor(machine: Machine) {
    const entries = Object.entries(EXPORTS).map(([name, short]) => [name, machine.exports[short]]);
    this.api = Object.fromEntries(entries);
    this.heap = machine.heap;
    this.runtime = this.api.newRuntime();
    this.context = this.api.newContext(this.runtime, 0);
  }

  /** Copies bytes to the C heap, with a zero after them. */
  allocate(bytes: Uint8Array): number {
    const address = this.api.malloc(bytes.length + 1);
    this.heap.bytes.set(bytes, address);
    this.heap.bytes[address + bytes.length] = 0;
    return address;
  }

  release(handle: number): void {
    this.api.freeValue(this.context, handle);
  }

  /** The value of a handle. */
  read(handle: number): Value {
    const { api, context } = this;
    const serialised = api.bjsonEncode(context, handle);
    const address = api.getArrayBuffer(context, serialised);
    try {
      if (address === 0) throw new TypeError("Expected a string, a number or a boolean");
      return decode(this.heap.span(address, api.getArrayBufferLength(context, serialised)));
    } finally {
      api.free(address);
      this.release(serialised);
    }
  }

  /** A new handle. */
  create(value: Value): number {
    const { api, context } = this;
    if (typeof value === "number") return api.newFloat(context, value);
    if (value instanceof Uint8Array) {
      return api.newArrayBuffer(context, this.allocate(value), value.length);
    }
    // UTF-8 is often half the size of the serialised form, which counts for a large file.
    const isLarge = typeof value === "string" && value.length > LARGE_TEXT;
    if (isLarge && !value.includes("\0") && value.isWellFormed()) {
      const address = this.allocate(toBytes(value));
      const handle = api.newString(context, address);
      api.free(address);
      return handle;
    }
    const serialised = this.create(encode(value));
    const handle = api.bjsonDecode(context, serialised);
    this.release(serialised);
    return handle;
  }

  /** Evaluates a script or a module. The handle may be an exception. */
  evaluate(source: string, filename: string, isModule = false): number {
    const bytes = toBytes(source);
    const [code, name] = [this.allocate(bytes), this.allocate(toBytes(filename))];
    const result = this.api.eval(this.context, code, bytes.length, name, 0, Number(isModule));
    for (const address of [code, name]) this.api.free(address);
    return result;
  }

  /** The arguments of `api.call` for a function and its arguments' handles. They are not freed. */
  invocation(callee: number, ...handles: number[]): number[] {
    const list = handles.length && this.allocate(new Uint8Array(Int32Array.from(handles).buffer));
    return [this.context, callee, this.api.getUndefined(), handles.length, list];
  }
}
