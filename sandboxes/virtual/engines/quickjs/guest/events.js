const { coded, defineHidden, wrongType } = require("./host.js");

// A function and not a class, since older code calls `EventEmitter.call(this)`.
function EventEmitter() {}

function tableOf(emitter) {
  if (!Object.hasOwn(emitter, "_events")) defineHidden(emitter, { _events: new Map() });
  return emitter._events;
}

// The lists are never changed in place, so `emit` needs no copy.
function add(emitter, name, listener, { once = false, first = false }) {
  if (typeof listener !== "function") throw wrongType("listener", "of type function", listener);
  const table = tableOf(emitter);
  if (table.has("newListener")) emitter.emit("newListener", name, listener);
  const [others, entry] = [table.get(name) ?? [], { listener, once }];
  table.set(name, first ? [entry, ...others] : [...others, entry]);
  return emitter;
}

function remove(emitter, name, entry) {
  const table = tableOf(emitter);
  if (!table.get(name)?.includes(entry)) return;
  const rest = table.get(name).filter((other) => other !== entry);
  if (rest.length > 0) table.set(name, rest);
  else table.delete(name);
  if (table.has("removeListener")) emitter.emit("removeListener", name, entry.listener);
}

const methods = Object.assign(EventEmitter.prototype, {
  on(name, listener) {
    return add(this, name, listener, {});
  },
  once(name, listener) {
    return add(this, name, listener, { once: true });
  },
  prependListener(name, listener) {
    return add(this, name, listener, { first: true });
  },
  prependOnceListener(name, listener) {
    return add(this, name, listener, { once: true, first: true });
  },
  off(name, listener) {
    remove(this, name, tableOf(this).get(name)?.findLast((entry) => entry.listener === listener));
    return this;
  },
  removeAllListeners(name) {
    if (name === undefined) tableOf(this).clear();
    else tableOf(this).delete(name);
    return this;
  },
  emit(name, ...args) {
    const entries = tableOf(this).get(name);
    if (!entries && name === "error") {
      if (args[0] instanceof Error) throw args[0];
      const shown = require("./inspect.js").inspect(args[0]);
      throw coded(Error, "ERR_UNHANDLED_ERROR", `Unhandled error. (${shown})`);
    }
    for (let i = 0; i < entries?.length; i++) {
      if (entries[i].once) remove(this, name, entries[i]);
      entries[i].listener.apply(this, args);
    }
    return entries !== undefined;
  },
  listeners(name) {
    return (tableOf(this).get(name) ?? []).map((entry) => entry.listener);
  },
  listenerCount(name) {
    return tableOf(this).get(name)?.length ?? 0;
  },
  eventNames() {
    return [...tableOf(this).keys()];
  },
  setMaxListeners(count) {
    return defineHidden(this, { _maxListeners: count });
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
});
Object.assign(methods, {
  addListener: methods.on,
  removeListener: methods.off,
  rawListeners: methods.listeners,
});

function once(emitter, name, { signal } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(require("./abort.js").abortError(signal)));
    if (!emitter.once) return emitter.addEventListener(name, (event) => resolve([event]));
    emitter.once(name, (...args) => {
      emitter.off("error", reject);
      resolve(args);
    });
    if (name !== "error") emitter.once("error", reject);
  });
}

/** Iterates over an event's arguments, from now until one of the `close` events. */
function on(emitter, name, { close = [], signal } = {}, pick = (args) => args) {
  let queue = [];
  let taken = 0;
  let ending;
  let wake;
  const take = (...args) => {
    queue.push(pick(args));
    wake?.();
    wake = undefined;
  };
  const end = (how = {}) => {
    ending ??= how;
    emitter.off(name, take);
    wake?.();
  };
  emitter.on(name, take).on("error", (error) => end({ error }));
  for (const event of close) emitter.on(event, () => end());
  signal?.addEventListener("abort", () => end({ error: require("./abort.js").abortError(signal) }));

  // Not a generator, which would take several times as long for each line of a file.
  function next() {
    if (taken < queue.length) return Promise.resolve({ value: queue[taken++], done: false });
    [queue, taken] = [[], 0];
    if (!ending) return new Promise((resolve) => wake = resolve).then(next);
    return "error" in ending ? Promise.reject(ending.error) : Promise.resolve({ done: true });
  }
  const iterator = {
    next,
    return() {
      end();
      [queue, ending] = [[], {}];
      return next();
    },
    [Symbol.asyncIterator]: () => iterator,
  };
  return iterator;
}

module.exports = Object.assign(EventEmitter, { EventEmitter, defaultMaxListeners: 10, on, once });
