// `util.types`.

const hasTag = (tag) => (value) => Object.prototype.toString.call(value) === `[object ${tag}]`;
const isA = (type) => (value) => value instanceof type;
const CLASSES = {
  ArrayBuffer,
  BigInt64Array,
  BigUint64Array,
  DataView,
  Date,
  Float32Array,
  Float64Array,
  Int16Array,
  Int32Array,
  Int8Array,
  Map,
  Promise,
  RegExp,
  Set,
  SharedArrayBuffer,
  Uint16Array,
  Uint32Array,
  Uint8Array,
  Uint8ClampedArray,
  WeakMap,
  WeakSet,
};

module.exports = {
  ...Object.fromEntries(Object.entries(CLASSES).map(([name, type]) => [`is${name}`, isA(type)])),
  isAnyArrayBuffer: (value) => value instanceof ArrayBuffer || value instanceof SharedArrayBuffer,
  isArgumentsObject: hasTag("Arguments"),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: hasTag("AsyncFunction"),
  isBoxedPrimitive: (value) =>
    [Number, String, Boolean, BigInt, Symbol].some((type) => value instanceof type),
  isGeneratorFunction: hasTag("GeneratorFunction"),
  isGeneratorObject: hasTag("Generator"),
  isMapIterator: hasTag("Map Iterator"),
  isNativeError: Error.isError,
  isSetIterator: hasTag("Set Iterator"),
  isTypedArray: isA(Object.getPrototypeOf(Uint8Array)),
};
