// What readable and writable streams share.
const EventEmitter = require("./events.js");
const { coded, refuseOptions } = require("./host.js");
const { nextTick } = require("./loop.js");

class Stream extends EventEmitter {
  destroyed = false;
  closed = false;
  errored = null;

  constructor(options = {}) {
    super();
    refuseOptions("a stream", options, "construct", "writev");
    refuseOptions("a stream", this, "_construct");
    for (const name of ["read", "write", "final", "destroy", "transform", "flush"]) {
      if (typeof options[name] === "function") this[`_${name}`] = options[name];
    }
    const { signal } = options;
    signal?.addEventListener("abort", () => this.destroy(require("./abort.js").abortError(signal)));
  }

  _destroy(error, callback) {
    callback(error);
  }

  destroy(cause) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.errored = cause ?? null;
    this._destroy(this.errored, (error) =>
      nextTick(() => {
        this.closed = true;
        if (error) this.emit("error", error);
        this.emit("close");
      }));
    return this;
  }
}

/** Closes a stream once each side that it has is done. */
function closeIfDone(stream) {
  if (stream.readableEnded !== false && stream.writableFinished !== false) stream.destroy();
}

const prematureClose = () => coded(Error, "ERR_STREAM_PREMATURE_CLOSE", "Premature close");

module.exports = { Stream, closeIfDone, prematureClose };
