// `fs`: each call in its synchronous, callback and promise style.
const { calls, pathOf } = require("./fs_calls.js");
const { defineLazy, host, wrongType } = require("./host.js");
const { defer } = require("./loop.js");

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1, COPYFILE_EXCL: 1 };

function existsSync(path) {
  try {
    return host("kind", pathOf(path)) !== undefined;
  } catch {
    return false;
  }
}

/** Makes the call now, and reports it in a later task. */
function perform(call, args, succeed, fail) {
  try {
    args.at(-1)?.signal?.throwIfAborted();
    const result = call(...args);
    defer(() => succeed(result));
  } catch (error) {
    defer(() => fail(error));
  }
}

const fs = {
  constants,
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  existsSync,
  exists: (path, callback) => defer(() => callback(existsSync(path))),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
};
const promises = { constants };

for (const [name, call] of Object.entries(calls)) {
  fs[`${name}Sync`] = call;
  fs[name] = (...args) => {
    const callback = name === "close" && args.length === 1 ? () => {} : args.pop();
    if (typeof callback !== "function") throw wrongType("cb", "of type function", callback);
    const data = name === "read" || name === "write" ? [args[1]] : [];
    perform(call, args, (result) => callback(null, result, ...data), callback);
  };
  promises[name] = (...args) => new Promise((...settle) => perform(call, args, ...settle));
}

for (const realpath of [fs.realpath, fs.realpathSync]) realpath.native = realpath;

const { open, writeFile } = promises;
Object.assign(promises, {
  open: async (...args) => require("./fs_streams.js").createHandle(await open(...args), promises),
  async writeFile(file, data, options) {
    const isIterable = typeof data === "object" && !ArrayBuffer.isView(data) &&
      (data?.[Symbol.iterator] || data?.[Symbol.asyncIterator]);
    const whole = isIterable ? await require("./stream.js").consumers.buffer(data) : data;
    return writeFile(file, whole, options);
  },
});
fs.promises = promises;
for (const name of ["Dirent", "Stats"]) {
  defineLazy(fs, name, () => require("./fs_types.js")[name], true);
}
for (const name of ["ReadStream", "WriteStream"]) {
  defineLazy(fs, name, () => require("./fs_streams.js")[name]);
}

module.exports = fs;
