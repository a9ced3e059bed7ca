import type { generateText, StepResult, ToolSet } from "ai";
import { messageOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import { wasCutOff } from "../core/model.ts";
import { type GatedSettings, toolsForSdk6 } from "../gate/subagent.ts";
import type { Subagent } from "./choose.ts";

/**
 * Tokens over all steps.
 * @internal
 */
export interface TaskUsage {
  /** Tokens sent. */
  input_tokens: number;
  /** Tokens generated. */
  output_tokens: number;
}

/** How a sub-agent's run ended. */
export interface Outcome {
  text: string;
  /** Set unless the sub-agent finished its task. */
  error?: string;
  usage: TaskUsage;
  messages: unknown[];
}

interface Run {
  prompt: string;
  abortSignal?: AbortSignal;
  /** When set, the run streams, and reports each call as the model makes it. */
  onToolCall?: (toolName: string, args: unknown) => void;
}

type Step = StepResult<ToolSet>;

/** Why the last step is no final answer, if it is none. */
function shortfall(steps: Step[], maxSteps: number): string | undefined {
  const last = steps.at(-1);
  if (!last) return "gave no answer";
  const idsOf = (...types: string[]): unknown[] =>
    last.content.filter(({ type }) => types.includes(type))
      .map((part) => "toolCallId" in part && part.toolCallId);
  const answered = idsOf("tool-result", "tool-error");
  const open = last.toolCalls.filter(({ toolCallId }) => !answered.includes(toolCallId));
  if (open.length > 0) {
    const need = idsOf("tool-approval-request").length > 0 ? "approval" : "an answer";
    const names = [...new Set(open.map(({ toolName }) => toolName))].join(", ");
    return `stopped at ${names}, which needs ${need} from the user. Make that call yourself`;
  }
  if (last.toolCalls.some(({ providerExecuted }) => !providerExecuted)) {
    const cause = steps.length >= maxSteps
      ? `its limit of ${maxSteps} steps`
      : "its stop condition";
    return `reached ${cause} before it finished. Check its work, or give it a smaller task`;
  }
  const asked = steps.at(-2)?.toolResults.find(({ output }) => Object(output).awaiting_response);
  if (asked) {
    return `waits for the user's answer to ${JSON.stringify(asked.input)}. Ask that yourself`;
  }
  if (wasCutOff(last.finishReason)) {
    return `was cut off (${last.finishReason})`;
  }
  return last.text.trim() === "" ? "ended without an answer. Check its work" : undefined;
}

/** Runs a sub-agent to its end. Only an abort throws. */
export async function runSubagent(agent: Subagent & GatedSettings, run: Run): Promise<Outcome> {
  const ai = await import("ai");
  const isSdk6 = !("isStepCount" in ai);
  const { maxSteps = 50, stopWhen = [], onStepFinish, ...rest } = agent;
  const { prompt, abortSignal, onToolCall } = run;
  const steps: Step[] = [];
  const options = {
    ...rest,
    ...isSdk6 && { tools: toolsForSdk6(agent) },
    prompt,
    abortSignal,
    stopWhen: [() => steps.length >= maxSteps, stopWhen].flat(),
    async onStepFinish(step: Step) {
      steps.push(step);
      await (onStepFinish as ((step: Step) => unknown) | undefined)?.(step);
    },
  } as unknown as Parameters<typeof generateText>[0];

  let problem: string | undefined;
  try {
    if (!onToolCall) await ai.generateText(options);
    else {
      const streaming = { ...options, onError() {} } as Parameters<typeof ai.streamText>[0];
      for await (const part of ai.streamText(streaming).fullStream) {
        if (part.type === "tool-call") onToolCall(part.toolName, part.input);
        if (part.type === "error") throw part.error;
      }
    }
    problem = shortfall(steps, maxSteps);
  } catch (error) {
    problem = `failed: ${messageOf(error)}`;
  }
  abortSignal?.throwIfAborted();

  const text = steps.findLast((step) => step.text.trim() !== "")?.text ?? "";
  const total = (key: "inputTokens" | "outputTokens"): number =>
    steps.reduce((sum, { usage }) => sum + (usage[key] ?? 0), 0);
  return {
    text,
    error: problem && `The sub-agent ${problem}.${text && ` It last said: ${clip(text, 2000)}`}`,
    usage: { input_tokens: total("inputTokens"), output_tokens: total("outputTokens") },
    // In AI SDK 6, each step has the messages of all steps so far.
    messages: (isSdk6 ? steps.slice(-1) : steps).flatMap(({ response }) => response.messages),
  };
}
