// Deep equality, strict and loose, as `assert` means it.
const types = require("./types.js");

const isObject = (value) => typeof value === "object" && value !== null;
const tagOf = (value) => Object.prototype.toString.call(value);

/** Whether each entry of one collection has an equal of its own in the other. */
function haveSameEntries(a, b, equal) {
  const isSettled = (other) => ([key, value]) =>
    other.has(key) && (other instanceof Set || equal(value, other.get(key)));
  const settledInA = isSettled(a);
  const unmatched = [...b.entries()].filter((entry) => !settledInA(entry));
  return a.size === b.size && [...a.entries()].every((entry) => {
    if (isSettled(b)(entry)) return true;
    const at = unmatched.findIndex((other) => equal(entry, other));
    return at >= 0 && unmatched.splice(at, 1);
  });
}

/** Compares what is not in an object's listed properties. */
function haveSameContent(a, b, equal) {
  if (Array.isArray(a)) return a.length === b.length;
  if (a instanceof Date || types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
  if (a instanceof RegExp || /^URL/.test(a.constructor?.name)) return String(a) === String(b);
  if (a instanceof Error) return a.name === b.name && a.message === b.message;
  if (a instanceof ArrayBuffer) return equal(new Uint8Array(a), new Uint8Array(b));
  return !(a instanceof Map || a instanceof Set) || haveSameEntries(a, b, equal);
}

function isDeepEqual(left, right, isStrict) {
  const comparing = new Map();
  const isListed = (value, key) => Object.prototype.propertyIsEnumerable.call(value, key);
  const keysOf = (value) =>
    isStrict ? Reflect.ownKeys(value).filter((key) => isListed(value, key)) : Object.keys(value);

  function equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return !isStrict && !isObject(a) && !isObject(b) && a == b;
    if (isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
    if (comparing.get(a) === b) return true;
    comparing.set(a, b);
    const keys = keysOf(a);
    const result = tagOf(a) === tagOf(b) && keys.length === keysOf(b).length &&
      haveSameContent(a, b, equal) &&
      keys.every((key) => isListed(b, key) && equal(a[key], b[key]));
    comparing.delete(a);
    return result;
  }
  return equal(left, right);
}

module.exports = { isDeepEqual };
