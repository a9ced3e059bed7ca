// Reads the headings and pipe tables of a Markdown page.
import { decodeHTMLStrict } from "entities/decode";
import { Mark } from "../grid/cells.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter } from "../io/meter.ts";
import { MAX_RECORD_BYTES, type TextFile } from "../io/text.ts";
import { isRule, splitRow } from "./pipes.ts";
import { type Page, PageTable } from "./page.ts";

const STEPS_PER_CHARACTER = 20;
const FRONT_MATTER = "---";

/** An escape, which is passed over, the mark of a footnote, or a link or picture with its text. */
const LINK = /\\.|\[\^\w{1,12}\]|!?\[((?:\\.|[^\\[\]]){0,2000})\]\([^\s()]*\)/g;

/** A cell's text, without links, or the emphasis or backticks around all of it. Other markup stays. */
function textOf(cell: string): string {
  const code = /^`([^`]+)`$/.exec(cell);
  if (code) return code[1].replaceAll("\\|", "|");
  const unlinked = (text: string) =>
    text.replace(LINK, (found, label = "") => found[0] === "\\" ? found : label);
  // A picture may be inside a link.
  if (cell.includes("[")) cell = unlinked(unlinked(cell)).trim();
  const plain = /^(\*{1,3}|_{1,3})([^\s*_](?:[^*_]*[^\s*_\\])?)\1$/.exec(cell)?.[2] ?? cell;
  return plain.replace(
    /\\([!-/:-@[-`{-~])|(<br ?\/?>)|&#?\w{1,32};/g,
    (found, escaped, lineBreak) => escaped ?? (lineBreak ? "\n" : decodeHTMLStrict(found)),
  );
}

async function* linesOf(file: TextFile, meter: Meter): AsyncGenerator<string[]> {
  let rest = "";
  for await (const text of file.strings()) {
    if (rest.length > MAX_RECORD_BYTES) {
      throw new FormatError("a line is longer than the limit of 8 MiB");
    }
    rest += text;
    if (!/[\r\n]/.test(text)) continue;
    // A CR at the very end may be half of a CRLF.
    const lines = rest.split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop()!;
    yield lines;
    await charge(meter, STEPS_PER_CHARACTER * text.length);
  }
  yield [rest.replace(/\r$/, "")];
}

/** Adds to the page, and tells whether the text also has HTML that would. */
export async function readMarkdown(file: TextFile, page: Page, meter: Meter): Promise<boolean> {
  const { tables } = page;
  let hasHtml = false;
  let table: PageTable | undefined;
  let [number, previous, heading, fence] = [0, "", "", ""];

  function addRow(to: PageTable, line: string, lineNumber: number): void {
    splitRow(line).forEach((cell, column) =>
      to.cells.putText(column, cell ? Mark.Plain : Mark.Empty, textOf(cell))
    );
    to.endRow(lineNumber);
  }

  function addHeading(level: string, title: string): void {
    page.addHeading(level, heading = textOf(title.slice(0, 200).replace(/ #+$/, "")));
  }

  function readLine(line: string): void {
    const [, marks, language] = /^(`{3,}|~{3,})\s*(\w*)/.exec(line) ?? [];
    const [, level, title] = /^(#{1,6})[ \t]+(.*)/.exec(line) ?? [];
    if (table && line.includes("|") && !marks) return addRow(table, line, number);
    table = undefined;
    const isUnderline = previous !== "" && /^(?:={3,}|-{3,})$/.test(line);
    if (fence) fence = (fence === FRONT_MATTER ? line : marks)?.startsWith(fence) ? "" : fence;
    else if (number === 2 && previous === FRONT_MATTER && /^[\w-]+:/.test(line)) fence = previous;
    // A fence around all of the page is only how a chat shows it.
    else if (marks) fence = number === 1 && /^(?:|md|markdown)$/.test(language) ? "" : marks;
    else if (previous.includes("|") && isRule(line)) {
      table = new PageTable(heading, { place: "line", delimiter: "|" }, meter);
      tables.push(table);
      table.headerLines.push(number - 1);
      addRow(table, previous, number - 1);
    } else if (level) addHeading(level, title);
    else if (isUnderline) addHeading(line[0] === "=" ? "#" : "##", previous);
    else hasHtml ||= /(?<!`)<(?:table|h[1-6]|html)\b/i.test(line);
    previous = fence || marks || table || level || isUnderline ? "" : line;
  }

  for await (const lines of linesOf(file, meter)) {
    for (const line of lines) {
      number++;
      readLine(line.replace(/^(?:> ?)+(?=\|)/, "").trim());
    }
  }
  for (const each of tables) each.end();
  return hasHtml;
}
