// Reads a Word document: its body, then its headers and footers, then its notes and comments.
import { inside, paragraph, remark } from "../document/content.ts";
import type { Block, Document, DocumentOptions } from "../document/types.ts";
import type { ZipArchive } from "../io/zip.ts";
import { streamElements } from "../office/elements.ts";
import { OfficePackage, type Part } from "../office/package.ts";
import { counted, listed } from "../table/wording.ts";
import { Numbering } from "./numbering.ts";
import { labelOf, type NoteKind, RunReader, type WordFile } from "./runs.ts";
import { Story, STORY_ELEMENTS } from "./story.ts";
import { Styles } from "./styles.ts";

async function readStory(file: WordFile, part: Part): Promise<Block[]> {
  const { office } = file;
  const story = new Story(file, new RunReader(file, part));
  for await (const element of streamElements(office.archive, part.path, new Set(STORY_ELEMENTS))) {
    await office.load(part, element);
    await story.add(element);
  }
  return story.end();
}

/** Each text once, however many sections have it. */
async function readMargins(file: WordFile, main: Part, kind: string): Promise<Block[]> {
  const stories = new Map<string, Block[]>();
  for (const path of new Set(file.office.related(main, kind))) {
    const blocks = await readStory(file, await file.office.part(path));
    if (blocks.length > 0) stories.set(JSON.stringify(blocks), blocks);
  }
  return [...stories.values()].flatMap((blocks) => [remark(`page ${kind}`), ...blocks]);
}

async function readNotes(file: WordFile, main: Part, kind: NoteKind): Promise<Block[]> {
  const { office, labels } = file;
  const [path] = office.related(main, `${kind}s`);
  if (!path) return [];
  const part = await office.part(path);
  const story = new Story(file, new RunReader(file, part));
  const notes = new Map<string, Block[]>();
  for await (const note of streamElements(office.archive, path, new Set([kind]))) {
    // Among the rest are the lines that part the notes from the page, and notes of deleted text.
    if (kind !== "comment" && !labels[kind].has(note.get("id"))) continue;
    await office.load(part, note);
    const [label, author] = [labelOf(file, kind, note.get("id")), note.get("author")];
    const lead = kind === "comment" ? [paragraph(`Comment${author ? ` by ${author}` : ""}:`)] : [];
    notes.set(label, inside([{ type: "note", label }], [...lead, ...await story.of(note)]));
  }
  return [...labels[kind].values()].flatMap((label) => notes.get(label) ?? []);
}

function notesOn({ changes, changeCount, hasHiddenText, numbering }: WordFile): string[] {
  const formats = [...numbering.unknownFormats];
  return [
    changeCount > 0 && changes === "accept" &&
    `accepted ${counted(changeCount, "tracked change")}. --track-changes all shows them`,
    hasHiddenText && "kept text that the document hides",
    formats.length > 0 && `wrote list numbers of the kind ${listed(formats)} as 1, 2, 3`,
  ].filter((note) => note !== false);
}

export async function readDocx(
  archive: ZipArchive,
  path: string,
  { changes = "accept" }: DocumentOptions,
): Promise<Document> {
  const [office, styles] = [new OfficePackage(archive), new Styles()];
  const file: WordFile = {
    office,
    styles,
    numbering: new Numbering(styles),
    changes,
    labels: { footnote: new Map(), endnote: new Map(), comment: new Map() },
    changeCount: 0,
    hasHiddenText: false,
  };
  const main = await office.part(path);
  for (const path of office.related(main, "styles")) await styles.read(archive, path);
  for (const path of office.related(main, "numbering")) await file.numbering.read(archive, path);
  const blocks = [
    ...await readStory(file, main),
    ...await readMargins(file, main, "header"),
    ...await readMargins(file, main, "footer"),
    ...await readNotes(file, main, "footnote"),
    ...await readNotes(file, main, "endnote"),
    ...await readNotes(file, main, "comment"),
  ];
  const { notes, gaps } = office.findings;
  return { format: "docx", blocks, notes: [...notesOn(file), ...notes], gaps };
}
