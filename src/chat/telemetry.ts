// Reports the calls inside a command to AI SDK 7's telemetry, as tool calls of the same generation.
// The SDK tells a tool nothing of its telemetry, so one integration of ours listens beside the rest.
import { AsyncLocalStorage } from "node:async_hooks";
import type { GateEvent } from "../gate/options.ts";

/**
 * AI SDK 7's `telemetry` option.
 * @internal
 */
export interface TelemetrySettings {
  /** Default: true. */
  isEnabled?: boolean;
  /** Whether inputs are recorded. Default: true. */
  recordInputs?: boolean;
  /** Whether outputs are recorded. Those of nested calls never are. */
  recordOutputs?: boolean;
  /** Groups the generations. */
  functionId?: string;
  /** Replaces the integrations of `registerTelemetry`. */
  integrations?: object | object[];
}

interface Integration {
  onToolExecutionStart?(event: object): unknown;
  onToolExecutionEnd?(event: object): unknown;
  executeTool?(call: Generation & { execute(): PromiseLike<unknown> }): PromiseLike<unknown>;
}

/** What the SDK tells an integration of the generation that a call is a part of. */
type Generation = Pick<TelemetrySettings, "recordInputs" | "recordOutputs" | "functionId"> & {
  callId: string;
};

/** Where `registerTelemetry` keeps its list. */
type Registry = { AI_SDK_TELEMETRY_INTEGRATIONS?: object[] };

const current = new AsyncLocalStorage<{ generation: Generation; integrations: Integration[] }>();

class Listener implements Integration {
  constructor(private readonly integrations: Integration[]) {}

  executeTool(call: Generation & { execute(): PromiseLike<unknown> }): PromiseLike<unknown> {
    const { callId, recordInputs, recordOutputs, functionId } = call;
    const generation = { callId, recordInputs, recordOutputs, functionId };
    const integrations = this.integrations.filter((other) => other !== this);
    return current.run({ generation, integrations }, call.execute);
  }
}

/** Puts the listener among the integrations that the settings name, or else the registered ones. */
export function listenTo(settings?: TelemetrySettings): TelemetrySettings | undefined {
  if (settings?.integrations) {
    const integrations: Integration[] = [settings.integrations].flat();
    return { ...settings, integrations: [...integrations, new Listener(integrations)] };
  }
  const { AI_SDK_TELEMETRY_INTEGRATIONS: registered = [] } = globalThis as Registry;
  const isMissing = registered.length > 0 && !registered.some((one) => one instanceof Listener);
  if (isMissing) registered.push(new Listener(registered));
  return settings;
}

/** The calls of one command. Make it within the SDK's call of `bash`. */
export class NestedSpans {
  readonly #telemetry = current.getStore();
  readonly #open = new Map<string, (error?: string) => void>();
  readonly #reports = new Set<Promise<unknown>>();

  hear(event: GateEvent): void {
    if (event.type !== "end") this.#start(event);
    if (event.type !== "start") this.#open.get(event.toolCallId)?.(event.error);
  }

  /** Ends the calls that the command left running, and waits for the integrations. */
  async end(): Promise<void> {
    for (const end of this.#open.values()) end("The command was stopped");
    await Promise.all(this.#reports);
  }

  #start({ toolCallId, toolName, parentCallId, input: given }: GateEvent): void {
    if (!this.#telemetry) return;
    const { generation, integrations } = this.#telemetry;
    const input = generation.recordInputs === false ? undefined : given;
    const call = { toolCallId, toolName, input, dynamic: true };
    const toolCall = { type: "tool-call", ...call };
    const event = { ...generation, toolCallId, parentCallId, toolCall, messages: [] };
    const started = performance.now();
    const { promise: ended, resolve } = Promise.withResolvers<object>();
    this.#open.set(toolCallId, (message) => {
      this.#open.delete(toolCallId);
      // An error's message may quote the input or the output.
      const isPrivate = generation.recordInputs === false || generation.recordOutputs === false;
      const toolOutput = message === undefined ? { type: "tool-result", ...call } : {
        type: "tool-error",
        ...call,
        error: new Error(isPrivate ? "The call failed" : message),
      };
      resolve({ ...event, toolOutput, toolExecutionMs: performance.now() - started });
    });
    // As in the SDK, an integration's failure does not affect the call.
    const report: Promise<unknown> = Promise.allSettled(integrations.map(async (integration) => {
      await integration.onToolExecutionStart?.(event);
      await integration.executeTool?.({ ...event, execute: () => ended.then(() => {}) });
      await integration.onToolExecutionEnd?.(await ended);
    })).then(() => this.#reports.delete(report));
    this.#reports.add(report);
  }
}
