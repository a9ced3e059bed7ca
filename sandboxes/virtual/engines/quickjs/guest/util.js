const { formatWithOptions } = require("./format.js");
const { defineLazy } = require("./host.js");
const { inspect } = require("./inspect.js");
const { nextTick } = require("./loop.js");

function promisify(original) {
  if (typeof original !== "function") throw new TypeError("promisify needs a function");
  return original[promisify.custom] ?? function (...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, (error, value) => error ? reject(error) : resolve(value));
    });
  };
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

function callbackify(original) {
  return function (...args) {
    const callback = args.pop();
    original.apply(this, args).then(
      (value) => nextTick(callback, null, value),
      (error) => nextTick(callback, error),
    );
  };
}

const util = {
  callbackify,
  debuglog: () => () => {},
  deprecate: (original) => original,
  format: (...args) => formatWithOptions({}, ...args),
  formatWithOptions,
  inherits(type, parent) {
    type.super_ = parent;
    Object.setPrototypeOf(type.prototype, parent.prototype);
  },
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual: (a, b) => require("./equality.js").isDeepEqual(a, b, true),
  parseArgs: (config) => require("./parse_args.js").parseArgs(config),
  promisify,
  stripVTControlCharacters: require("./layout.js").stripColours,
  types: require("./types.js"),
};
for (const name of ["TextDecoder", "TextEncoder"]) {
  defineLazy(util, name, () => require("./encoding.js")[name], true);
}

module.exports = util;
