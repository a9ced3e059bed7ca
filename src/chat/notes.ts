// Tells the model where the workspace is not what its history would have it believe.
import { type Message, partsOf, withoutReasoning } from "../context/messages.ts";
import { clip } from "../core/excerpt.ts";
import { heldPathsIn } from "../core/held_paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { keyOfCall } from "./call_key.ts";
import { type Journal, type Note, requestKeys, type TurnRecord } from "./journal.ts";
import { callsIn } from "./messages.ts";
import type { Uploads } from "./uploads.ts";

/** How many paths a note lists at one place, and so how many a turn's record needs. */
export const MAX_PATHS = 20;

/** The workspace as a turn finds it. */
export interface Found {
  sandbox: Sandbox;
  /** Whether it was in the store. */
  restored: boolean;
  journal: Journal;
  uploads: Uploads;
}

/** What the history shows, and what the notes in it have already covered. */
interface Known {
  requests: Set<string>;
  answered: Set<string>;
  covered: Set<string>;
}

function list(names: readonly string[], count = names.length): string {
  const shown = names.slice(0, MAX_PATHS).map((name) => clip(name, 200));
  return shown.join(", ") + (count > shown.length ? ` and ${count - shown.length} more` : "");
}

/** The calls that wrote in a workspace which was then never saved, or has expired. */
function lostCalls(messages: readonly Message[], found: Found, { covered }: Known): Note[] {
  const { journal, restored } = found;
  const saved = new Set(journal.turns.flatMap(({ calls }) => calls));
  const lost = callsIn(messages).filter(({ call, result, end }) =>
    ["bash", "writeFile"].includes(call.toolName!) && result &&
    !/^(?:error|execution-denied)/.test(`${result.output?.type}`) &&
    // A workspace may be older than its journal.
    !(restored && end < journal.startedAt)
  ).map(({ call }) => ({ key: keyOfCall(call), input: Object(call.input) }))
    .filter(({ key }) => !saved.has(key) && !covered.has(key));
  if (lost.length === 0) return [];
  const calls = lost.map(({ input }) => JSON.stringify(clip(`${input.command ?? input.path}`, 60)));
  const text = restored
    ? `What these calls wrote or changed was not saved: ${list(calls)}.`
    : "The workspace has expired or was not saved, so what earlier commands wrote or changed is gone.";
  return [{ text, covers: lost.map(({ key }) => key) }];
}

async function goneFiles(messages: readonly Message[], { sandbox }: Found, { covered }: Known) {
  const gone: string[] = [];
  for (const path of heldPathsIn(messages).filter((path) => !covered.has(path))) {
    if (!await sandbox.fileExists(path).catch(() => false)) gone.push(path);
  }
  const text = `These files are gone: ${list(gone)}. Get them again if you need them.`;
  return gone.length > 0 ? [{ text, covers: gone }] : [];
}

function conflictsOf(turn: TurnRecord, isOurs: boolean): Note[] {
  const pairs = turn.conflicts.map(({ path, keptAs }) => `${path} (${keptAs})`);
  const text = isOurs
    ? "Another reply wrote these files at the same time. Yours are in place, and its versions"
    : "Another reply replaced these files while they were being written. The earlier versions";
  return pairs.length > 0
    ? [{ text: `${text} are in brackets: ${list(pairs)}.`, covers: [turn.id] }]
    : [];
}

async function otherTurns({ journal, sandbox, uploads }: Found, known: Known): Promise<Note[]> {
  const news = journal.turns.filter(({ id }) => !known.covered.has(id));
  const unseen = news.filter(({ request, calls }) =>
    !known.requests.has(request) || !calls.every((key) => known.answered.has(key))
  );
  const conflicts = news.flatMap((turn) => conflictsOf(turn, !unseen.includes(turn)));
  const paths = [...new Set(unseen.flatMap((turn) => turn.paths))];
  const unlisted = unseen.reduce((sum, turn) => sum + turn.pathCount - turn.paths.length, 0);
  const tools = [...new Set(unseen.flatMap((turn) => turn.tools))];
  const hasMoved = unseen.length > 0 && sandbox.cwd !== sandbox.workingDirectory;
  if (paths.length + tools.length === 0 && !hasMoved) return conflicts;

  const sentences = [
    "A reply that you do not see in full (stopped, retried, edited or in another tab) ran here.",
    tools.length > 0 && `It called ${list(tools)}.`,
    paths.length > 0 && "It made, changed or removed these files, so do not rely on them or " +
      `append to them unchecked: ${list(paths, paths.length + unlisted)}.`,
    hasMoved && `The shell is now in ${sandbox.cwd}.`,
  ];
  for (const path of paths) {
    const copy = await uploads.restore(path);
    if (copy) sentences.push(`${path} as the user uploaded it is now in ${copy}.`);
  }
  const text = sentences.filter(Boolean).join(" ");
  return [{ text, covers: unseen.map(({ id }) => id) }, ...conflicts];
}

/** A history with its notes. */
export interface Annotated {
  messages: Message[];
  /** The key of the user's last message. */
  request: string;
  /** The note beside that message, by that key. */
  notes: Journal["notes"];
}

/** Puts back the notes of earlier turns, and adds what is new beside the user's last message. */
export async function annotate(history: readonly Message[], found: Found): Promise<Annotated> {
  const { journal } = found;
  const keys = requestKeys(history);
  const [lastIndex, request = ""] = [...keys].at(-1) ?? [];
  const nothing: Note = { text: "", covers: [] };
  // A message that is answered again gets a new note, but one that waited for an approval keeps it.
  const earlier = lastIndex === history.length - 1 ? nothing : journal.notes[request] ?? nothing;
  const noteAt = (key: string) => key === request ? earlier : journal.notes[key] ?? nothing;
  const answered = callsIn(history).filter(({ result }) => result);
  const known = {
    requests: new Set(keys.values()),
    answered: new Set(answered.map(({ call }) => keyOfCall(call))),
    covered: new Set([...keys.values()].flatMap((key) => noteAt(key).covers)),
  };
  const all = [
    earlier,
    ...lostCalls(history, found, known),
    ...await goneFiles(history, found, known),
    ...await otherTurns(found, known),
  ];
  const note = {
    text: all.map(({ text }) => text).join(" ").trim(),
    covers: all.flatMap(({ covers }) => covers),
  };
  const messages = history.map((message, index) => {
    const key = keys.get(index);
    const { text } = key === undefined ? nothing : key === request ? note : noteAt(key);
    if (!text) return message;
    const added = { type: "text", text: `[Workspace: ${text}]` };
    return { ...message, content: [...partsOf(message), added] };
  });
  // The notes and receipts of an expired workspace cannot be put back, and a provider that ties
  // reasoning to what came before it would refuse the changed history.
  const before = withoutReasoning(messages.slice(0, journal.startedAt));
  const notes = note.text || request in journal.notes ? { [request]: note } : {};
  return { messages: [...before, ...messages.slice(journal.startedAt)], request, notes };
}
