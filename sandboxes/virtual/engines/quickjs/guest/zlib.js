// Compression, from the host. A stream collects all of its input first.
const { Buffer, toBuffer } = require("./buffer.js");
const { host, pack, refuseOptions } = require("./host.js");
const { defer } = require("./loop.js");

const ABSENT_OPTIONS = ["dictionary", "finishFlush", "info", "memLevel", "strategy", "windowBits"];

const zlib = {
  constants: { Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9 },
};

for (const name of ["gzip", "gunzip", "deflate", "inflate", "deflateRaw", "inflateRaw", "unzip"]) {
  const convert = (data, options) => {
    refuseOptions(`zlib.${name}`, options, ...ABSENT_OPTIONS);
    const bytes = data instanceof ArrayBuffer ? data : toBuffer(data);
    return Buffer.from(host("zlib", name, pack(bytes), options?.level));
  };
  zlib[`${name}Sync`] = convert;
  zlib[name] = (...args) => {
    const callback = args.pop();
    Promise.try(convert, ...args).then(
      (result) => defer(() => callback(null, result)),
      (error) => defer(() => callback(error)),
    );
  };
  zlib[`create${name[0].toUpperCase()}${name.slice(1)}`] = (options) => {
    const chunks = [];
    return new (require("./stream.js").Transform)({
      transform(chunk, _encoding, callback) {
        chunks.push(chunk);
        callback();
      },
      flush: (callback) => zlib[name](Buffer.concat(chunks), options, callback),
    });
  };
}

module.exports = zlib;
