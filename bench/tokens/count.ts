// Counts a conversation with the o200k tokenizer. Each request is counted whole, as it is billed.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import type { ModelRequest, Reply } from "../../examples/scripted_model.ts";

/** What OpenAI's chat format adds around each message. */
const TOKENS_PER_MESSAGE = 4;

interface Part {
  text?: string;
  toolName?: string;
  input?: unknown;
  output?: { type: string; value: unknown };
}

function textOf({ text, toolName, input, output }: Part): string {
  if (text !== undefined) return text;
  if (!output) return `${toolName} ${JSON.stringify(input)}`;
  if (output.type === "content") return (output.value as Part[]).map(textOf).join("\n");
  return typeof output.value === "string" ? output.value : JSON.stringify(output.value);
}

function countMessage(content: unknown): number {
  const text = typeof content === "string" ? content : (content as Part[]).map(textOf).join("\n");
  return TOKENS_PER_MESSAGE + countTokens(text);
}

/** The tool definitions of one request, as the JSON that the AI SDK hands to a provider. */
export function countDefinitions({ tools = [] }: ModelRequest): number {
  return countTokens(JSON.stringify(tools));
}

function countRequest(request: ModelRequest): number {
  const messages = request.prompt.map(({ content }) => countMessage(content));
  return messages.reduce((sum, tokens) => sum + tokens, countDefinitions(request));
}

function countReply(reply: Reply): number {
  if (typeof reply === "string") return countMessage(reply);
  return countMessage([reply].flat().map(({ tool, input }) => ({ toolName: tool, input })));
}

/** Every request that a scripted model got, and every reply that it gave. */
export function countTraffic(model: { requests: ModelRequest[]; replies: Reply[] }): number {
  const counts = [...model.requests.map(countRequest), ...model.replies.map(countReply)];
  return counts.reduce((sum, tokens) => sum + tokens, 0);
}

/** Rounded down, so that a saving is never overstated. */
export function percentSaved(used: number, reference: number): string {
  return `${(Math.floor(1000 * (1 - used / reference)) / 10).toFixed(1)}%`;
}
