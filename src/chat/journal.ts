// A chat has one workspace, but its history can branch: by a retry, an edit, a Stop or a second tab.
// The journal records what each turn did, so that the model can be told what its history leaves out.
import { createHash } from "node:crypto";
import { type Message, partsOf } from "../context/messages.ts";
import { keyOfCall } from "./call_key.ts";
import { callsIn } from "./messages.ts";
import type { UploadLog } from "./uploads.ts";

/** What one turn did. */
export interface TurnRecord {
  id: string;
  /** The key of the user's message that it answered. */
  request: string;
  /** The keys of the model's calls. */
  calls: string[];
  /** The application's tools that it called, directly or from the shell. */
  tools: string[];
  /** The first of the files that it made, changed or removed. */
  paths: string[];
  /** How many files that were. */
  pathCount: number;
  /** The files that another turn wrote at the same time, and where that one's version is. */
  conflicts: { path: string; keptAs: string }[];
}

/** What the model was told beside one of the user's messages. */
export interface Note {
  text: string;
  /** The turns, calls and paths that it covers. */
  covers: string[];
}

/** It is saved with the workspace, so later releases must go on reading it. */
export interface Journal extends UploadLog {
  turns: TurnRecord[];
  /** By the key of the message. They are kept so that a prompt's start never changes. */
  notes: Record<string, Note>;
  /** How many messages the history had when the journal began. */
  startedAt: number;
}

export function emptyJournal(startedAt: number): Journal {
  return { tokens: {}, written: {}, turns: [], notes: {}, startedAt };
}

/** The stored journal, with what a turn adds. */
export function extendJournal(stored: Journal | undefined, added: Journal): Journal {
  return {
    tokens: { ...stored?.tokens, ...added.tokens },
    written: { ...stored?.written, ...added.written },
    turns: [...stored?.turns ?? [], ...added.turns],
    notes: { ...stored?.notes, ...added.notes },
    startedAt: added.startedAt,
  };
}

/** A key for each of the user's messages, by its index. It changes when the message is edited. */
export function requestKeys(messages: readonly Message[]): Map<number, string> {
  const calls = callsIn(messages).filter(({ result }) => result);
  const repeats = new Map<string, number>();
  const keys = new Map<number, string>();
  for (const [index, message] of messages.entries()) {
    if (message.role !== "user") continue;
    // It does not depend on the whole history, since an application may send only the end of that.
    const before = calls.findLast(({ end }) => end < index);
    const texts = partsOf(message).map(({ text }) => text);
    const key = createHash("sha256").update(
      JSON.stringify([before && keyOfCall(before.call), texts]),
    )
      .digest("hex").slice(0, 16);
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    keys.set(index, `${key}.${repeats.get(key)}`);
  }
  return keys;
}
