// One policy for the model's own calls, on AI SDK 7 and 6. The user's yes comes back in a history
// that the client wrote, so it counts only for a question that was asked here, and only once.
import { APPROVED } from "../core/approval.ts";
import type { Extras } from "../core/extras.ts";
import { Mutex } from "../core/mutex.ts";
import type { AnyTool, AnyTools } from "../core/tool.ts";
import { extendTool, type Layer, type ToolCall, wrapTools } from "../core/wrap_tools.ts";
import { refusalFor } from "../gate/gate.ts";
import type { GateOptions } from "../gate/options.ts";
import { contextFor, decide, type Verdict } from "../gate/policy.ts";
import type { CallOptions } from "../gate/step.ts";
import { keyOfCall } from "./call_key.ts";
import { type Call, targetOf } from "./call_tool.ts";

const NOT_ON_RECORD = "Not run now: no request for this approval is open. If the user approved " +
  "it before, or in another tab, the call has already run. Otherwise make the call again.";

const keyOf = (call: Call, { toolCallId }: CallOptions): string =>
  keyOfCall({ ...call, toolCallId });

/** Decides on the direct calls of one turn. */
export class Approvals {
  /** The calls that the SDK has asked about, and may now run. */
  readonly #allowed = new Set<string>();
  readonly #turns = new Mutex();
  #waiting = 0;

  /** `resumed` has the ids of the calls that the history says are approved. */
  constructor(
    private readonly gate: GateOptions,
    private readonly tools: AnyTools,
    private readonly extras: Extras,
    private readonly resumed: Set<string | undefined>,
  ) {}

  /** Answers the SDK. `others` are the tools that it was given, which may be more than ours. */
  async ask(call: Call, options: CallOptions, others: AnyTools = {}): Promise<Verdict> {
    const verdict = await this.#decide(call, options, { ...others, ...this.tools });
    if (this.resumed.has(options.toolCallId)) return verdict;
    const key = keyOf(call, options);
    if (verdict.type === "user-approval") await this.extras.addFlag(`asked.${key}`);
    else if (verdict.type !== "denied") this.#allowed.add(key);
    return verdict;
  }

  /** Makes each tool enforce the policy. AI SDK 6 has none, and asks through `needsApproval`. */
  bind(tools: AnyTools): AnyTools {
    const withQuestion = (toolName: string, tool: AnyTool) =>
      extendTool(tool, {
        needsApproval: async (input: unknown, options: CallOptions) =>
          (await this.ask({ toolName, input }, options)).type === "user-approval",
      });
    return Object.fromEntries(
      Object.entries(wrapTools(tools, [this.#layer]))
        .map(([name, tool]) => [name, tool?.execute ? withQuestion(name, tool) : tool]),
    );
  }

  async #decide(call: Call, given: CallOptions, tools = this.tools): Promise<Verdict> {
    const { toolName, input } = await targetOf(call, tools);
    // Under AI SDK 6, a tool with a contextSchema gets no context, and need not be given one.
    const context = await contextFor([this.gate], toolName, tools[toolName]).catch(() => undefined);
    return await decide([this.gate], { toolName, tools, input, options: { ...given, context } });
  }

  async #admit({ name: toolName, input, options }: ToolCall): Promise<void> {
    const key = keyOf({ toolName, input }, options);
    if (this.#allowed.delete(key)) return;
    const isResumed = this.resumed.delete(options.toolCallId);
    if (isResumed && !await this.extras.takeFlag(`asked.${key}`)) throw new Error(NOT_ON_RECORD);
    const verdict = await this.#decide({ toolName, input }, options);
    const refusal = isResumed && verdict.type === "user-approval" ? "" : refusalFor(verdict, false);
    if (refusal) throw new Error(`Not run: ${refusal}`);
  }

  /** Calls go on in the order of their making, and at once when they can, as streaming needs. */
  readonly #layer: Layer = {
    run: async (call, next) => {
      const key = keyOf({ toolName: call.name, input: call.input }, call.options);
      if (this.#waiting > 0 || !this.#allowed.delete(key)) {
        this.#waiting++;
        await this.#turns.run(() => this.#admit(call)).finally(() => this.#waiting--);
      }
      Object.assign(call.options, { [APPROVED]: true });
      return await next();
    },
  };
}
