// Tells when the AI SDK refuses a value. Each kind of schema stays the kind that it is, so the SDK
// describes it to a model as before.
import { z } from "zod";
import { messageOf } from "./errors.ts";
import type { Schema, Validation } from "./schema.ts";

type Parse = (value: unknown) => Promise<{ success: boolean; error?: unknown }>;

/** Each watching schema's original. */
const originals = new WeakMap<object, unknown>();

/** The schema that a value is checked with when nobody is to hear of a refusal. */
export function unwatched(schema: unknown): unknown {
  return originals.get(schema as object) ?? schema;
}

function override(base: object, name: string, value: unknown): object {
  return Object.create(base, { [name]: { value, enumerable: true } });
}

function watch(schema: object, onRefusal: () => string): object {
  const watchMethod = (name: string) =>
    override(schema, name, async (value: unknown) => {
      const result = await (schema as Record<string, Parse>)[name](value);
      if (result.success) return result;
      const cause = result.error;
      return { success: false, error: new Error(`${messageOf(cause)}\n${onRefusal()}`, { cause }) };
    });
  const { "~standard": standard, validate } = schema as Partial<Schema<unknown>> & {
    validate?: unknown;
  };
  // The SDK's own schemas, which may be lazy and need not validate.
  if (!standard && typeof schema === "function") return () => watch(schema(), onRefusal);
  if (!standard) return validate ? watchMethod("validate") : schema;
  if (standard.vendor === "zod") {
    if (!("_zod" in schema)) return watchMethod("safeParseAsync");
    const when = ({ issues }: z.core.ParsePayload) => issues.length > 0;
    return (schema as z.ZodType).check(z.refine(() => false, { when, error: onRefusal }));
  }
  const mark = (result: Validation<unknown>) =>
    result.issues ? { issues: [...result.issues, { message: onRefusal() }] } : result;
  // A delay here would let the calls of other tools overtake this one.
  const watchedValidate = (value: unknown) => {
    const result = standard.validate(value);
    return result instanceof Promise ? result.then(mark) : mark(result);
  };
  return override(schema, "~standard", override(standard, "validate", watchedValidate));
}

/** A schema that calls `onRefusal` for each value that it refuses, and adds the text to its error. */
export function watchSchema(schema: unknown, onRefusal: () => string): unknown {
  const original = unwatched(schema);
  if (!original) return original;
  const watching = watch(original, onRefusal);
  originals.set(watching, original);
  return watching;
}
