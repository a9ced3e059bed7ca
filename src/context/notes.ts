// The messages that stand in for removed history.
import { holdingPaths } from "../core/held_paths.ts";
import { estimateMessageTokens } from "./estimate.ts";
import { type Message, partsOf, systemCount, withoutReasoning } from "./messages.ts";

/** The kinds of note, which are also their tags. */
export type NoteKind = "conversation_summary" | "removed_messages";

function isNote(message: Message, kind: NoteKind): boolean {
  return message.role === "user" && partsOf(message)[0]?.text?.startsWith(`<${kind}>\n`) === true;
}

/** Whether a message is the summary of an earlier compaction. */
export function isSummary(message: Message): boolean {
  return isNote(message, "conversation_summary");
}

/** Whether a message is the user's own, and no note. */
export function isRequest(message: Message): boolean {
  return message.role === "user" && !isSummary(message) && !isNote(message, "removed_messages");
}

/** A span of history that is about to be replaced by a note. */
export interface Cut<M> {
  system: M[];
  /** All of the span. */
  old: M[];
  /** The messages of the span that stay, after the note. */
  kept: M[];
  tail: M[];
}

/**
 * Cuts the history at `end`. The user's latest request stays word for word, as an agent that
 * loses it loses its task, unless it is longer than `room` tokens.
 */
export function cutAt<M extends Message>(
  messages: readonly M[],
  end: number,
  room: number,
): Cut<M> {
  const system = messages.slice(0, systemCount(messages));
  const old = messages.slice(system.length, end);
  const request = messages.findLast(isRequest);
  const kept = old.filter((message) =>
    message.role === "system" || (message === request && estimateMessageTokens(message) <= room)
  );
  return { system, old, kept, tail: messages.slice(Math.max(end, system.length)) };
}

/** The history with a note in place of the span. */
export function withNote<M extends Message>(cut: Cut<M>, kind: NoteKind, text: string): M[] {
  const body = text.replaceAll(`</${kind}>`, `&lt;/${kind}>`);
  const note = holdingPaths(
    { role: "user", content: `<${kind}>\n${body}\n</${kind}>` } as M,
    cut.old,
  );
  const { system = [], other = [] } = Object.groupBy(
    cut.kept,
    ({ role }) => role === "system" ? "system" : "other",
  );
  return withoutReasoning([...cut.system, ...system, note, ...other, ...cut.tail]);
}
