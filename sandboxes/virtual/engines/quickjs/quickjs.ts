// QuickJS's C interface. We call it directly, since the package's own glue would give the guest the
// host's clock, zone and console.
import { toBytes } from "../../../../src/core/bytes.ts";
import type { Heap } from "../../wasm/heap.ts";
import type { Instance } from "../../wasm/instance.ts";
import { poolPerModule } from "../../wasm/pool.ts";
import { Utf8, type Value } from "./host/services.ts";
import { decode, encode } from "./serialization.ts";

/** A `JSValue`: a tag in the upper half, and a number or an address in the lower. */
export type Handle = bigint;

/** The exports that we call. A `number` is an address, a size or a flag. */
interface Api {
  malloc(size: number): number;
  free(address: number): void;
  js_free(context: number, address: number): void;
  qjs_init(): number;
  qjs_get_context_ptr(): number;
  qjs_set_max_stack_size(bytes: number): void;
  qjs_set_module_loader(isOn: number): void;
  qjs_set_promise_rejection_handler(isOn: number): void;
  qjs_is_job_pending(): number;
  qjs_execute_pending_job(): number;
  JS_FreeValue(context: number, value: Handle): void;
  JS_Throw(context: number, value: Handle): Handle;
  JS_NewNumber(context: number, value: number): Handle;
  JS_NewStringLen(context: number, text: number, size: number): Handle;
  JS_NewArrayBufferCopy(context: number, bytes: number, size: number): Handle;
  JS_GetArrayBuffer(context: number, size: number, buffer: Handle): number;
  JS_NewCFunction2(context: number, slot: number, name: 0, length: 0, ...kind: number[]): Handle;
  JS_GetPropertyUint32(context: number, array: Handle, index: number): Handle;
  JS_WriteObject(context: number, size: number, value: Handle, flags: number): number;
  JS_ReadObject(context: number, bytes: number, size: number, flags: number): Handle;
  JS_Eval(context: number, source: number, size: number, filename: number, flags: number): Handle;
  JS_EvalFunction(context: number, compiled: Handle): Handle;
  JS_Call(context: number, callee: Handle, self: Handle, argc: number, argv: number): Handle;
  JS_PromiseState(context: number, promise: Handle): number;
  JS_PromiseResult(context: number, promise: Handle): Handle;
}

export const UNDEFINED: Handle = 3n << 32n;
/** What a function gives when it has thrown. */
export const EXCEPTION: Handle = 6n << 32n;

/**
 * Small enough that the engine throws a RangeError before the host's own stack runs out. V8's has
 * 984 KB, and its frames are about twice the engine's, or more once it has inlined calls.
 */
export const STACK_BYTES = 416 << 10;

const HANDLE_BYTES = 8;
/** Flags of `JS_Eval`, of `JS_ReadObject` and `JS_WriteObject`, and of the last alone. */
const COMPILE_ONLY = 1 << 5;
const BYTECODE = 1 << 0;
const STRIP_SOURCE_AND_LINES = 1 << 4 | 1 << 5;
const LARGE_TEXT = 1 << 12;

/** The host functions at the end of the table. Only `wait` may suspend the engine. */
const CALLBACKS = ["call_native", "wait"] as const;

/** The instances that run QuickJS. */
export const poolFor: ReturnType<typeof poolPerModule> = poolPerModule({
  waits: ["wait"],
  link({ table, exports }) {
    for (const name of CALLBACKS) table.set(table.grow(1), exports[name]);
  },
  boot: ({ exports }) => void exports._initialize(),
});

/** A runtime with one context, and the moving of values in and out of it. */
export class QuickJS {
  readonly api: Api;
  readonly heap: Heap;
  readonly context: number;
  /** Where a C function may put a second result. */
  readonly #scratch: number;
  readonly #firstCallback: number;

  constructor(instance: Instance) {
    const api = this.api = instance.exports as unknown as Api;
    api.qjs_init();
    this.heap = instance.heap;
    this.context = api.qjs_get_context_ptr();
    this.#scratch = api.malloc(4);
    this.#firstCallback = instance.table.length - CALLBACKS.length;
  }

  /** Copies bytes to the C heap, with a zero after them. */
  allocate(bytes: Uint8Array): number {
    const address = this.api.malloc(bytes.length + 1);
    this.heap.bytes.set(bytes, address);
    this.heap.bytes[address + bytes.length] = 0;
    return address;
  }

  /** Lends `use` a copy of the bytes on the C heap. */
  withCopy<T>(bytes: Uint8Array, use: (address: number, size: number) => T): T {
    const address = this.allocate(bytes);
    const result = use(address, bytes.length);
    this.api.free(address);
    return result;
  }

  /** An item of a list of handles in memory, such as a function's arguments. */
  handleAt(list: number, index = 0): Handle {
    return this.heap.view.getBigInt64(list + index * HANDLE_BYTES, true);
  }

  /** Puts handles on the C heap as a list, which the caller frees. */
  list(handles: readonly Handle[]): number {
    return handles.length && this.allocate(new Uint8Array(BigInt64Array.from(handles).buffer));
  }

  release(handle: Handle): void {
    this.api.JS_FreeValue(this.context, handle);
  }

  /** The value of a handle. */
  read(handle: Handle): Value {
    const { api, context, heap } = this;
    const address = api.JS_WriteObject(context, this.#scratch, handle, 0);
    if (address === 0) throw new TypeError("Expected a string, a number or a boolean");
    try {
      return decode(heap.span(address, heap.int(this.#scratch)));
    } finally {
      api.js_free(context, address);
    }
  }

  /** A new handle. */
  create(value: Value): Handle {
    const { api, context } = this;
    if (value === undefined) return UNDEFINED;
    if (typeof value === "number") return api.JS_NewNumber(context, value);
    if (value instanceof Utf8) return this.#createString(value);
    if (value instanceof Uint8Array) {
      const buffer = api.JS_NewArrayBufferCopy(context, 0, value.length);
      this.heap.bytes.set(value, api.JS_GetArrayBuffer(context, this.#scratch, buffer));
      return buffer;
    }
    // UTF-8 is often half the size of the serialised form, which counts for a large file.
    return typeof value === "string" && value.length > LARGE_TEXT && value.isWellFormed()
      ? this.#createString(toBytes(value))
      : this.withCopy(encode(value), (bytes, size) => api.JS_ReadObject(context, bytes, size, 0));
  }

  /** A function that calls one of the host's. With an `id`, that is given it as a last argument. */
  createFunction(callback: typeof CALLBACKS[number], id?: number): Handle {
    const slot = this.#firstCallback + CALLBACKS.indexOf(callback);
    return this.api.JS_NewCFunction2(this.context, slot, 0, 0, Number(id !== undefined), id ?? 0);
  }

  /** Evaluates a script. The handle may be an exception. */
  evaluate(source: string, filename: string, flags = 0): Handle {
    return this.withCopy(
      toBytes(filename),
      (name) =>
        this.withCopy(
          toBytes(source),
          (code, size) => this.api.JS_Eval(this.context, code, size, name, flags),
        ),
    );
  }

  /** Compiles a script of our own, to bytecode that only this build of the engine can load. */
  compile(source: string, filename: string): Uint8Array {
    const { api, context, heap } = this;
    const compiled = this.evaluate(source, filename, COMPILE_ONLY);
    const flags = BYTECODE | STRIP_SOURCE_AND_LINES;
    const address = api.JS_WriteObject(context, this.#scratch, compiled, flags);
    return heap.span(address, heap.int(this.#scratch)).slice();
  }

  /** Runs what {@linkcode QuickJS.compile} gave. */
  load(bytecode: Uint8Array): Handle {
    const { api, context } = this;
    const read = (bytes: number, size: number): Handle =>
      api.JS_ReadObject(context, bytes, size, BYTECODE);
    return api.JS_EvalFunction(context, this.withCopy(bytecode, read));
  }

  #createString(utf8: Uint8Array): Handle {
    return this.withCopy(utf8, (text, size) => this.api.JS_NewStringLen(this.context, text, size));
  }
}
