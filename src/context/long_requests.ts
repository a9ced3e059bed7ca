// Shortens the text that a user pasted or attached, which may be larger than the whole window.
import { headAndTail } from "../core/excerpt.ts";
import type { Archive } from "./archive.ts";
import { bytesOfFile, textOfFile } from "./attachments.ts";
import { type Message, type Part, partsOf, withoutReasoning } from "./messages.ts";
import { isRequest } from "./notes.ts";
import { estimateTokens } from "./text_tokens.ts";

/**
 * Cuts each of the user's texts before `end` that is over `maxTokens` to about half of that. Its
 * start and its end stay, as one of them says what to do with the rest.
 */
export async function shortenRequests<M extends Message>(
  messages: M[],
  { end, maxTokens, archive }: { end: number; maxTokens: number; archive?: Archive },
): Promise<M[]> {
  async function shorten(part: Part): Promise<Part> {
    const text = part.text ?? textOfFile(part) ?? "";
    const tokens = estimateTokens(text);
    if (tokens <= maxTokens) return part;
    // Of a file that is not UTF-8, only the bytes are the whole.
    const whole = (text.includes("\ufffd") && bytesOfFile(part)) || text;
    const whereabouts = archive
      ? `The whole text is in ${await archive.saveRequest(whole)}.`
      : "They were removed to save context.";
    const ends = headAndTail(text, text.length * maxTokens / tokens / 2, whereabouts);
    return { ...part.type === "text" && part, type: "text", text: ends };
  }

  const result = [...messages];
  for (const [index, message] of messages.slice(0, end).entries()) {
    if (!isRequest(message)) continue;
    const parts = partsOf(message);
    const content = await Promise.all(parts.map(shorten));
    if (content.some((part, at) => part !== parts[at])) result[index] = { ...message, content };
  }
  if (result.every((message, at) => message === messages[at])) return result;
  await archive?.saveReasoning(result);
  return withoutReasoning(result);
}
