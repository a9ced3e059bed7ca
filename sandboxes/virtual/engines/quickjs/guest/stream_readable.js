const { Buffer, toBuffer } = require("./buffer.js");
const { coded, defineAbsent } = require("./host.js");
const { nextTick, state } = require("./loop.js");
const { closeIfDone, prematureClose, Stream } = require("./stream_base.js");

class Readable extends Stream {
  readableEnded = false;
  readableFlowing = null;
  readableLength = 0;
  #chunks = [];
  #decoder;
  #hasAll = false;
  #isReading = false;
  #isScheduled = false;
  #hasNews = false;
  #pipes = new Map();

  constructor(options = {}) {
    super(options);
    this.readableObjectMode = Boolean(options.objectMode || options.readableObjectMode);
    this.readableHighWaterMark = options.highWaterMark ?? (this.readableObjectMode ? 16 : 1 << 16);
    if (options.encoding) this.setEncoding(options.encoding);
  }

  static from(source, options) {
    const items = typeof source === "string" || source instanceof Uint8Array ? [source] : source;
    const iterator = (async function* () {
      yield* await items;
    })();
    return new Readable({
      objectMode: true,
      ...options,
      read() {
        iterator.next().then(
          ({ done, value }) => {
            if (value !== null) this.push(done ? null : value);
            else {this.destroy(
                coded(TypeError, "ERR_STREAM_NULL_VALUES", "A stream cannot hold null"),
              );}
          },
          (error) => this.destroy(error),
        );
      },
      destroy: (error, callback) => void iterator.return().then(() => callback(error), callback),
    });
  }

  get readable() {
    return !this.readableEnded && !this.destroyed;
  }

  _read() {
    throw coded(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The _read() method is not implemented");
  }

  setEncoding(encoding) {
    this.#decoder = new (require("./encoding.js").StringDecoder)(encoding);
    this.readableLength = 0;
    for (const chunk of this.#chunks.splice(0)) this.#add(chunk);
    return this;
  }

  push(chunk, encoding) {
    this.#isReading = false;
    if (chunk === null) {
      this.#hasAll = true;
      if (this.#decoder) this.#add(this.#decoder.end());
    } else if (this.readableObjectMode || chunk !== undefined) {
      this.#add(this.readableObjectMode ? chunk : toBuffer(chunk, encoding));
    }
    this.#hasNews = true;
    this.#schedule();
    return !this.#hasAll && this.readableLength < this.readableHighWaterMark;
  }

  read(size) {
    if (this.readableLength < (size ?? 1)) this.#fill();
    const chunk = this.#take(size);
    if (chunk !== null) this.emit("data", chunk);
    this.#schedule();
    return chunk;
  }

  on(name, listener) {
    super.on(name, listener);
    if (name === "data" && this.readableFlowing !== false) this.resume();
    if (name === "readable") this.#schedule();
    return this;
  }

  addListener(name, listener) {
    return this.on(name, listener);
  }

  once(name, listener) {
    if (name === "data" && this.readableFlowing !== false) this.resume();
    if (name === "readable") this.#schedule();
    return super.once(name, listener);
  }

  resume() {
    this.readableFlowing = true;
    this.#schedule();
    return this;
  }

  pause() {
    this.readableFlowing = false;
    return this;
  }

  isPaused() {
    return this.readableFlowing === false;
  }

  pipe(target, { end = true } = {}) {
    const isStandard = target === state.process?.stdout || target === state.process?.stderr;
    const write = (chunk) => {
      if (target.write(chunk) !== false) return;
      this.pause();
      target.once("drain", () => this.resume());
    };
    this.#pipes.set(target, write);
    if (end && !isStandard) this.once("end", () => this.#pipes.has(target) && target.end());
    this.on("data", write).resume();
    return target;
  }

  unpipe(target) {
    for (const one of target ? [target] : [...this.#pipes.keys()]) {
      this.off("data", this.#pipes.get(one));
      this.#pipes.delete(one);
    }
    return this.#pipes.size === 0 ? this.pause() : this;
  }

  async *[Symbol.asyncIterator]() {
    let wake;
    for (const name of ["readable", "end", "error", "close"]) this.on(name, () => wake?.());
    try {
      while (this.readable) {
        const chunk = this.read();
        if (chunk !== null) yield chunk;
        else await new Promise((resolve) => wake = resolve);
      }
      if (this.errored) throw this.errored;
      if (!this.readableEnded) throw prematureClose();
    } finally {
      this.destroy();
    }
  }

  toArray() {
    return Array.fromAsync(this);
  }

  async forEach(visit) {
    for await (const chunk of this) await visit(chunk);
  }

  map(convert) {
    return Readable.from((async function* (source) {
      for await (const chunk of source) yield convert(chunk);
    })(this));
  }

  filter(keep) {
    return Readable.from((async function* (source) {
      for await (const chunk of source) if (await keep(chunk)) yield chunk;
    })(this));
  }

  #add(given) {
    const chunk = this.#decoder && given instanceof Uint8Array ? this.#decoder.write(given) : given;
    const size = this.readableObjectMode ? 1 : chunk.length;
    if (size > 0) this.#chunks.push(chunk);
    this.readableLength += size;
  }

  #take(size = this.readableFlowing ? this.#chunks[0]?.length : this.readableLength) {
    if (this.#chunks.length === 0) return null;
    if (this.readableObjectMode || size === this.#chunks[0].length) {
      this.readableLength -= this.readableObjectMode ? 1 : size;
      return this.#chunks.shift();
    }
    if (size === 0 || (size > this.readableLength && !this.#hasAll)) return null;
    const all = this.#chunks.length === 1
      ? this.#chunks[0]
      : this.#decoder
      ? this.#chunks.join("")
      : Buffer.concat(this.#chunks);
    this.#chunks = size < all.length ? [all.slice(size)] : [];
    this.readableLength = Math.max(0, all.length - size);
    return all.slice(0, size);
  }

  #fill() {
    if (this.#isReading || this.#hasAll || this.destroyed) return;
    this.#isReading = true;
    this._read(this.readableHighWaterMark);
  }

  #schedule() {
    if (!this.#isScheduled) nextTick(() => this.#advance());
    this.#isScheduled = true;
  }

  #advance() {
    const isPulled = this.listenerCount("readable") > 0;
    while (!isPulled && this.readableFlowing && this.readable && this.read() !== null);
    this.#isScheduled = false;
    if (!this.readable || !(isPulled || this.readableFlowing)) return;
    if (isPulled && this.#hasNews) {
      this.#hasNews = false;
      this.emit("readable");
    }
    if (this.readableLength > 0) return;
    if (!this.#hasAll) return this.#fill();
    this.readableEnded = true;
    this.emit("end");
    closeIfDone(this);
  }
}

defineAbsent(Readable, "Readable", "fromWeb toWeb");
defineAbsent(Readable.prototype, "readable", "drop every find flatMap reduce some take unshift");

module.exports = { Readable };
