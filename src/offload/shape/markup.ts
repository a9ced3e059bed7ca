// HTML and XML, read tag by tag and without building a tree.
import { MAX_LISTED, Outline, type Table } from "./outline.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const CONTENT_END = /<\/?(?:t[dhr]|table|thead|tbody)\b|<\/(?:h[1-6]|title)\b/i;

function entityText(entity: string, name: string): string {
  if (name[0] !== "#") return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
  const code = Number(`0${name.slice(1)}`);
  return code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : entity;
}

/** The visible text from `start` to the end of its heading or cell. */
function textAt(html: string, start: number): string {
  return html.slice(start, start + 2000).split(CONTENT_END, 1)[0]
    .replace(/<br\b[^<>]*>/gi, " ")
    .replace(/<[^<>]*>?/g, "")
    .replace(/&(#?\w+);/g, entityText)
    .replace(/\s+/g, " ").trim();
}

const MAX_HEADER_ROWS = 4;

/** A table being read. Its rows are headers for as long as they have only `th` cells. */
interface OpenTable {
  table: Table;
  isInHead?: boolean;
  /** The current row, until the first row of data has ended. */
  cells?: string[];
}

function readTableTag(open: OpenTable, tag: string, content: () => string): void {
  const isCell = tag === "th" || tag === "td";
  // Browsers supply a first `tr` that was left out.
  if (isCell && open.table.rows + open.table.header.length === 0) readTableTag(open, "tr", content);
  const { table, cells } = open;
  if (tag === "thead" || tag === "/thead" || tag === "tbody") open.isInHead = tag === "thead";
  else if (tag === "tfoot") table.hasFooter = true;
  else if (tag === "tr") {
    open.cells = table.rows === 0 && table.header.length < MAX_HEADER_ROWS ? [] : undefined;
    if (open.cells) table.header.push(open.cells);
    else table.rows++;
  } else if (cells && isCell) {
    if (cells.length < MAX_LISTED) cells.push(content());
    if (tag === "th" || open.isInHead || table.rows > 0) return;
    table.firstRow = table.header.pop();
    table.rows = 1;
  }
}

export function outlineHtml(text: string): Outline {
  const outline = new Outline("HTML");
  const open: OpenTable[] = [];
  // An attribute in quotes may hold a ">".
  const tags = /<!--|<(\/?[a-z][a-z\d]*)([\s/](?:(?:[^<>"]*"[^<"]*"){0,50}[^<>"]*|[^<>]*))?>/gi;
  for (let match; (match = tags.exec(text));) {
    const tag = match[1]?.toLowerCase();
    const content = () => textAt(text, tags.lastIndex);
    const isOpaque = tag === "script" || tag === "style" ||
      (tag === "svg" && !match[0].endsWith("/>"));
    if (tag === undefined || isOpaque) {
      const end = tag ? new RegExp(`</${tag}`, "gi") : /-->/g;
      end.lastIndex = tags.lastIndex;
      tags.lastIndex = end.test(text) ? end.lastIndex : text.length;
    } else if (/^(?:h[1-6]|title)$/.test(tag)) outline.addHeading(tag, content());
    else if (tag === "table") {
      open.push({ table: outline.addTable({ header: [], rows: 0 }) });
    } else if (tag === "/table") open.pop();
    else if (open.length > 0) {
      readTableTag(open.at(-1)!, tag, content);
      open.at(-1)!.table.hasSpans ||= /\b(?:col|row)span=["']?(?:[2-9]|1\d)/i.test(match[2] ?? "");
    }
  }
  return outline;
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
