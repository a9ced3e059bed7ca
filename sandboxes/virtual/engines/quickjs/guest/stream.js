const { Buffer, toBuffer } = require("./buffer.js");
const { coded } = require("./host.js");
const { nextTick } = require("./loop.js");
const { prematureClose, Stream } = require("./stream_base.js");
const { Readable } = require("./stream_readable.js");
const { withWriting } = require("./stream_writable.js");

const Writable = withWriting(Stream);

class Duplex extends withWriting(Readable) {}

Object.defineProperty(Writable, Symbol.hasInstance, {
  value(stream) {
    return Object.prototype.isPrototypeOf.call(this.prototype, stream) ||
      (this === Writable && stream instanceof Duplex);
  },
});

class Transform extends Duplex {
  #resume;

  constructor(options) {
    super(options);
    // A script's own `final` comes before the flush, not in its place.
    const final = this._final;
    this._final = (done) => final.call(this, (error) => error ? done(error) : this.#flush(done));
  }

  _transform() {
    throw coded(Error, "ERR_METHOD_NOT_IMPLEMENTED", "The _transform() method is not implemented");
  }

  _flush(callback) {
    callback();
  }

  _read() {
    const resume = this.#resume;
    this.#resume = undefined;
    resume?.();
  }

  _write(chunk, encoding, callback) {
    this._transform(chunk, encoding, (error, result) => {
      if (result !== undefined && result !== null) this.push(result);
      if (error || this.readableLength < this.readableHighWaterMark) callback(error);
      else this.#resume = callback;
    });
  }

  #flush(callback) {
    this._flush((error, result) => {
      if (result !== undefined && result !== null) this.push(result);
      if (!error) this.push(null);
      callback(error);
    });
  }
}

class PassThrough extends Transform {
  _transform(chunk, _encoding, callback) {
    callback(null, chunk);
  }
}

function whenFinished(stream, { readable = Boolean(stream.read), writable = true } = {}) {
  return new Promise((resolve, reject) => {
    const check = () => {
      const isReading = readable && stream.readableEnded === false;
      if (stream.errored) reject(stream.errored);
      else if (!isReading && !(writable && stream.writableFinished === false)) resolve();
      else if (stream.closed) reject(prematureClose());
    };
    for (const name of ["end", "finish", "error", "close"]) stream.on(name, check);
    nextTick(check);
  });
}

async function pump(source, target, ends) {
  const finished = whenFinished(target, { readable: false });
  const failed = new Promise((_, reject) => finished.catch(reject));
  failed.catch(() => {});
  for await (const chunk of source) {
    if (target.write(chunk) !== false) continue;
    await Promise.race([new Promise((resolve) => target.once("drain", resolve)), failed]);
  }
  if (!ends || !(target instanceof Stream)) return;
  target.end();
  await finished;
}

async function runPipeline(...given) {
  const stages = Array.isArray(given[0]) && given.length === 1 ? given[0] : given;
  const last = stages.at(-1);
  const { end = true, signal } = typeof last === "object" && !last.write ? stages.pop() : {};
  const pumps = [];
  let source = typeof stages[0] === "function" ? stages[0]({ signal }) : stages[0];
  stages.slice(1).forEach((stage, i) => {
    const isCall = typeof stage === "function";
    if (!isCall) pumps.push(pump(source, stage, end || i < stages.length - 2));
    source = isCall ? stage(source, { signal }) : stage;
  });
  const aborted = new Promise((_, reject) => {
    signal?.addEventListener("abort", () => reject(require("./abort.js").abortError(signal)));
  });
  try {
    const result = source instanceof Promise ? source : undefined;
    return (await Promise.race([Promise.all([result, ...pumps]), aborted]))[0];
  } catch (error) {
    for (const stage of stages) stage.destroy?.();
    throw error;
  }
}

function callBack(promise, callback) {
  if (typeof callback !== "function") throw new TypeError("The last argument must be a callback");
  promise.then(
    (value) => nextTick(callback, undefined, value),
    (error) => nextTick(callback, error),
  );
}

function pipeline(...stages) {
  const callback = stages.pop();
  callBack(runPipeline(...stages), callback);
  return stages.flat().at(-1);
}

function finished(stream, ...rest) {
  const callback = rest.pop();
  callBack(whenFinished(stream, ...rest), callback);
}

const consumers = {
  buffer: async (source) => Buffer.concat(await Array.fromAsync(source, (data) => toBuffer(data))),
  arrayBuffer: async (source) => (await consumers.buffer(source)).buffer,
  text: async (source) => new TextDecoder().decode(await consumers.buffer(source)),
  json: async (source) => JSON.parse(await consumers.text(source)),
};

module.exports = Object.assign(Stream, {
  Stream,
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  pipeline,
  finished,
  consumers,
  promises: { pipeline: runPipeline, finished: whenFinished },
});
