// Open files as streams and as handles.
const { Buffer } = require("./buffer.js");
const { calls, optionsOf } = require("./fs_calls.js");
const { refuseOptions } = require("./host.js");
const { defer } = require("./loop.js");
const { Readable, Writable } = require("./stream.js");

function open(stream, path, options, defaultFlags) {
  refuseOptions("a file stream", options, "fs");
  const { fd, flags = defaultFlags, mode, autoClose = true } = options;
  Object.assign(stream, { path, fd: fd?.fd ?? fd });
  try {
    stream.fd ??= calls.open(path, flags, mode);
  } catch (error) {
    return stream.destroy(error);
  }
  defer(() => ["open", "ready"].forEach((event) => stream.emit(event, stream.fd)));
  stream._destroy = (error, callback) => {
    if (autoClose && stream.fd > 2) calls.close(stream.fd);
    callback(error);
  };
}

class ReadStream extends Readable {
  bytesRead = 0;
  #start;
  #length;

  constructor(path, given) {
    const options = optionsOf(given);
    super({ highWaterMark: 1 << 16, ...options });
    this.#start = options.start;
    this.#length = (options.end ?? Infinity) + 1 - (options.start ?? 0);
    open(this, path, options, "r");
  }

  _read(size) {
    defer(() => {
      if (this.destroyed) return;
      const chunk = Buffer.alloc(Math.min(size, this.#length - this.bytesRead));
      let count;
      try {
        count = calls.read(this.fd, chunk, 0, chunk.length, this.#start + this.bytesRead);
      } catch (error) {
        return this.destroy(error);
      }
      this.bytesRead += count;
      this.push(count > 0 ? chunk.subarray(0, count) : null);
    });
  }

  close(callback) {
    if (callback) this.once("close", callback);
    this.destroy();
  }
}

class WriteStream extends Writable {
  bytesWritten = 0;
  #start;

  constructor(path, given) {
    const options = optionsOf(given);
    super({ ...options, decodeStrings: false, defaultEncoding: options.encoding });
    this.#start = options.start;
    open(this, path, options, "w");
  }

  _write(chunk, encoding, callback) {
    const position = this.#start + this.bytesWritten;
    const rest = typeof chunk === "string" ? [position, encoding] : [0, chunk.length, position];
    try {
      this.bytesWritten += calls.write(this.fd, chunk, ...rest);
    } catch (error) {
      return callback(error);
    }
    callback();
  }

  close(callback) {
    if (callback) this.once("close", callback);
    this.end();
  }
}

/** What `fs.promises.open` gives. */
function createHandle(fd, promises) {
  const bound = (name) => (...args) => promises[name](fd, ...args);
  const createReadStream = (options) => new ReadStream("", { ...options, fd });
  return {
    fd,
    appendFile: bound("appendFile"),
    // One of its streams may have closed it already.
    close: () => promises.close(fd).catch(() => {}),
    createReadStream,
    createWriteStream: (options) => new WriteStream("", { ...options, fd }),
    read: async (buffer, ...rest) => ({ bytesRead: await bound("read")(buffer, ...rest), buffer }),
    readFile: bound("readFile"),
    readLines: (options) => require("./readline.js").createInterface(createReadStream(options)),
    stat: bound("fstat"),
    sync: bound("fsync"),
    truncate: bound("ftruncate"),
    async write(buffer, ...rest) {
      return { bytesWritten: await promises.write(fd, buffer, ...rest), buffer };
    },
    writeFile: bound("writeFile"),
  };
}

module.exports = { ReadStream, WriteStream, createHandle };
