// Events and abort signals, as on the web.

class Event {
  constructor(type) {
    this.type = String(type);
  }
}

class EventTarget {
  #entries = [];

  addEventListener(type, listener, options) {
    this.removeEventListener(type, listener);
    this.#entries.push({ type, listener, once: options?.once });
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type, listener) {
    this.#entries = this.#entries.filter((one) => one.type !== type || one.listener !== listener);
  }

  dispatchEvent(event) {
    event.target = this;
    for (
      const { type, listener, once } of this.#entries.filter(({ type }) => type === event.type)
    ) {
      if (once) this.removeEventListener(type, listener);
      if (listener.handleEvent) listener.handleEvent(event);
      else listener.call(this, event);
    }
    return true;
  }
}

function abort(signal, reason = new DOMException("This operation was aborted", "AbortError")) {
  if (signal.aborted) return signal;
  Object.assign(signal, { aborted: true, reason });
  signal.onabort?.(new Event("abort"));
  signal.dispatchEvent(new Event("abort"));
  return signal;
}

class AbortSignal extends EventTarget {
  aborted = false;

  throwIfAborted() {
    if (this.aborted) throw this.reason;
  }

  static abort(reason) {
    return abort(new AbortSignal(), reason);
  }

  static timeout(delay) {
    const signal = new AbortSignal();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    require("./timers.js").setTimeout(abort, delay, signal, reason).unref();
    return signal;
  }

  static any(sources) {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) abort(signal, source.reason);
      source.addEventListener("abort", () => abort(signal, source.reason));
    }
    return signal;
  }
}

class AbortController {
  signal = new AbortSignal();

  abort(reason) {
    abort(this.signal, reason);
  }
}

/** What Node's own functions reject with when their signal fires. */
function abortError(signal) {
  const error = new Error("The operation was aborted", { cause: signal.reason });
  return Object.assign(error, { code: "ABORT_ERR", name: "AbortError" });
}

module.exports = { AbortController, AbortSignal, Event, EventTarget, abortError };
