/** Whether a value is an object with named members, as opposed to null or an array. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whether `for await` can read a value piece by piece. */
export function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return isRecord(value) && Symbol.asyncIterator in value;
}

/** Throws unless an option is absent or a number of at least `least`. Infinity counts. */
export function checkNumber(name: string, value: unknown, least = 1): void {
  if (value === undefined || (typeof value === "number" && value >= least)) return;
  const given = typeof value === "string" ? JSON.stringify(value) : String(value);
  throw new RangeError(`${name} must be a number of at least ${least}, not ${given}`);
}

/** Throws when `options` has a key outside `known`, so that a misspelt option is never ignored. */
export function checkOptionNames(owner: string, options: object, known: readonly string[]): void {
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new TypeError(`${owner} has no option "${unknown}". Use one of: ${known.join(", ")}`);
}

/** Throws unless each option is absent or a function. */
export function checkFunctions(options: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === null || typeof value === "function") continue;
    throw new TypeError(`${name} must be a function, not of type ${typeof value}`);
  }
}
