// JSON's values as jq has them: keys keep their order, and numbers their digits.

/** A number, in a spelling that is valid JSON. */
export class Literal {
  constructor(readonly text: string) {}

  /** The same for `1e3` and jq's `1E+3`, but not for `1.10` and `1.1`. */
  get key(): string {
    const [, sign, whole, fraction = "", power = 0] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(
      this.text,
    )!;
    return `${sign}${(whole + fraction).replace(/^0+(?=.)/, "")}e${
      Number(power) - fraction.length
    }`;
  }
}

export type Collection = Value[] | Map<string, Value>;
export type Value = null | boolean | string | Literal | Value[] | Map<string, Value>;

export function isCollection(value: Value | undefined): value is Collection {
  return Array.isArray(value) || value instanceof Map;
}

export function sizeOf(value: Collection): number {
  return Array.isArray(value) ? value.length : value.size;
}

/** On one line or, with an `indent`, as jq prints it. */
export function toJson(value: Value, indent = 0, margin = "\n"): string {
  if (value instanceof Literal) return value.text;
  if (!isCollection(value)) return JSON.stringify(value);
  const [before, after] = indent > 0 && sizeOf(value) > 0
    ? [margin + " ".repeat(indent), margin]
    : ["", ""];
  const colon = indent > 0 ? ": " : ":";
  const parts = Array.isArray(value)
    ? value.map((item) => toJson(item, indent, before))
    : [...value].map(([key, inner]) => JSON.stringify(key) + colon + toJson(inner, indent, before));
  const body = before + parts.join(`,${before}`) + after;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** Whether two values are equal, in whatever order their keys are. */
export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (a instanceof Literal) return b instanceof Literal && (a.text === b.text || a.key === b.key);
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSame(item, b[i]));
  }
  return a instanceof Map && b instanceof Map && a.size === b.size &&
    [...a].every(([key, inner]) => isSame(inner, b.get(key)));
}

/** Gives equal values one number, so that an equal one is found without a search. */
export class Identities {
  readonly #byText = new Map<string, number>();
  readonly #byCollection = new WeakMap<Collection, number>();

  of(value: Value): number {
    if (!isCollection(value)) {
      return this.#number(value instanceof Literal ? value.key : toJson(value));
    }
    if (!this.#byCollection.has(value)) {
      const parts = Array.isArray(value)
        ? value.map((item) => this.of(item))
        : [...value].map(([key, inner]) => `${this.of(key)}:${this.of(inner)}`);
      this.#byCollection.set(value, this.#number(`${Array.isArray(value) ? "[" : "{"}${parts}`));
    }
    return this.#byCollection.get(value)!;
  }

  #number(text: string): number {
    if (!this.#byText.has(text)) this.#byText.set(text, this.#byText.size);
    return this.#byText.get(text)!;
  }
}
