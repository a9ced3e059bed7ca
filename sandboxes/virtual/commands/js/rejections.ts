import type { Machine } from "../../wasm/machine.ts";
import { type QuickJS, VALUE_BYTES } from "./quickjs.ts";

// The build does not export `JS_SetHostPromiseRejectionTracker`, and without it a script whose
// `async main()` throws would end with 0. So we set the field of `JSRuntime` ourselves.
const TRACKER_AFTER_INTERRUPT_HANDLER = 20;
const RUNTIME_BYTES = 512;

/** The promises that were rejected, and that nothing handles so far. */
export class Rejections {
  /** Whether a module has been imported since the last {@linkcode Rejections.take}. */
  hasImported = false;
  readonly #engine: QuickJS;
  readonly #handles = new Map<bigint, number>();
  #last?: { promise: bigint; reason: bigint };

  constructor(engine: QuickJS, machine: Machine) {
    this.#engine = engine;
    const { api, heap, runtime } = engine;
    // The interrupt handler, which we do not use, shows where the field is and lends a table slot.
    const before = heap.span(runtime, RUNTIME_BYTES).slice();
    api.enableInterruptHandler(runtime);
    const field = runtime + (before.findIndex((byte, i) => byte !== heap.bytes[runtime + i]) & ~3);
    const slot = heap.int(field);
    api.disableInterruptHandler(runtime);
    machine.table.set(slot, machine.exports.track_rejection);
    heap.setInt(field + TRACKER_AFTER_INTERRUPT_HANDLER, slot);
  }

  /** Notes that a promise, given as a `JSValue`, was rejected or has been given a handler since. */
  track(promise: bigint, reason: bigint, isHandled: boolean): void {
    const { api, context, heap } = this.#engine;
    const last = this.#last;
    this.#last = isHandled ? undefined : { promise, reason };
    if (isHandled) return this.#forget(promise);
    // A module that throws rejects a promise of the engine's own, and straight after it the real one.
    if (this.hasImported && last?.reason === reason) this.#forget(last.promise);
    const borrowed = api.malloc(VALUE_BYTES);
    heap.setLong(borrowed, promise);
    this.#handles.set(promise, api.dupValue(context, borrowed));
    api.free(borrowed);
  }

  /** Hands over their handles. */
  take(): number[] {
    const handles = [...this.#handles.values()];
    this.#handles.clear();
    this.hasImported = false;
    this.#last = undefined;
    return handles;
  }

  #forget(promise: bigint): void {
    const handle = this.#handles.get(promise);
    if (handle) this.#engine.release(handle);
    this.#handles.delete(promise);
  }
}
