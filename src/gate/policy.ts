// Resolves `toolApproval` as AI SDK 7 does, except that a doubtful answer is a no.
import { needsApproval } from "../core/approval.ts";
import { messageOf } from "../core/errors.ts";
import { validateWith } from "../core/schema.ts";
import type { AnyTool, AnyTools, ToolCallOptions } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import { type GateOptions, wordOf } from "./options.ts";

/** One call to decide on. */
export interface Question {
  toolName: string;
  /** The set that holds the tool. */
  tools: AnyTools;
  input: unknown;
  /** What the tool would be run with. */
  options: ToolCallOptions & { context?: unknown };
}

/** `not-applicable` lets a call run unless the tool itself needs approval. */
export interface Verdict {
  type: "approved" | "denied" | "user-approval" | "not-applicable";
  reason?: string;
}

/** A table's entry, and never a member that every object has. */
export function own<Value>(
  table: Readonly<Record<string, Value>>,
  name: string,
): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The contexts of several gates as one. The first that names a tool wins. */
export function toolsContextOf(gates: readonly GateOptions[]): Record<string, unknown> {
  return Object.assign({}, ...gates.map(({ toolsContext }) => toolsContext).reverse());
}

/** The context that the application gave for a tool, before its schema has seen it. */
export function givenContext(gates: readonly GateOptions[], toolName: string): unknown {
  return own(toolsContextOf(gates), toolName);
}

/** A tool's context, through its `contextSchema`. Throws when it does not fit. */
export async function contextFor(
  gates: readonly GateOptions[],
  toolName: string,
  tool?: AnyTool & { contextSchema?: unknown },
): Promise<unknown> {
  const context = givenContext(gates, toolName);
  const result = await validateWith(tool?.contextSchema, context) ?? { value: context };
  if (!result.issues) return result.value;
  throw new Error(
    `the application must give Sluice a toolsContext.${toolName} that fits the tool's ` +
      `contextSchema (${result.issues[0]?.message})`,
  );
}

function verdictOf(status: unknown): Verdict {
  const type = status === undefined ? "not-applicable" : wordOf(status);
  if (!type) return { type: "denied", reason: `toolApproval gave ${JSON.stringify(status)}` };
  const reason = isRecord(status) ? status.reason : undefined;
  return typeof reason === "string" ? { type, reason } : { type };
}

async function ask(
  { toolApproval = {}, toolsContext = {}, runtimeContext = {} }: GateOptions,
  { toolName, tools, input, options }: Question,
): Promise<Verdict> {
  const { toolCallId, messages = [], context: toolContext } = options;
  if (typeof toolApproval === "function") {
    const dynamic = tools[toolName]?.type === "dynamic" && { dynamic: true };
    const toolCall = { type: "tool-call", toolCallId, toolName, input, ...dynamic };
    const request = { toolCall, tools, toolsContext, messages, runtimeContext };
    return verdictOf(await (toolApproval as CallableFunction)(request));
  }
  const entry = own(toolApproval, toolName) ?? undefined;
  const status = typeof entry === "function"
    ? await entry(input, { toolCallId, messages, toolContext, runtimeContext })
    : entry;
  // A policy that names the tool and waives the question has decided, which silence has not.
  return wordOf(status) === "not-applicable" ? { type: "approved" } : verdictOf(status);
}

/** The strictest answer among the policies of all gates that a call passes. */
export async function askPolicies(
  gates: readonly GateOptions[],
  question: Question,
): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const [index, gate] of gates.entries()) {
    const isRepeat = gates.slice(0, index).some(({ toolApproval, runtimeContext }) =>
      toolApproval === gate.toolApproval && runtimeContext === gate.runtimeContext
    );
    if (isRepeat) continue;
    verdicts.push(
      await ask(gate, question)
        .catch((error) => ({ type: "denied", reason: `toolApproval threw: ${messageOf(error)}` })),
    );
  }
  return ["denied", "user-approval", "approved"]
    .flatMap((word) => verdicts.filter(({ type }) => type === word))[0] ??
    { type: "not-applicable" };
}

/** Like {@linkcode askPolicies}, but where they say nothing, the tool's `needsApproval` decides. */
export async function decide(gates: readonly GateOptions[], question: Question): Promise<Verdict> {
  const verdict = await askPolicies(gates, question);
  if (verdict.type !== "not-applicable") return verdict;
  const { tools, toolName, input, options } = question;
  return await needsApproval(tools[toolName] ?? {}, input, options)
    ? { type: "user-approval" }
    : verdict;
}
