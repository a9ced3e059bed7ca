// Gives a file's new text, once that has been read back and found to say what jq gave.
import { listed } from "../../../../src/formats/table/wording.ts";
import { CommandError } from "../../process/process.ts";
import { Editor } from "./edit.ts";
import { endOfLine, parseStream, type Stream } from "./parse.ts";
import { isSame, type Value } from "./values.ts";
import type { Writer } from "./write.ts";

/** The text cannot be edited to say that. */
export class EditError extends CommandError {}

/** The line that starts a document, with all between it and the document before. */
const MARKER = /^---(?=\s|$)/m;

function edit(
  { text, roots }: Stream,
  values: readonly (Value | undefined)[],
  writer: Writer,
): string {
  if (roots.length === 0 && values[0] === null) return text;
  if (roots.length === 0) return `${text.replace(/(?<=.)$/, "\n")}${writer.document(values[0]!)}\n`;
  const editor = new Editor(text, writer);
  let [edited, at] = ["", 0];
  roots.forEach((root, i) => {
    const [gap, value] = [text.slice(at, root.start), values[i]];
    at = value === undefined ? endOfLine(text, root.end) : editor.endOf(root);
    // A document that goes takes its marker and its own comments along.
    if (value === undefined) {
      edited += gap.slice(0, MARKER.exec(gap)?.index ?? (i === 0 ? 0 : gap.length));
    } else edited += gap + editor.document(root, value);
    if (value === undefined && text[at] === "\n") at++;
  });
  if (editor.conflicts.length === 0) return edited + text.slice(at);
  throw new EditError(
    `the filter changes an anchor's value but not ${
      listed(editor.conflicts, 20)
    }, which YAML takes ` +
      "from it. To change them too, assign to all at once, as in (.a.x, .b.x) = 1. Or edit the text",
  );
}

/** Changes each document to its value, and removes one that has none. */
export async function editStream(
  stream: Stream,
  values: readonly (Value | undefined)[],
  writer: Writer,
): Promise<string> {
  const text = edit(stream, values, writer);
  if (text === stream.text) return text;
  const wanted = values.filter((value) => value !== undefined);
  const { ctx } = writer;
  const found = await parseStream(ctx, stream.name, text).catch((error) => {
    if (!(error instanceof CommandError)) throw error;
  });
  if (found && isSame(found.roots.map(({ value }) => value), wanted)) return text;
  throw new EditError(
    "this change cannot be made within the file's layout. Edit the text, or print the result to a new file",
  );
}
