// Finds failures in tools' results and in a history, and puts them into words.
import { resumedStep } from "../core/approval.ts";
import { clip, headOf, tailOf } from "../core/excerpt.ts";
import type { ExecResult, Failure } from "../core/sandbox.ts";
import { errorTextOf, isFailure, type ToolCallOptions } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";

/** What a tool's result says went wrong. */
export function failureIn(toolName: string, output: unknown): Failure[] {
  if (!isFailure(output)) return [];
  const [part] = isRecord(output) && Array.isArray(output.content) ? output.content : [];
  const message = errorTextOf(output) || Object(output).message || part?.text || "it failed";
  return [{ command: toolName, message: String(message) }];
}

/** The same from what the model would be shown, which is all that a history keeps. */
function failureShown(
  toolName: string,
  { type, value, reason }: Record<string, unknown>,
): Failure[] {
  const command = toolName;
  if (/^(?:error-|execution-denied)/.test(String(type))) {
    return [{
      command,
      message: typeof value === "string" ? value : `${reason ?? "it did not run"}`,
    }];
  }
  if (typeof value === "string") {
    const [message] = /^\[(?:stderr\]|interrupted|exit code [1-9])[^]*/m.exec(value) ?? [];
    return message ? [{ command, message }] : [];
  }
  const { stderr, exitCode } = Object(value);
  if (stderr || exitCode) return [{ command, message: stderr || "", exitCode }];
  return failureIn(toolName, value);
}

/** The earlier calls of a step that stopped for an approval. The model has read none of them. */
export function resumedCalls(options: ToolCallOptions): { id: unknown; failures: Failure[] }[] {
  const parts = resumedStep(options);
  const calls = parts.filter(({ type }) => type === "tool-call");
  const earlier = calls.slice(0, calls.findIndex((call) => call.toolCallId === options.toolCallId));
  return earlier.map(({ toolCallId: id, toolName }) => {
    const partOf = (kind: string) =>
      parts.find((part) => part.type === kind && part.toolCallId === id);
    const approvalId = partOf("tool-approval-request")?.approvalId;
    const isDenied = parts.some((part) =>
      part.approvalId === approvalId && part.approved === false
    );
    const output = isDenied ? { type: "execution-denied" } : partOf("tool-result")?.output;
    return { id, failures: isRecord(output) ? failureShown(String(toolName), output) : [] };
  });
}

const oneLine = (text: string): string => text.trim().replace(/\s+/g, " ");

/** The failures of a command that its output and its exit code do not show. */
export function mutedFailures(failures: readonly Failure[], result: ExecResult): Failure[] {
  if (failures.length === 0) return [];
  // Only the ends of a long output are sure to be read.
  const shown = [result.stderr, result.stdout]
    .map((text) => oneLine(`${headOf(text, 5000)} ${tailOf(text, 5000)}`)).join(" ");
  return failures.filter((failure) => {
    const start = headOf(oneLine(failure.message), 100);
    if (start) return !shown.includes(start);
    const isLast = failure === failures.at(-1) && failure.exitCode === result.exitCode;
    return !isLast && !shown.includes(describeFailures([failure]));
  });
}

/** Names the first failure on one short line, and counts the rest. */
export function describeFailures([first, ...rest]: readonly Failure[]): string {
  const said = oneLine(first.message) || `exit code ${first.exitCode}`;
  // jq names the cause first, and Python last.
  const message = said.length > 300 ? `${headOf(said, 150)}…${tailOf(said, 150)}` : said;
  const command = first.command ? `\`${clip(oneLine(first.command), 60)}\`: ` : "";
  return `${command}${message}${rest.length > 0 ? ` (and ${rest.length} more)` : ""}`;
}
