// Checks a spec against Vega-Lite's JSON Schema, since Vega-Lite ignores what it does not know.
// Nearly every rule in it is a choice of several, for which a general validator reports dozens of
// errors and compiles JavaScript. This one finds the choice that was meant, and names one fault.
import { toBytes, toText } from "../../../../src/core/bytes.ts";
import { clip } from "../../../../src/core/excerpt.ts";
import { isRecord } from "../../../../src/core/values.ts";
import type { Meter } from "../../../../src/formats/mod.ts";
import { listed } from "../../../../src/formats/table/wording.ts";
import { closest } from "./closest.ts";

/** The keywords that Vega-Lite's schema uses. */
interface Schema {
  $ref?: string;
  anyOf?: Schema[];
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  minItems?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  definitions?: Record<string, Schema>;
}

const STEPS_PER_CHECK = 40;
const ANYTHING: Schema = {};
const TYPE_NAMES: Record<string, string> = {
  array: "an array",
  boolean: "true or false",
  null: "null",
  number: "a number",
  object: "an object",
  string: "a string",
};

/** The schema without its prose, which is five sixths of it. */
export function abridge(schema: Uint8Array): Uint8Array {
  const isProse = (key: string, value: unknown): boolean =>
    key === "description" && typeof value === "string";
  return toBytes(
    JSON.stringify(
      JSON.parse(toText(schema)),
      (key, value) => isProse(key, value) ? undefined : value,
    ),
  );
}

function typeOf(value: unknown): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

function hasType(value: unknown, { type }: Schema): boolean {
  return type === undefined || [type].flat().includes(typeOf(value));
}

function choicesOf(schema: Schema): unknown[] | undefined {
  return "const" in schema ? [schema.const] : schema.enum;
}

function propertyOf({ properties = {}, additionalProperties }: Schema, key: string): Schema[] {
  if (Object.hasOwn(properties, key)) return [properties[key]];
  return additionalProperties === false ? [] : [additionalProperties ?? ANYTHING];
}

function missingFrom(value: object, { required = [] }: Schema): string[] {
  return required.filter((key) => !Object.hasOwn(value, key));
}

function describe(schema: Schema): string[] {
  const { type = [], minimum, maximum, minItems, maxItems } = schema;
  const [least, most] = [minimum ?? minItems, maximum ?? maxItems];
  const bounds = (least === undefined ? "" : ` from ${least}`) + (most ? ` up to ${most}` : "");
  return choicesOf(schema)?.map((choice) => JSON.stringify(choice)) ??
    [type].flat().map((name) =>
      TYPE_NAMES[name] + bounds + (bounds && name === "array" ? " items" : "")
    );
}

/** Vega-Lite's schema. */
export class Validator {
  readonly #root: Schema;
  readonly #alternatives = new WeakMap<Schema, Schema[]>();

  constructor(schema: Uint8Array) {
    this.#root = JSON.parse(toText(schema));
  }

  /** What is wrong with a spec, if anything. */
  faultOf(spec: unknown, meter: Meter): string | undefined {
    return this.#accepts(spec, [this.#root], meter)
      ? undefined
      : this.#explain(spec, [this.#root], "", meter);
  }

  #expand(schemas: readonly Schema[]): Schema[] {
    const all = schemas.flatMap((schema) => {
      if (!this.#alternatives.has(schema)) {
        const name = schema.$ref && decodeURIComponent(schema.$ref.split("/").at(-1)!);
        const inner = name ? [this.#root.definitions![name]] : schema.anyOf;
        this.#alternatives.set(schema, inner ? this.#expand(inner) : [schema]);
      }
      return this.#alternatives.get(schema)!;
    });
    return [...new Set(all)];
  }

  #accepts(value: unknown, schemas: readonly Schema[], meter: Meter): boolean {
    if (schemas.includes(ANYTHING)) return true;
    return this.#expand(schemas).some((schema) => {
      meter.spend(STEPS_PER_CHECK);
      if (!hasType(value, schema) || choicesOf(schema)?.includes(value) === false) return false;
      if (typeof value === "number") return !(value < schema.minimum! || value > schema.maximum!);
      if (Array.isArray(value)) {
        return !(value.length < schema.minItems! || value.length > schema.maxItems!) &&
          value.every((item) => this.#accepts(item, [schema.items ?? ANYTHING], meter));
      }
      if (!isRecord(value)) return true;
      const keys = Object.keys(value);
      return missingFrom(value, schema).length === 0 &&
        keys.every((key) => propertyOf(schema, key).length > 0) &&
        keys.every((key) => this.#accepts(value[key], propertyOf(schema, key), meter));
    });
  }

  /** Says why no schema accepts a value. */
  #explain(value: unknown, schemas: readonly Schema[], path: string, meter: Meter): string {
    const all = this.#expand(schemas);
    const typed = all.filter((schema) => hasType(value, schema));
    if (isRecord(value) && typed.length > 0) return this.#explainObject(value, typed, path, meter);
    if (Array.isArray(value) && typed.length > 0) {
      const items = typed.map((schema) => schema.items ?? ANYTHING);
      const index = value.findIndex((item) => !this.#accepts(item, items, meter));
      if (index >= 0) return this.#explain(value[index], items, `${path}[${index}]`, meter);
    }
    const given = clip(JSON.stringify(value), 60);
    const allowed = [...new Set(all.flatMap(describe))];
    const meant = closest(given, allowed);
    return `${path || "the spec"} cannot be ${given}. Use ${
      meant ?? (allowed.length > 1 ? "one of: " : "") + listed(allowed, 40)
    }`;
  }

  #explainObject(
    value: Record<string, unknown>,
    schemas: readonly Schema[],
    path: string,
    meter: Meter,
  ): string {
    const keys = Object.keys(value);
    const pathTo = (key: string): string => path ? `${path}.${key}` : key;
    const rulesFor = (key: string, among: readonly Schema[]): Schema[] =>
      among.flatMap((schema) => propertyOf(schema, key));
    const isRefused = (key: string, among: readonly Schema[]): boolean =>
      !this.#accepts(value[key], rulesFor(key, among), meter);
    const plainKeys = keys.filter((key) => typeof value[key] !== "object");
    const distances = schemas.map((schema) =>
      missingFrom(value, schema).length +
      keys.filter((key) => propertyOf(schema, key).length === 0).length +
      plainKeys.filter((key) => isRefused(key, [schema])).length / 2
    );
    const nearest = schemas.filter((_, i) => distances[i] === Math.min(...distances));

    const stray = keys.find((key) => rulesFor(key, schemas).length === 0) ??
      keys.find((key) => rulesFor(key, nearest).length === 0);
    if (stray !== undefined) {
      return `${pathTo(stray)} is not a property here. ${this.#wayRound(stray, nearest, pathTo)}`;
    }
    for (const among of [schemas, nearest, nearest.slice(0, 1)]) {
      const key = keys.find((key) => isRefused(key, among));
      if (key === undefined) continue;
      const rules = rulesFor(key, among);
      if (rules.length > 0) return this.#explain(value[key], rules, pathTo(key), meter);
      const other = keys.find((one) =>
        isRefused(one, nearest.filter((s) => propertyOf(s, key)[0]))
      );
      return `${
        pathTo(key)
      } does not go with "${other}". Leave one out, or give each its own object`;
    }
    const wanted = new Set(nearest.map((schema) => `"${missingFrom(value, schema)[0]}"`));
    return `${path || "the spec"} needs ${[...wanted].join(" or ")}`;
  }

  /** Where a property belongs, or what it may have been meant for. */
  #wayRound(stray: string, schemas: readonly Schema[], pathTo: (key: string) => string): string {
    const entries = schemas.flatMap(({ properties = {} }) => Object.entries(properties));
    const names = [...new Set(entries.map(([name]) => name))];
    const homes = entries
      .filter(([, rule]) =>
        this.#expand([rule]).some((s) => Object.hasOwn(s.properties ?? {}, stray))
      )
      .map(([name]) => pathTo(name));
    const meant = closest(stray, names);
    if (homes.length > 0) return `Put it in ${[...new Set(homes)].join(" or ")}`;
    const alike = names.filter((name) => name.startsWith(stray.slice(0, 5)));
    return meant
      ? `Write "${meant}"`
      : `It takes: ${listed([...new Set([...alike, ...names])], 30)}`;
  }
}
