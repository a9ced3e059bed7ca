import { createHash } from "node:crypto";

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

/** Throws at whatever JSON would change or drop, such as a Map, a Date or NaN. */
function exactJson(value: unknown, sortsKeys: boolean): string | undefined {
  function replace(this: Record<string, unknown>, key: string): unknown {
    // The replacer's own second argument has already been through `toJSON`.
    const member = this[key];
    if (isPlainObject(member)) {
      if (!sortsKeys) return member;
      // JSON skips a symbol or a hidden member, which may be all that tells two users apart.
      if (Reflect.ownKeys(member).length > Object.keys(member).length) throw new TypeError(key);
      return Object.fromEntries(Object.keys(member).sort().map((name) => [name, member[name]]));
    }
    const isAbsent = member === undefined && !Array.isArray(this);
    const isScalar = member === null || ["string", "boolean"].includes(typeof member);
    if (isAbsent || isScalar || Number.isFinite(member) || Array.isArray(member)) return member;
    throw new TypeError("Not JSON");
  }
  try {
    return JSON.stringify(value, replace);
  } catch {
    return undefined;
  }
}

/** A copy of a value that any store gives back unchanged. Undefined when there is none. */
export function storableCopy(value: unknown): unknown {
  const json = exactJson(value, false);
  return json === undefined ? undefined : JSON.parse(json);
}

/**
 * The same key for equal values, in any order of their members. Undefined unless they are JSON.
 * It is a hash, because a store's keys get logged and listed, and a context holds secrets.
 */
export function cacheKey(name: string, values: readonly unknown[]): string | undefined {
  const json = exactJson(values.map((value) => value ?? null), true);
  return json && `${name}:${createHash("sha256").update(json).digest("hex")}`;
}
