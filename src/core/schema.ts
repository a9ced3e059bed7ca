// Schemas in the Standard Schema form, which AI SDK 6 and 7 both accept without a brand of theirs.
import { z } from "zod";
import { messageOf } from "./errors.ts";
import { isRecord } from "./values.ts";
import { unwatched } from "./watch_schema.ts";

/** A JSON Schema document. */
export type JsonSchema = Record<string, unknown>;

/** One reason why a value was refused. */
export interface SchemaIssue {
  /** What is wrong. */
  readonly message: string;
  /** The keys that lead to the wrong part. */
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
}

/** The parsed value, or why there is none. */
export type Validation<Value> =
  | { readonly value: Value; readonly issues?: undefined }
  | { readonly issues: readonly SchemaIssue[] };

/**
 * A validator that can also describe itself to a model. See https://standardschema.dev.
 * @internal
 */
export interface Schema<Value> {
  /** The Standard Schema properties. */
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly types?: { readonly input: unknown; readonly output: Value };
    readonly validate: (value: unknown) => Validation<Value> | Promise<Validation<Value>>;
    readonly jsonSchema: { readonly input: () => JsonSchema; readonly output: () => JsonSchema };
  };
}

/** Builds a {@linkcode Schema} from its two halves. */
export function createSchema<Value>(
  validate: Schema<Value>["~standard"]["validate"],
  describe: () => JsonSchema,
): Schema<Value> {
  const jsonSchema = { input: describe, output: describe };
  return { "~standard": { version: 1, vendor: "sluice", validate, jsonSchema } };
}

/** Folds `anyOf: [X, null]` into X, which costs fewer tokens. */
function foldNull(node: JsonSchema): void {
  const [kind, other, ...rest] = (node.anyOf ?? []) as JsonSchema[];
  if (other?.type !== "null" || rest.length > 0) return;
  if (typeof kind.type !== "string" || "const" in kind) return;
  delete node.anyOf;
  Object.assign(node, { ...kind, type: [kind.type, "null"], ...node });
  if (Array.isArray(kind.enum)) node.enum = [...kind.enum, null];
}

function compact(value: unknown): void {
  if (!isRecord(value)) return;
  const properties = isRecord(value.properties) ? value.properties : undefined;
  [value.items, value.anyOf, Object.values(properties ?? {})].flat().forEach(compact);
  delete value.$schema;
  // Zod gives every integer these bounds, and Anthropic's strict mode refuses bounds.
  if (value.minimum === Number.MIN_SAFE_INTEGER) delete value.minimum;
  if (value.maximum === Number.MAX_SAFE_INTEGER) delete value.maximum;
  // OpenAI's strict mode wants every property listed. A model leaves one out by passing null.
  if (properties) value.required = Object.keys(properties);
  foldNull(value);
}

/** Wraps a Zod schema so that models get its compact form, with every property required. */
export function compactSchema<Value>(schema: z.ZodType<Value>): Schema<Value> {
  return createSchema((value) => schema["~standard"].validate(value), () => {
    const described = { ...z.toJSONSchema(schema, { target: "draft-7", io: "input" }) };
    compact(described);
    return described;
  });
}

/** Validates with any schema that the AI SDK accepts. Undefined when it has no validator. */
export async function validateWith(
  given: unknown,
  value: unknown,
): Promise<Validation<unknown> | undefined> {
  const schema = unwatched(given);
  if (schema === undefined || schema === null) return undefined;
  const { "~standard": standard, validate } = schema as Partial<Schema<unknown>> & {
    validate?(value: unknown): Promise<{ success: boolean; value?: unknown; error?: unknown }>;
  };
  if (standard) return await standard.validate(value);
  if (typeof schema === "function") return await validateWith(schema(), value);
  const result = await validate?.call(schema, value);
  if (!result) return undefined;
  if (result.success) return { value: result.value };
  const issues = isRecord(result.error) ? result.error.issues : undefined;
  return { issues: Array.isArray(issues) ? issues : [{ message: messageOf(result.error) }] };
}
