// The only code that replaces a tool's `execute`.
import { createSchema, validateWith } from "./schema.ts";
import { Relay, type Report, settle } from "./streaming.ts";
import type { AnyTool, AnyTools, JsonValue, ModelOutput, ToolCallOptions } from "./tool.ts";
import { isAsyncIterable } from "./values.ts";

/** One call on its way through the layers. */
export interface ToolCall {
  name: string;
  /** The tool before wrapping. */
  tool: AnyTool;
  input: unknown;
  options: ToolCallOptions;
}

/** Results that a layer gives in place of the tool's own, such as a receipt or a refusal. */
export interface Substitute {
  /** Must judge by JSON alone, because stored history comes back without its classes. */
  matches(output: unknown): boolean;
  /** What the model reads. Default: the JSON. `own` is the tool's converter, if it has one. */
  toModelOutput?(output: unknown, own?: (output: unknown) => unknown): unknown;
}

/** A concern that surrounds the calls of many tools. */
export interface Layer {
  /** Default: every tool. */
  appliesTo?(name: string, tool: AnyTool): boolean;
  /** `next` runs the inner layers and the tool, and gives a streaming tool's last value. */
  run(call: ToolCall, next: () => Promise<unknown>): Promise<unknown>;
  substitute?: Substitute;
  /** Whether `next` should give a stream of objects whole, and not its last one. */
  keepsRows?: boolean;
}

type Execute = (input: unknown, options?: ToolCallOptions) => unknown;

function wrapExecute(name: string, tool: AnyTool, layers: readonly Layer[]): Execute {
  const execute = tool.execute as Execute;
  const keepsRows = layers.some((layer) => layer.keepsRows);
  const start = (input: unknown, options: ToolCallOptions, listen: () => Report | undefined) => {
    const call = { name, tool, input, options };
    const enter = async (depth: number): Promise<unknown> => {
      if (depth < layers.length) return await layers[depth].run(call, () => enter(depth + 1));
      const returned = execute.call(tool, input, options);
      const report = isAsyncIterable(returned) ? listen() : undefined;
      return await settle(returned, { report, keepsRows });
    };
    return enter(0);
  };

  if (Object.prototype.toString.call(execute) === "[object AsyncGeneratorFunction]") {
    return async function* (input, options = {}) {
      const relay = new Relay();
      yield* relay.follow(start(input, options, () => relay.report));
    };
  }
  // The AI SDK must get an iterable at once. When a plain function turns out to stream only after
  // a layer has waited, its progress is skipped and its result still arrives.
  return (input, options = {}) => {
    let relay: Relay | undefined;
    let hasReturned = false;
    const listen = () => hasReturned ? undefined : (relay = new Relay()).report;
    const result = start(input, options, listen);
    hasReturned = true;
    return relay ? relay.follow(result) : result;
  };
}

function defaultModelOutput(output: unknown): ModelOutput {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") as JsonValue };
}

function wrapTool(name: string, tool: AnyTool, layers: readonly Layer[]): AnyTool {
  const wrapped: AnyTool = { ...tool, execute: wrapExecute(name, tool, layers) };
  const substitutes = layers.flatMap((layer) => layer.substitute ?? []);
  const substituteFor = (output: unknown) => substitutes.find(({ matches }) => matches(output));
  if (substitutes.length === 0) return wrapped;

  // The tool's own converter and schema know nothing of substitutes, and would throw on one.
  wrapped.toModelOutput = (result: { output: unknown }) => {
    const own = tool.toModelOutput &&
      ((output: unknown) => tool.toModelOutput!({ ...result, output } as never));
    const substitute = substituteFor(result.output);
    const convert = substitute ? substitute.toModelOutput : own;
    return (convert ?? defaultModelOutput)(result.output, own);
  };
  if (tool.outputSchema) {
    wrapped.outputSchema = createSchema(
      async (value) =>
        substituteFor(value)
          ? { value }
          : await validateWith(tool.outputSchema, value) ?? { value },
      () => ({}),
    );
  }
  return wrapped;
}

/**
 * Surrounds each tool with the layers that apply to it, the first outermost. A tool without `execute` is returned as it is.
 */
export function wrapTools<Tools extends AnyTools>(tools: Tools, layers: readonly Layer[]): Tools {
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => {
      if (!tool?.execute) return [name, tool];
      const applying = layers.filter((layer) => layer.appliesTo?.(name, tool) ?? true);
      return [name, applying.length > 0 ? wrapTool(name, tool, applying) : tool];
    }),
  ) as Tools;
}
