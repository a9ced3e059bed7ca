const { toBuffer } = require("./buffer.js");
const { coded } = require("./host.js");
const { nextTick } = require("./loop.js");
const { closeIfDone } = require("./stream_base.js");

/** Adds the writing side to a class, since a duplex stream has to inherit both sides. */
const withWriting = (Base) =>
  class Writable extends Base {
    writableEnded = false;
    writableFinished = false;
    writableLength = 0;
    writableNeedDrain = false;
    #queue = [];
    #next = 0;
    #options;
    #isWriting = false;
    #isLooping = false;

    constructor(options = {}) {
      super(options);
      this.#options = { decodeStrings: true, ...options };
      this.writableObjectMode = Boolean(options.objectMode || options.writableObjectMode);
      this.writableHighWaterMark = options.highWaterMark ??
        (this.writableObjectMode ? 16 : 1 << 16);
    }

    get writable() {
      return !this.writableEnded && !this.destroyed;
    }

    _write() {
      throw coded(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The _write() method is not implemented");
    }

    _final(callback) {
      callback();
    }

    write(chunk, encoding, callback) {
      if (typeof encoding === "function") [encoding, callback] = [undefined, encoding];
      encoding ??= this.#options.defaultEncoding ?? "utf8";
      if (!this.writableObjectMode && (typeof chunk !== "string" || this.#options.decodeStrings)) {
        [chunk, encoding] = [toBuffer(chunk, encoding), "buffer"];
      }
      if (!this.writable) {
        const error = coded(Error, "ERR_STREAM_WRITE_AFTER_END", "write after end");
        if (callback) nextTick(callback, error);
        this.destroy(error);
        return false;
      }
      const size = this.writableObjectMode ? 1 : chunk.length;
      this.writableLength += size;
      this.#enqueue((done) =>
        this._write(chunk, encoding, (error) => {
          this.writableLength -= size;
          if (callback) nextTick(callback, error);
          done(error);
        })
      );
      if (this.writableLength < this.writableHighWaterMark) return true;
      this.writableNeedDrain = true;
      return false;
    }

    end(...args) {
      if (typeof args.at(-1) === "function") this.once("finish", args.pop());
      if (args[0] !== undefined && args[0] !== null) this.write(...args);
      if (!this.writable) return this;
      this.writableEnded = true;
      const finish = () => {
        this.writableFinished = true;
        this.emit("finish");
        closeIfDone(this);
      };
      this.#enqueue((done) =>
        nextTick(() => this._final((error) => error ? done(error) : nextTick(finish)))
      );
      return this;
    }

    // Corking only batches writes, which changes nothing in memory.
    cork() {}
    uncork() {}

    #enqueue(job) {
      this.#queue.push(job);
      this.#work();
    }

    #work() {
      if (this.#isLooping) return;
      this.#isLooping = true;
      while (!this.#isWriting && !this.destroyed && this.#next < this.#queue.length) {
        this.#isWriting = true;
        this.#queue[this.#next++]((error) => {
          this.#isWriting = false;
          if (error) this.destroy(error);
          else this.#work();
        });
      }
      this.#isLooping = false;
      if (this.#next < this.#queue.length) return;
      this.#queue.length = this.#next = 0;
      if (this.writableNeedDrain && !this.#isWriting) {
        this.writableNeedDrain = false;
        nextTick(() => this.emit("drain"));
      }
    }
  };

module.exports = { withWriting };
