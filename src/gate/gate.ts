// The one way out of a workspace, for files and for nested tool calls. It needs no AI SDK: a caller
// is any `execute` with its options.
import { APPROVED, isApprovedByUser, isFromSdk7 } from "../core/approval.ts";
import { FROM_PROGRAM } from "../core/callers.ts";
import { messageOf } from "../core/errors.ts";
import { underlying } from "../core/overlay.ts";
import type { Failure, Sandbox, ScriptState } from "../core/sandbox.ts";
import type { AnyTool, AnyTools } from "../core/tool.ts";
import type { Layer } from "../core/wrap_tools.ts";
import { describeFailures } from "./failures.ts";
import { checkGateOptions, type GateEvent, type GateOptions, wordOf } from "./options.ts";
import { askPolicies, contextFor, decide, givenContext, own, type Verdict } from "./policy.ts";
import { recordRejections } from "./rejections.ts";
import { type CallOptions, stepLayer, SUBAGENT, takeUnread, watchCall } from "./step.ts";

/** A call that wants to pass. */
export interface Passage {
  toolName: string;
  /** The set that holds the tool. */
  tools: AnyTools;
  input: unknown;
  /** The model's own call of the tool, or the script of a command. */
  from: { options: CallOptions } | { script: ScriptState; signal: AbortSignal };
  /** What it takes out of the workspace that the model has not read. A failure holds that back. */
  carries?: "file" | "data";
  /** Whether a failure has no bearing on it. */
  ignores?(failure: Failure): boolean;
}

/** Makes an admitted call, with the options that its tool is to get. */
export type Pass = <Result>(call: (options: CallOptions) => Promise<Result>) => Promise<Result>;

type About = Omit<GateEvent, "type" | "error">;

/** The model's call whose command runs in a sandbox now. The queue lets only one run. */
const commands = new WeakMap<Sandbox, { gate: Gate; options: CallOptions }>();

/** The Task calls that a call is a part of, innermost first. */
function leadsOf(options: CallOptions): { gate: GateOptions; lead: CallOptions }[] {
  const run = options[SUBAGENT];
  return run ? [run, ...leadsOf(run.lead)] : [];
}

/** Why a call with this verdict may not run, in words for the model. */
export function refusalFor({ type, reason }: Verdict, isNested: boolean): string | undefined {
  const why = reason ? ` (${reason})` : "";
  if (type === "denied") return `the application's policy denies this call${why}.`;
  if (type !== "user-approval") return undefined;
  return `this call needs the user's approval${why}, which ${
    isNested ? "a command cannot ask for" : "the application did not ask for"
  }.`;
}

/** Checks for unread failures, applies the approval policy, gives context and reports events. */
export class Gate {
  #hasExits = false;
  readonly #sandbox?: Sandbox;

  /** `sandbox` is the workspace whose commands pass the gate. Task has none. */
  constructor(readonly options: GateOptions, sandbox?: Sandbox) {
    checkGateOptions(options);
    this.#sandbox = sandbox && underlying(sandbox);
  }

  /** Says that a sink or the `tool` command uses the gate. */
  addExit(): void {
    this.#hasExits = true;
    if (this.#sandbox) recordRejections(this.#sandbox);
  }

  /** The layers around a workspace's tools. `between` has the queue, and whatever may refuse a call. */
  layers(between: readonly Layer[]): Layer[] {
    const sandbox = this.#sandbox!;
    const inTurn: Layer = {
      appliesTo: (_, { effect }) => effect === "exec" || effect === "write",
      run: async (call, next) => {
        const command = { gate: this, options: call.options };
        if (call.tool.effect === "exec") commands.set(sandbox, command);
        try {
          // The failure must be on record before the queue lets the next call go.
          return await watchCall(call, next);
        } finally {
          if (commands.get(sandbox) === command) commands.delete(sandbox);
        }
      },
    };
    return [stepLayer(sandbox, () => this.#hasExits), ...between, inTurn, this.approvalLayer()];
  }

  /** Lets a tool that needs approval run when the policy gives it. */
  approvalLayer(): Layer {
    return {
      appliesTo: () => this.options.toolApproval !== undefined,
      run: async ({ name: toolName, tool, input, options }, next) => {
        if (tool.needsApproval && isFromSdk7(options) && !(APPROVED in options)) {
          const question = { toolName, tools: { [toolName]: tool }, input, options };
          const { type } = await askPolicies([this.options], question);
          if (type === "approved") Object.assign(options, { [APPROVED]: true });
        }
        return await next();
      },
    };
  }

  /** The options of this gate and of every other that a call is behind. All their policies apply. */
  around(caller?: CallOptions): GateOptions[] {
    const command = caller ? undefined : this.#command;
    const leads = leadsOf(caller ?? command?.options ?? {});
    return [
      this.options,
      ...command ? [command.gate.options] : [],
      ...leads.map(({ gate }) => gate),
    ];
  }

  /** The context of a tool that the running command could call. */
  contextOf(toolName: string): unknown {
    return givenContext(this.around(), toolName);
  }

  /** Whether no nested call of a tool can pass, whatever its input. */
  alwaysRefuses(toolName: string, tool?: AnyTool): boolean {
    const { toolApproval = {} } = this.options;
    const status = typeof toolApproval === "function" ? toolApproval : own(toolApproval, toolName);
    if (status === undefined) return tool?.needsApproval === true;
    return wordOf(status) === "denied" || wordOf(status) === "user-approval";
  }

  /** Throws when AI SDK 7 leads and nobody has told us its policy. `owner` takes the option. */
  checkPolicyIsKnown(owner: string, caller?: CallOptions): void {
    const options = caller ?? this.#command?.options ?? {};
    if (!isFromSdk7(leadsOf(options).at(-1)?.lead ?? options)) return;
    if (this.around(caller).some(({ toolApproval }) => toolApproval !== undefined)) return;
    throw new Error(
      "Not run: AI SDK 7 does not show its approval policy to nested calls. The application " +
        `must give ${owner} its toolApproval, or \`toolApproval: {}\` if it has none.`,
    );
  }

  /** Throws, in words for the model, when a call may not be made. */
  async admit(passage: Passage): Promise<Pass> {
    const { toolName, tools, input, from } = passage;
    const isNested = "script" in from;
    const caller = isNested ? this.#command?.options ?? {} : from.options;
    const toolCallId = (isNested ? undefined : caller.toolCallId) ?? crypto.randomUUID();
    const parentCallId = isNested ? caller.toolCallId : caller[SUBAGENT]?.lead.toolCallId;
    const about = { toolName, toolCallId, ...parentCallId && { parentCallId }, input };
    try {
      this.#checkFailures(passage, caller);
      let options = caller;
      let verdict: Verdict;
      if (isNested) {
        const gates = this.around();
        const context = await contextFor(gates, toolName, tools[toolName]);
        const { messages = [], experimental_context, experimental_sandbox } = caller;
        const hasContext = context !== undefined || isFromSdk7(caller);
        const passed = {
          messages,
          ...hasContext && { context },
          experimental_context,
          experimental_sandbox,
        };
        const marks = { [FROM_PROGRAM]: true, [APPROVED]: true, [SUBAGENT]: caller[SUBAGENT] };
        options = { toolCallId, abortSignal: from.signal, ...passed, ...marks };
        verdict = await decide(gates, { toolName, tools, input, options });
      } else {
        // The SDK has asked already, if it was given the same policy.
        verdict = await askPolicies([this.options], { toolName, tools, input, options });
        if (verdict.type === "user-approval" && isApprovedByUser(caller)) verdict.type = "approved";
      }
      const refusal = refusalFor(verdict, isNested);
      if (refusal) throw new Error(refusal);
      options.abortSignal?.throwIfAborted();
      return (call) => this.report(about, () => call(options));
    } catch (cause) {
      const error = `${passage.carries === "file" ? "Not sent" : "Not run"}: ${messageOf(cause)}`;
      this.emit({ type: "refused", ...about, error });
      throw new Error(error, { cause });
    }
  }

  /** Makes a call between its two events. */
  async report<Result>(about: About, call: () => Promise<Result>): Promise<Result> {
    this.emit({ type: "start", ...about });
    try {
      const result = await call();
      this.emit({ type: "end", ...about });
      return result;
    } catch (error) {
      this.emit({ type: "end", ...about, error: messageOf(error) });
      throw error;
    }
  }

  /** A listener's mistake must not make a call that was made look as if it had failed. */
  emit(event: GateEvent): void {
    new Promise((resolve) => resolve(this.options.onGateEvent?.(event)))
      .catch((error) => console.warn("onGateEvent failed:", error));
  }

  get #command(): { gate: Gate; options: CallOptions } | undefined {
    return this.#sandbox && commands.get(this.#sandbox);
  }

  #checkFailures({ from, carries, ignores }: Passage, caller: CallOptions): void {
    if (!carries) return;
    const script = "script" in from ? from.script : undefined;
    const failures = [...takeUnread(caller), ...script?.failures() ?? []]
      .filter((failure) => !ignores?.(failure));
    if (failures.length > 0) {
      const again = carries === "data"
        ? "if the input is right anyway, make the call in a new command"
        : `if the file is right anyway, send it ${script ? "in a new command" : "again"}`;
      throw new Error(
        "a tool call or a command failed or warned, so data may be missing. " +
          `Fix it, or ${again}. The cause: ${describeFailures(failures)}`,
      );
    }
    const [job] = carries === "file" && script?.unfinished() || [];
    if (job === undefined) return;
    throw new Error(
      `the file may be incomplete. Put \`wait\` before \`send\`. The cause: ${
        describeFailures([{ command: job, message: "still running" }])
      }`,
    );
  }
}
