// Reads a spec, refuses what would be fetched, and finds the data that it names.
import { decodeTextFile } from "../../../../src/core/decode.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { isRecord } from "../../../../src/core/values.ts";
import type { Context } from "../../command/mod.ts";
import { Validator } from "./schema.ts";

/** The value of a `data` property. */
export interface DataSource {
  url?: string;
  values?: unknown;
  name?: string;
  format?: { type?: string; property?: string; delimiter?: string; parse?: unknown };
}

/** A valid spec. */
export interface Spec {
  root: Record<string, unknown>;
  /** The objects in `root` that name data. */
  sources: DataSource[];
  /** Every string in it, apart from data. A column that is not among them is not used. */
  words: string[];
}

const MAX_DEPTH = 40;
/** What parsed JSON takes for each character, in memory and in steps. */
const BYTES_PER_CHARACTER = 8;
const STEPS_PER_CHARACTER = 10;
/** These channels take their type from another. */
const SECONDARY_CHANNEL = /^(x|y|theta|radius|longitude|latitude)2$|^[xy]Error2?$/;

const validators = new WeakMap<Uint8Array, Validator>();

async function parse(ctx: Context, operand: string): Promise<unknown> {
  const isInline = operand.trimStart().startsWith("{");
  const text = isInline ? operand : decodeTextFile(await ctx.open(operand).readAll()).text;
  ctx.reserve(text.length * BYTES_PER_CHARACTER);
  if (ctx.spend(text.length * STEPS_PER_CHARACTER)) await ctx.pause();
  try {
    return JSON.parse(text);
  } catch (error) {
    throw ctx.error(`the spec is not JSON: ${messageOf(error)}`);
  }
}

/** Mends two things that models often write and Vega-Lite takes, but its schema does not. */
function tolerate(owner: Record<string, unknown>, key: string): void {
  if (SECONDARY_CHANNEL.test(key)) delete owner.type;
  const { field, range, timeUnit } = owner;
  if (!field || timeUnit || !Array.isArray(range) || typeof range[0] !== "string") return;
  if (range.length !== 2 || !/^(filter|test|not|\d+)$/.test(key)) return;
  owner.and = [{ field, gte: range[0] }, { field, lte: range[1] }];
  delete owner.field;
  delete owner.range;
}

/** Gives the spec in a file, on standard input or in the operand itself. */
export async function readSpec(ctx: Context, operand: string): Promise<Spec> {
  const root = await parse(ctx, operand);
  if (!isRecord(root)) throw ctx.error("the spec must be a JSON object");
  const spec: Spec = { root, sources: [], words: [] };

  function visit(value: unknown, key: string, depth: number): void {
    if (depth > MAX_DEPTH) throw ctx.error(`the spec is nested over ${MAX_DEPTH} levels deep`);
    if (key === "href" || (key === "mark" && (isRecord(value) ? value.type : value) === "image")) {
      const [what, way] = key === "href" ? ["a link", "href"] : ["an image", "the image mark"];
      throw ctx.error(`a chart cannot hold ${what}, since nothing is fetched. Leave ${way} out`);
    }
    if (typeof value === "string") spec.words.push(value);
    if (typeof value !== "object" || value === null || key === "datasets") return;
    if (key === "data" && isRecord(value)) return void spec.sources.push(value);
    if (isRecord(value)) tolerate(value, key);
    for (const [name, inner] of Object.entries(value)) visit(inner, name, depth + 1);
  }
  visit(root, "", 0);

  const schema = ctx.process.engines.data("chart", "schema");
  if (!validators.has(schema)) validators.set(schema, new Validator(schema));
  // The schema wants data at the top, even where each layer or view has its own.
  const fault = validators.get(schema)!.faultOf({ data: null, ...root }, ctx);
  if (fault) throw ctx.error(fault);
  if (spec.sources.length > 0) return spec;
  throw ctx.error('the spec has no data. Add "data": {"url": "FILE"}');
}
