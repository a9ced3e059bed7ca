// Timers wait in real time, but are ordered on a clock that stands still while the script works.
// So a slow engine never changes the order in which they fire.
const { defineHidden, host, wrongType } = require("./host.js");
const loop = require("./loop.js");

/** The most rounds for which a timer that is due lets other work go first. */
const MAX_PATIENCE = 16;

/** The waiting timers, soonest last. */
const queue = [];
let clock = 0;
let lastId = 0;

function checkCallback(callback) {
  if (typeof callback !== "function") throw wrongType("callback", "of type function", callback);
}

class Timeout {
  #id = ++lastId;
  #run;
  #delay;
  #repeats;
  #entry;
  #hasRef = true;

  constructor(callback, delay, args, repeats) {
    checkCallback(callback);
    this.#run = () => callback.apply(this, args);
    this.#delay = delay >= 1 && delay < 2 ** 31 ? Math.trunc(delay) : 1;
    this.#repeats = repeats;
    this.refresh();
  }

  refresh() {
    this.close();
    const entry = this.#entry = {
      timer: this,
      order: clock + this.#delay,
      due: this.#delay === 1 ? 0 : host("uptime") + this.#delay,
      // A round stands for a millisecond, and Node's first comes after one has passed.
      patience: Math.min(this.#delay, MAX_PATIENCE) - (loop.state.hasTurned ? 0 : 1),
      fire: () => {
        if (this.#entry !== entry) return;
        this.#entry = undefined;
        if (this.#repeats) this.refresh();
        this.#run();
      },
    };
    queue.splice(placeOf(entry.order), 0, entry);
    return this;
  }

  close() {
    const at = this.#entry ? queue.indexOf(this.#entry, placeOf(this.#entry.order)) : -1;
    if (at >= 0) queue.splice(at, 1);
    this.#entry = undefined;
    return this;
  }

  ref() {
    this.#hasRef = true;
    return this;
  }

  unref() {
    this.#hasRef = false;
    return this;
  }

  hasRef() {
    return this.#hasRef;
  }

  [Symbol.toPrimitive]() {
    return this.#id;
  }
}

/** The index of the first entry that is not later than `order`. */
function placeOf(order) {
  let [low, high] = [0, queue.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (queue[middle].order > order) low = middle + 1;
    else high = middle;
  }
  return low;
}

const keepsAlive = () => queue.findLast(({ timer }) => timer.hasRef()) !== undefined;

loop.state.timers = {
  takeDue(isBusy, hasReadyWork) {
    const next = queue.at(-1);
    if (!next || next.due > host("uptime") || !(isBusy || keepsAlive())) return [];
    if (hasReadyWork && next.patience-- > 0) return [];
    clock = next.order;
    return queue.splice(placeOf(clock)).reverse().map(({ fire }) => fire);
  },
  untilNext(isBusy) {
    if (queue.length === 0 || !(isBusy || keepsAlive())) return Infinity;
    return Math.max(0, queue.at(-1).due - host("uptime"));
  },
};

const setTimeout = (callback, delay, ...args) => new Timeout(callback, delay, args, false);
const setInterval = (callback, delay, ...args) => new Timeout(callback, delay, args, true);

function clearTimeout(timer) {
  if (timer instanceof Timeout) timer.close();
  else queue.find((entry) => +entry.timer === Number(timer))?.timer.close();
}

function setImmediate(callback, ...args) {
  checkCallback(callback);
  const immediate = { isCleared: false };
  loop.defer(() => immediate.isCleared || callback(...args));
  return immediate;
}

function clearImmediate(immediate) {
  if (immediate) immediate.isCleared = true;
}

const promises = {
  setTimeout: (delay, value, { signal, ref = true } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const timer = setTimeout(resolve, delay, value);
      if (!ref) timer.unref();
      signal?.addEventListener("abort", () => {
        timer.close();
        reject(require("./abort.js").abortError(signal));
      });
    }),
  setImmediate: (value) => new Promise((resolve) => setImmediate(resolve, value)),
  async *setInterval(delay, value, options) {
    while (true) yield await promises.setTimeout(delay, value, options);
  },
};
const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
defineHidden(setTimeout, { [PROMISIFIED]: promises.setTimeout });
defineHidden(setImmediate, { [PROMISIFIED]: promises.setImmediate });

module.exports = {
  setTimeout,
  clearTimeout,
  setInterval,
  clearInterval: clearTimeout,
  setImmediate,
  clearImmediate,
  promises,
};
