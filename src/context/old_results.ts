// Replaces old tool results by short notes.
import { clip } from "../core/excerpt.ts";
import { holdingPaths } from "../core/held_paths.ts";
import type { Archive } from "./archive.ts";
import { estimateMessagesTokens, partTokens, toJson } from "./estimate.ts";
import { type Message, type Part, partsOf, withoutReasoning } from "./messages.ts";
import { outputWithNote } from "./note_output.ts";

/** The most that a note takes, and so the least that is worth replacing by one. */
export const NOTE_TOKENS = 100;

/** The tool results to replace, oldest first and before `end`, so that the history fits. */
export function resultsToShed(messages: readonly Message[], end: number, target: number): Part[] {
  let excess = estimateMessagesTokens(messages) - target;
  // A provider's own results, which sit in assistant messages, must keep their schema.
  const parts = messages.slice(0, end).filter(({ role }) => role === "tool").flatMap(partsOf);
  return parts.filter((part) => {
    if (excess <= 0 || !outputWithNote(part, "")) return false;
    const saving = partTokens(part) - NOTE_TOKENS;
    if (saving > 0) excess -= saving;
    return saving > 0;
  });
}

function replaceResults<M extends Message>(messages: readonly M[], notes: Map<Part, string>): M[] {
  const replace = (part: Part): Part => {
    if (!notes.has(part)) return part;
    return holdingPaths({ ...part, output: outputWithNote(part, notes.get(part)!) }, part);
  };
  return notes.size === 0 ? [...messages] : withoutReasoning(
    messages.map((message) =>
      partsOf(message).some((part) => notes.has(part))
        ? { ...message, content: partsOf(message).map(replace) }
        : message
    ),
  );
}

function noteFor({ output }: Part, whereabouts: string): string {
  const text = typeof output!.value === "string" ? output!.value : toJson(output!.value);
  return `[${text.length} characters ${whereabouts}. Start: ${clip(text, 60)}]`;
}

/** Replaces tool results by notes that say they are gone. */
export function dropResults<M extends Message>(messages: readonly M[], parts: Part[]): M[] {
  const whereabouts = "removed to save context; call the tool again if you need them";
  return replaceResults(messages, new Map(parts.map((part) => [part, noteFor(part, whereabouts)])));
}

/** Replaces tool results by notes, after saving them if there is an archive. */
export async function shedResults<M extends Message>(
  messages: readonly M[],
  parts: Part[],
  archive?: Archive,
): Promise<M[]> {
  if (!archive) return dropResults(messages, parts);
  const notes = new Map<Part, string>();
  for (const part of parts) {
    notes.set(part, noteFor(part, `moved to ${await archive.saveResult(part)}`));
  }
  if (parts.length > 0) await archive.saveReasoning(messages);
  return replaceResults(messages, notes);
}
