const { defineHidden, refuseOptions } = require("./host.js");
const types = require("./types.js");

const ERRORS = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** A copy of what holds no other values, or else undefined. */
function cloneLeaf(value, seen) {
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (types.isBoxedPrimitive(value)) return Object(value.valueOf());
  if (!ArrayBuffer.isView(value)) return undefined;
  const View = globalThis[value[Symbol.toStringTag]];
  return new View(clone(value.buffer, seen), value.byteOffset, value.length ?? value.byteLength);
}

function clone(value, seen) {
  if (Object(value) !== value && typeof value !== "symbol") return value;
  if (seen.has(value)) return seen.get(value);
  const isOpaque = [Promise, WeakMap, WeakSet, Iterator].some((type) => value instanceof type);
  if (typeof value !== "object" || isOpaque) {
    throw new DOMException(`${String(value)} could not be cloned.`, "DataCloneError");
  }
  const start = (copy) => seen.set(value, copy).get(value);
  const leaf = cloneLeaf(value, seen);
  if (leaf) return start(leaf);
  if (value instanceof Error) {
    const copy = start(new (ERRORS[value.name] ?? Error)(value.message));
    if ("cause" in value) defineHidden(copy, { cause: clone(value.cause, seen) });
    return defineHidden(copy, { stack: value.stack });
  }
  if (value instanceof Map) {
    const copy = start(new Map());
    for (const [key, item] of value) copy.set(clone(key, seen), clone(item, seen));
    return copy;
  }
  if (value instanceof Set) {
    const copy = start(new Set());
    for (const item of value) copy.add(clone(item, seen));
    return copy;
  }
  const copy = start(Array.isArray(value) ? Array(value.length) : {});
  for (const key of Object.keys(value)) {
    const field = { writable: true, enumerable: true, configurable: true };
    Object.defineProperty(copy, key, { ...field, value: clone(value[key], seen) });
  }
  return copy;
}

function structuredClone(value, options) {
  refuseOptions("structuredClone", options, "transfer");
  return clone(value, new Map());
}

module.exports = { structuredClone };
