// The headings and tables of Markdown and HTML.
import { tableOf } from "../../formats/grid/table.ts";
import type { TextFile } from "../../formats/io/text.ts";
import { readPage } from "../../formats/markup/read.ts";
import type { Table } from "../../formats/mod.ts";
import { recallFrom } from "../../formats/table/memo.ts";
import { counted, quoted } from "../../formats/table/wording.ts";
import { type Description, fitLines, fitList } from "./fit.ts";
import type { Shape, Subject } from "./subject.ts";
import { describePart, MAX_PARTS } from "./table.ts";

interface Outline {
  /** How many headings and tables there are, in words. */
  counts: string;
  tableCount: number;
  isEmpty: boolean;
  isMarkdown: boolean;
  lines: Description[];
}

/** `hasLines` says whether the text is the file's own, so that its lines can be named. */
export async function outlineOf(
  file: TextFile,
  format: "md" | "html",
  { meter, hasSql }: Subject,
  { hasLines = true } = {},
): Promise<Outline> {
  const context = { meter, options: {}, recall: recallFrom(undefined, 0, {}) };
  const { headings, headingCount, tables } = await readPage(file, format, context);
  const shown = [...tables.entries()].filter(([, { isLayout }]) => !isLayout);
  const parts: Description[] = [];
  for (const [index, { grid }] of shown.slice(0, MAX_PARTS)) {
    const labelOf = (table?: Table) =>
      `table #${index + 1}${
        table && hasLines && grid.place === "line" ? ` at line ${table.layout!.line}` : ""
      }`;
    parts.push(await describePart(tableOf(grid, context, ""), labelOf, hasSql));
  }
  const titles = headings.map(({ level, title }) => `${level} ${quoted(title)}`);
  return {
    counts: `${counted(headingCount, "heading")}, ${counted(shown.length, "table")}`,
    tableCount: shown.length,
    isEmpty: headingCount + tables.length === 0,
    isMarkdown: headings[0]?.level[0] === "#" || tables[0]?.grid.place === "line",
    lines: [
      (length) => fitList(titles, length, { total: headingCount }),
      fitLines([...parts, shown.length > MAX_PARTS ? `… ${shown.length - MAX_PARTS} more` : ""]),
    ],
  };
}

/** Undefined for Markdown with no heading and no table, which is only text. */
export async function describePage(
  file: TextFile,
  format: "md" | "html",
  subject: Subject,
): Promise<Shape | undefined> {
  const { counts, isEmpty, isMarkdown, lines } = await outlineOf(file, format, subject);
  if (format === "md" && isEmpty) return undefined;
  const describe = fitLines([`${isMarkdown ? "Markdown" : "HTML"}, ${counts}`, ...lines]);
  return { describe, extension: isMarkdown ? "md" : "html" };
}

/** Elements that a piece of HTML begins with, and that few XML formats have as their root. */
const HTML_ELEMENT = new RegExp(
  "^(?:html|head|body|meta|title|style|script|div|span|p|a|b|i|br|hr|img|picture|center|pre|" +
    "h[1-6]|ul|ol|li|table|tr|section|main|header|nav|article|details|form|strong|em)$",
  "i",
);

/** What text that begins with a tag is. A fragment may also be the start of Markdown. */
export function sniffMarkup(text: string): "page" | "fragment" | { xmlRoot: string } | undefined {
  const start = text.slice(0, 4000);
  if (!/^\s*<[a-z!?]/i.test(start)) return undefined;
  const root = /<([a-z_][\w:.-]*)(?=[\s/>])/i.exec(start.replace(/<!--.*?-->/gs, ""))?.[1];
  if (/<!doctype html/i.test(start) || root?.toLowerCase() === "html") return "page";
  if (!root) return undefined;
  const holdsHtml = HTML_ELEMENT.test(root) ||
    /(?<!\[)<(?:div|table|h[1-6]|p|ul)[\s>]/i.test(start);
  return holdsHtml && !/^\s*<\?xml/.test(start) ? "fragment" : { xmlRoot: root };
}
