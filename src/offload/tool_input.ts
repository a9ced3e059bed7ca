// The input of a tool that is called from the shell, where no AI SDK checks it.
import { z } from "zod";
import { messageOf } from "../core/errors.ts";
import {
  type JsonSchema,
  type SchemaIssue,
  validateWith,
  type Validation,
} from "../core/schema.ts";
import type { AnyTool } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";

/** The schema that a model would be shown for the tool. */
export async function inputSchemaOf({ inputSchema }: AnyTool): Promise<JsonSchema> {
  // Only the AI SDK can convert every kind of schema that it accepts, Zod 3's included.
  const { jsonSchema } = isRecord(inputSchema) && "jsonSchema" in inputSchema
    ? inputSchema
    : (await import("ai")).asSchema(inputSchema as never);
  const { $schema: _, ...schema } = await jsonSchema as JsonSchema;
  return schema;
}

function parseExactly(text: string): unknown {
  return JSON.parse(text, (_key, value, context?: { source?: string }) => {
    if (/^-?\d+$/.test(context?.source ?? "") && !Number.isSafeInteger(value)) {
      throw new RangeError(`${context?.source} would be rounded; pass it as a string`);
    }
    return value;
  });
}

/** Whether Zod cannot express a keyword, or would refuse values that it allows. */
function isBeyondZod(keyword: string, value: unknown): boolean {
  // Zod compiles a pattern without the `u` flag, and compares constants by identity.
  if (keyword === "pattern") return /\\[pPu]\{/.test(String(value));
  if (keyword === "enum" || keyword === "const") {
    return (keyword === "enum" ? [value].flat() : [value]).some((item) => Object(item) === item);
  }
  return /^(?:format|if|then|else|not|dependent\w+|unevaluated\w+)$/.test(keyword);
}

const HOLDS_NAMES = /^(?:properties|\$defs|definitions)$/;

/** Leaves out the keywords that are beyond Zod. They only ever narrow a schema. */
function loosen(schema: unknown, holdsNames = false): unknown {
  if (Array.isArray(schema)) return schema.map((item) => loosen(item));
  if (!isRecord(schema)) return schema;
  const loose = Object.fromEntries(
    Object.entries(schema)
      .filter(([key, value]) => holdsNames || !isBeyondZod(key, value))
      .map(([key, value]) => [key, loosen(value, !holdsNames && HOLDS_NAMES.test(key))]),
  );
  // Servers that are made from an OpenAPI document keep its way of allowing null.
  const allowsNull = !holdsNames && schema.nullable === true;
  return allowsNull ? { anyOf: [loose, { type: "null" }] } : loose;
}

/** An MCP tool has a JSON Schema but no validator. */
async function validateAsJson(tool: AnyTool, value: unknown): Promise<Validation<unknown>> {
  const described = await inputSchemaOf(tool);
  let schema: z.ZodType;
  try {
    schema = z.fromJSONSchema(loosen(described) as JsonSchema);
  } catch {
    // A reference to another document, say. The rest of the check is then the server's.
    const { required = [] } = described as { required?: string[] };
    schema = z.looseObject(Object.fromEntries(required.map((key) => [key, z.json()])));
  }
  const { error } = schema.safeParse(value);
  return error ? { issues: error.issues } : { value };
}

function describeIssue({ message, path = [] }: SchemaIssue): string {
  const keys = path.map((step) => String(typeof step === "object" ? step.key : step));
  return keys.length > 0 ? `${keys.join(".")}: ${message}` : message;
}

/** The paths of the keys that `value` has and its parsed form lacks. */
function droppedKeys(value: unknown, parsed: unknown, path: string[] = []): string[] {
  if (Object(value) !== value || Object(parsed) !== parsed) return [];
  return Object.entries(value as object).flatMap(([key, item]) =>
    key in (parsed as object)
      ? droppedKeys(item, (parsed as Record<string, unknown>)[key], [...path, key])
      : [[...path, key].join(".")]
  );
}

/** Zod drops a key that it does not know, so a misspelt `page` would fetch one page many times. */
async function unknownKeys(tool: AnyTool, value: unknown, parsed: unknown): Promise<SchemaIssue[]> {
  const dropped = new Set(droppedKeys(value, parsed));
  if (dropped.size === 0) return [];
  // A transform drops keys too, but the schema lists those.
  const { issues = [] } = await validateAsJson(tool, value);
  return issues.filter(({ path = [], keys = [] }: SchemaIssue & { keys?: string[] }) =>
    keys.some((key) => dropped.has([...path, key].join(".")))
  );
}

/** Parses and validates a tool's input. Throws what is wrong with it. */
export async function parseInput(tool: AnyTool, text: string): Promise<unknown> {
  let value: unknown;
  try {
    value = parseExactly(text);
  } catch (error) {
    throw new Error(`the input is not usable JSON: ${messageOf(error)}`);
  }
  const result = await validateWith(tool.inputSchema, value) ?? await validateAsJson(tool, value);
  const issues = result.issues ?? await unknownKeys(tool, value, result.value);
  if (!result.issues && issues.length === 0) return result.value;
  throw new Error(`invalid input: ${issues.slice(0, 10).map(describeIssue).join("; ")}`);
}
