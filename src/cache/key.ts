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

/** The same key for equal inputs, in any order of their members. Undefined unless it is JSON. */
export function cacheKey(name: string, scope: string, input: unknown): string | undefined {
  const json = exactJson([scope, input ?? null], true);
  return json && `${name}:${createHash("sha256").update(json).digest("hex")}`;
}
