// The AI SDK runs no part of a tool for a call with bad input, so only the tool's schema hears of
// it, and a schema is not told the step. Each rejection therefore gets a reference in its error. If
// the next call's history lacks that reference, the model has not read the error.
import { underlying } from "../core/overlay.ts";
import type { Failure, Sandbox } from "../core/sandbox.ts";
import type { AnyTool, ToolCallOptions } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import { watchSchema } from "../core/watch_schema.ts";

const bySandbox = new WeakMap<Sandbox, Rejections>();
const bySchema = new WeakMap<object, Rejections>();

/** The rejected calls of one agent since its last call that ran. */
export class Rejections {
  #pending: { toolName: string; reference: string }[] = [];

  /** The input schema of a tool whose rejected calls are to be recorded here. */
  watch(toolName: string, schema: unknown): unknown {
    const watching = watchSchema(schema, () => {
      const reference = `Rejection ${crypto.randomUUID().slice(0, 8)}`;
      this.#pending.push({ toolName, reference });
      return reference;
    });
    if (watching !== schema) bySchema.set(watching as object, this);
    return watching;
  }

  /** Empties the record, and gives the rejections that the maker of a call has not read. */
  take({ messages = [] }: ToolCallOptions): Failure[] {
    if (this.#pending.length === 0) return [];
    const read = JSON.stringify(messages.filter((one) => isRecord(one) && one.role === "tool"));
    return this.#pending.splice(0)
      .filter(({ reference }) => !read.includes(reference))
      .map(({ toolName }) => ({ command: toolName, message: "its input was invalid" }));
  }
}

/** Starts the record of a workspace. Until something can leave it, schemas are left alone. */
export function recordRejections(sandbox: Sandbox): void {
  if (!rejectionsIn(sandbox)) bySandbox.set(underlying(sandbox), new Rejections());
}

export function rejectionsIn(sandbox?: Sandbox): Rejections | undefined {
  return sandbox && bySandbox.get(underlying(sandbox));
}

/** The record that a tool reports to, if it is watched. */
export function rejectionsOf(tool?: AnyTool): Rejections | undefined {
  return bySchema.get(tool?.inputSchema as object);
}
