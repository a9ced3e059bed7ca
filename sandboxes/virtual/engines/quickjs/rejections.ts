import type { Handle, QuickJS } from "./quickjs.ts";

/** The promises that were rejected, and that nothing handles so far. */
export class Rejections {
  /** Whether a module has been imported since the last {@linkcode Rejections.take}. */
  hasImported = false;
  readonly #engine: QuickJS;
  readonly #promises = new Set<Handle>();
  #last?: { promise: Handle; reason: Handle };

  constructor(engine: QuickJS) {
    this.#engine = engine;
  }

  /** Notes that a promise was rejected, or has been given a handler since. It takes both handles. */
  track(promise: Handle, reason: Handle, isHandled: boolean): void {
    const last = this.#last;
    this.#last = isHandled ? undefined : { promise, reason };
    this.#engine.release(reason);
    if (isHandled) {
      this.#forget(promise);
      return this.#engine.release(promise);
    }
    // A module that throws rejects a promise of the engine's own, and straight after it the real one.
    if (this.hasImported && last?.reason === reason) this.#forget(last.promise);
    this.#promises.add(promise);
  }

  /** Hands over their handles. */
  take(): Handle[] {
    const promises = [...this.#promises];
    this.#promises.clear();
    this.hasImported = false;
    this.#last = undefined;
    return promises;
  }

  #forget(promise: Handle): void {
    if (this.#promises.delete(promise)) this.#engine.release(promise);
  }
}
