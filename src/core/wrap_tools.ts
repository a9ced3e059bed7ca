// The only code that replaces a tool's `execute`.
import { FROM_PROGRAM } from "./callers.ts";
import { createSchema, validateWith } from "./schema.ts";
import { Relay, type Report, settle } from "./streaming.ts";
import type { AnyTool, AnyTools, JsonValue, ModelOutput, ToolCallOptions } from "./tool.ts";
import { isAsyncIterable } from "./values.ts";
import { unwatched } from "./watch_schema.ts";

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
  /** The schema that stands in for the tool's, if any. It is asked for on each use. */
  inputSchema?(name: string, tool: AnyTool): unknown;
  /** Whether `next` should give a stream of objects whole, and not its last one. */
  keepsRows?: boolean;
}

type Execute = (this: AnyTool | void, input: unknown, options?: ToolCallOptions) => unknown;
type Converter = AnyTool["toModelOutput"];

/** How AI SDK 7 marks a tool that calls other tools. `bind` makes the one that runs. */
interface Caller extends AnyTool {
  experimental_toolCaller?: { bind?(tools: AnyTools): AnyTool };
}

/** On a wrapper's converter, it holds the tool's own. */
const OWN = Symbol("own");

/** The `toModelOutput` that the tool's author wrote, under any number of wrappers. */
export function ownConverter({ toModelOutput }: AnyTool): Converter {
  return toModelOutput && OWN in toModelOutput ? toModelOutput[OWN] as Converter : toModelOutput;
}

/** A copy of a tool with further members. Spreading would lose those that the AI SDK hides. */
export function extendTool<Tool extends AnyTool, Members extends object>(
  tool: Tool,
  members: Members,
): Tool & Members {
  const hidden = Object.entries(Object.getOwnPropertyDescriptors(tool))
    .filter(([name, { enumerable }]) => !enumerable && !(name in members));
  return Object.defineProperties({ ...tool, ...members }, Object.fromEntries(hidden));
}

function wrapExecute(name: string, inner: AnyTool, layers: readonly Layer[]): Execute {
  const execute = inner.execute as Execute;
  const keepsRows = layers.some((layer) => layer.keepsRows);
  /** The AI SDK and applications change these two settings on a copy, and call that. */
  const callOn = (self: AnyTool | void, input: unknown, options: ToolCallOptions): ToolCall => {
    const { providerOptions = inner.providerOptions, needsApproval = inner.needsApproval } = self ??
      {};
    const isSame = providerOptions === inner.providerOptions &&
      needsApproval === inner.needsApproval;
    const tool = isSame ? inner : extendTool(inner, { providerOptions, needsApproval });
    return { name, tool, input, options };
  };
  const start = (call: ToolCall, listen: () => Report | undefined) => {
    const { tool, input, options } = call;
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
      yield* relay.follow(start(callOn(this, input, options), () => relay.report));
    };
  }
  // The AI SDK must get an iterable at once. When a plain function turns out to stream only after
  // a layer has waited, its progress is skipped and its result still arrives.
  return function (input, options = {}) {
    let relay: Relay | undefined;
    let hasReturned = false;
    const listen = () => hasReturned ? undefined : (relay = new Relay()).report;
    const result = start(callOn(this, input, options), listen);
    hasReturned = true;
    return relay ? relay.follow(result) : result;
  };
}

/** What the SDK shows of a result when its tool has no converter. */
export function defaultModelOutput(output: unknown): ModelOutput {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") as JsonValue };
}

/** The tools as a program gets them: their calls say where they come from. */
function forProgram(tools: AnyTools): AnyTools {
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => {
      const execute: Execute = (input, options) =>
        tool!.execute!(input as never, { ...options, [FROM_PROGRAM]: true } as never);
      const inputSchema = unwatched(tool?.inputSchema);
      return [name, tool?.execute ? extendTool(tool, { execute, inputSchema }) : tool];
    }),
  );
}

function wrapCaller(name: string, tool: Caller, layers: readonly Layer[]): Caller {
  const caller = tool.experimental_toolCaller;
  if (!caller?.bind) return {};
  const bind = (tools: AnyTools) => wrapTool(name, caller.bind!(forProgram(tools)), layers);
  return { experimental_toolCaller: { ...caller, bind } };
}

function wrapTool(name: string, tool: AnyTool, layers: readonly Layer[]): AnyTool {
  const execute = wrapExecute(name, tool, layers);
  const wrapped: AnyTool = extendTool(tool, { execute, ...wrapCaller(name, tool, layers) });
  const withSchema = layers.find((layer) => layer.inputSchema);
  if (withSchema && tool.inputSchema) {
    Object.defineProperty(wrapped, "inputSchema", {
      get: () => withSchema.inputSchema!(name, tool) ?? tool.inputSchema,
      set: (value) => Object.defineProperty(wrapped, "inputSchema", { value, writable: true }),
    });
  }
  const substitutes = layers.flatMap((layer) => layer.substitute ?? []);
  const substituteFor = (output: unknown) => substitutes.find(({ matches }) => matches(output));
  if (substitutes.length === 0) return wrapped;

  // The tool's own converter and schema know nothing of substitutes, and would throw on one.
  const toModelOutput = (result: { output: unknown }) => {
    const through = (converter: Converter) =>
      converter && ((output: unknown) => converter.call(tool, { ...result, output } as never));
    const substitute = substituteFor(result.output);
    const convert = substitute ? substitute.toModelOutput : through(tool.toModelOutput);
    return (convert ?? defaultModelOutput)(result.output, through(ownConverter(tool)));
  };
  wrapped.toModelOutput = Object.assign(toModelOutput, { [OWN]: ownConverter(tool) });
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
