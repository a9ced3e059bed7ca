// Tools as the AI SDK runs them. The types are structural, so that versions 6 and 7 both fit.
import type { z } from "zod";
import { checkApproval } from "./approval.ts";
import { messageOf } from "./errors.ts";
import { headAndTail } from "./excerpt.ts";
import { compactSchema, type Schema } from "./schema.ts";
import { isRecord } from "./values.ts";

/** Anything that JSON can hold. */
export type JsonValue = null | string | number | boolean | JsonValue[] | JsonObject;

/** A JSON object. */
export type JsonObject = { [key: string]: JsonValue | undefined };

/**
 * What a tool does to the workspace. Plan mode, locks and the cache follow from it.
 * @internal
 */
export type Effect = "read" | "write" | "exec";

/**
 * What the AI SDK passes to `execute` beside the input.
 * @internal
 */
export interface ToolCallOptions {
  /** The id that the model gave this call. */
  toolCallId?: string;
  /** The messages that led to this call. */
  messages?: readonly unknown[];
  /** Fires when the generation is cancelled. */
  abortSignal?: AbortSignal;
}

/**
 * A tool result in the form that the model reads.
 * @internal
 */
export type ModelOutput =
  | { type: "text" | "error-text"; value: string }
  | { type: "json"; value: JsonValue }
  // An image after the text has a form that differs between the SDK's versions.
  | { type: "content"; value: { type: "text"; text: string }[] };

/** A failure that the model can act on. */
export interface ToolError {
  /** What failed, and what to try next. */
  error: string;
}

/**
 * AI SDK settings that every built-in tool takes.
 * @internal
 */
export interface ToolSettings<Input> {
  /** Whether the user must approve a call before it runs. */
  needsApproval?:
    | boolean
    | ((input: Input, options: ToolCallOptions) => boolean | PromiseLike<boolean>);
  /** Asks the provider to enforce the input schema. */
  strict?: boolean;
  /** Settings for one provider, by its name. */
  providerOptions?: Record<string, JsonObject>;
}

/** A built-in tool, ready for `generateText` and `streamText`. */
export interface Tool<Input, Output> extends ToolSettings<Input> {
  /** What the model is told about the tool. */
  description: string;
  /** Validates the input, and describes it to the model. */
  inputSchema: Schema<Input>;
  /** What the tool does to the workspace, if it touches it. */
  effect?: Effect;
  /** Runs the tool. */
  execute: (input: Input, options?: ToolCallOptions) => Promise<Output>;
  /** Turns a result into what the model reads. */
  toModelOutput?: (result: { output: Output }) => ModelOutput;
}

/**
 * Any AI SDK tool: built in, from an MCP client, or the application's own.
 * @internal
 */
export interface AnyTool {
  /** `provider` for a tool whose input and output a provider defines. */
  type?: string;
  /** What the model is told about the tool. */
  description?: unknown;
  /** Any schema that the AI SDK accepts. */
  inputSchema?: unknown;
  /** Any schema that the AI SDK accepts. */
  outputSchema?: unknown;
  /** Whether the user must approve a call. */
  needsApproval?: unknown;
  /** Settings for one provider, by its name. */
  providerOptions?: object;
  /** Set on the built-in tools that touch the workspace. */
  effect?: Effect;
  /** Absent when the client or the provider runs the tool. */
  execute?: (input: never, options: never) => unknown;
  /** Turns a result into what the model reads. */
  toModelOutput?: (result: never) => unknown;
}

/**
 * Tools by name.
 * @internal
 */
export type AnyTools = Record<string, AnyTool | undefined>;

/** Throws when given a promise or a function for a set of tools, as an MCP client invites. */
export function checkToolSet(owner: string, tools: unknown): void {
  if (isRecord(tools) && !(tools instanceof Promise)) return;
  throw new TypeError(`${owner} takes an object of tools, such as \`await mcpClient.tools()\``);
}

/** Whether a result is a `{ error }` of a built-in tool. */
export function isToolError(output: unknown): output is ToolError {
  return isRecord(output) && typeof output.error === "string";
}

/** What a result says went wrong: its `error`, or the `message` in that, as JSON APIs have it. */
export function errorTextOf(output: unknown): string {
  if (!isRecord(output)) return "";
  // GraphQL answers a failed query with status 200.
  const error = output.data === null && Array.isArray(output.errors)
    ? output.errors[0]
    : output.error;
  const text = isRecord(error) ? error.message : error;
  return typeof text === "string" ? text : "";
}

/** Whether a result reports a failure, in our form, in MCP's or in that of a JSON API. */
export function isFailure(output: unknown): boolean {
  if (output instanceof Error || errorTextOf(output) !== "") return true;
  return isRecord(output) && output.isError === true;
}

interface ToolDefinition<Input, Output> extends ToolSettings<NoInfer<Input>> {
  description: string;
  /** Mark an optional property `.nullish()`: models see it as required and nullable. */
  input: z.ZodType<Input>;
  effect?: Effect;
  execute(input: NoInfer<Input>, options: ToolCallOptions): Output | Promise<Output>;
  /** The text that the model reads in place of a successful result's JSON. */
  toModelText?(output: NoInfer<Exclude<Output, ToolError>>): string;
}

/** A model has to read an error to recover from it, so only one longer than this is cut. */
export const MAX_ERROR_LENGTH = 30_000;

/** Builds a tool. What `execute` throws comes back as `{ error }`, unless the call was aborted. */
export function defineTool<Input, Output>(
  { input, execute, toModelText, ...settings }: ToolDefinition<Input, Output>,
): Tool<Input, Output | ToolError> {
  const tool: Tool<Input, Output | ToolError> = {
    ...settings,
    inputSchema: compactSchema(input),
    async execute(this: AnyTool | void, given, options = {}) {
      options.abortSignal?.throwIfAborted();
      try {
        // An application may have set `needsApproval` on a copy.
        const called = this?.needsApproval === undefined ? tool : this;
        if (called.needsApproval) await checkApproval(called, given, options);
        return await execute(given, options);
      } catch (error) {
        options.abortSignal?.throwIfAborted();
        return { error: headAndTail(messageOf(error), MAX_ERROR_LENGTH, "They are not kept.") };
      }
    },
  };
  if (toModelText) {
    tool.toModelOutput = ({ output }) =>
      isToolError(output)
        ? { type: "error-text", value: output.error }
        : { type: "text", value: toModelText(output as Exclude<Output, ToolError>) };
  }
  return tool;
}
