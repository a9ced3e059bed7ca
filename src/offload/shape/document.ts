// The headings and tables of Markdown and HTML.
import { counted, type Description, fitList, quoted } from "./fit.ts";

interface Table {
  columns: string[];
  rows: number;
  /** Markdown only. */
  line?: number;
}

/** More than any receipt can list. */
const MAX_LISTED = 200;

class Outline {
  readonly #headings: string[] = [];
  readonly #tables: Table[] = [];
  headingCount = 0;
  tableCount = 0;

  addHeading(level: string, title: string): void {
    if (this.headingCount++ < MAX_LISTED) this.#headings.push(`${level} ${quoted(title)}`);
  }

  addTable(table: Table): Table {
    if (this.tableCount++ < MAX_LISTED) this.#tables.push(table);
    return table;
  }

  describe(format: string): Description {
    const counts = [counted(this.headingCount, "heading"), counted(this.tableCount, "table")];
    const summary = [format, ...counts].join(", ");
    return (length) => {
      const room = length - summary.length - 2;
      const tableRoom = room - Math.min(this.#headings.join(", ").length, room / 2);
      const lines = this.#tables.map(({ columns, rows, line }, i) => {
        const label = `table ${i + 1}${line ? ` at line ${line}` : ""}, ${counted(rows, "row")}: `;
        return label + (fitList(columns.map(quoted), tableRoom - label.length - 20) || "no header");
      });
      const tables = fitList(lines, tableRoom, { separator: "\n", total: this.tableCount });
      const headings = fitList(this.#headings, room - tables.length, { total: this.headingCount });
      return [summary, headings, tables].filter(Boolean).join("\n");
    };
  }
}

function* linesOf(text: string): Generator<string> {
  // The start of a line tells its kind, and a short line keeps every pattern below cheap.
  for (const [line] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    yield line.slice(0, 8000).trimEnd();
  }
}

function cellsOf(line: string): string[] {
  const inner = line.trim().replace(/^\|/, "").replace(/(?<!\\)\|$/, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim());
}

function isRule(line: string): boolean {
  return /^[\s|:-]+$/.test(line) && line.includes("|") &&
    cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));
}

/** Undefined when the text has neither a heading nor a table. */
export function describeMarkdown(
  text: string,
): { hasTable: boolean; describe: Description } | undefined {
  const outline = new Outline();
  let [previous, fence, number] = ["", "", 0];
  let table: Table | undefined;
  let isFrontMatter = /^---\r?\n[\w-]+:/.test(text);
  for (const line of linesOf(text)) {
    number++;
    const marks = /^ {0,3}(`{3,}|~{3,})/.exec(line)?.[1];
    const heading = /^ {0,3}(#{1,6})[ \t]+(.*)/.exec(line);
    let isProse = false;
    if (isFrontMatter) isFrontMatter = number === 1 || line !== "---";
    else if (fence) fence = marks?.startsWith(fence) ? "" : fence;
    else if (table && !heading && line.includes("|")) table.rows++;
    else {
      table = undefined;
      if (marks) fence = marks;
      else if (heading) outline.addHeading(heading[1], heading[2].replace(/ #+$/, ""));
      else if (previous && isRule(line)) {
        table = outline.addTable({ columns: cellsOf(previous), rows: 0, line: number - 1 });
      } else if (previous && /^(?:={3,}|-{3,})$/.test(line)) {
        outline.addHeading(line[0] === "=" ? "#" : "##", previous);
      } else isProse = true;
    }
    previous = isProse ? line : "";
  }
  if (outline.headingCount + outline.tableCount === 0) return undefined;
  return { hasTable: outline.tableCount > 0, describe: outline.describe("Markdown") };
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };
const CONTENT_END = /<\/?(?:t[dhr]|table|thead|tbody)\b|<\/(?:h[1-6]|title)\b/i;

/** The visible text from `start` to the end of its heading or cell. */
function textAt(html: string, start: number): string {
  return html.slice(start, start + 2000).split(CONTENT_END, 1)[0]
    .replace(/<[^<>]*>?/g, "")
    .replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name: string) => ENTITIES[name])
    .replace(/\s+/g, " ").trim();
}

/** A table being read. Its first row is the header for as long as it has only `th` cells. */
interface OpenTable {
  table: Table;
  rowsSeen: number;
  isInHead: boolean;
}

function readTableTag(open: OpenTable, tag: string, content: () => string): void {
  const { table } = open;
  if (tag === "thead" || tag === "/thead" || tag === "tbody") open.isInHead = tag === "thead";
  else if (tag === "tr") {
    if (open.rowsSeen++ > 0 && !open.isInHead) table.rows++;
  } else if (open.rowsSeen === 1 && table.rows === 0 && (tag === "th" || tag === "td")) {
    if (tag === "td" && !open.isInHead) Object.assign(table, { rows: 1, columns: [] });
    else if (table.columns.length < MAX_LISTED) table.columns.push(content());
  }
}

/** Undefined for text that does not begin as HTML or XML. */
export function describeMarkup(text: string): Description | undefined {
  const start = text.slice(0, 4000);
  if (!/^\s*<[a-z!?]/i.test(start)) return undefined;
  if (!/<(?:!doctype html|html|head|body|div|table|h[1-6]|p|ul|section|main)[\s>]/i.test(start)) {
    const root = /<([a-z_][\w:.-]*)/i.exec(start)?.[1];
    return root ? () => `XML, root element ${quoted(root)}` : undefined;
  }
  const outline = new Outline();
  const open: OpenTable[] = [];
  const tags = /<!--|<(\/?[a-z][a-z\d]*)(?:[\s/][^<>]*)?>/gi;
  for (let match; (match = tags.exec(text));) {
    const tag = match[1]?.toLowerCase();
    const content = () => textAt(text, tags.lastIndex);
    if (tag === undefined || tag === "script" || tag === "style") {
      const end = tag ? new RegExp(`</${tag}`, "gi") : /-->/g;
      end.lastIndex = tags.lastIndex;
      tags.lastIndex = end.test(text) ? end.lastIndex : text.length;
    } else if (/^(?:h[1-6]|title)$/.test(tag)) outline.addHeading(tag, content());
    else if (tag === "table") {
      open.push({
        table: outline.addTable({ columns: [], rows: 0 }),
        rowsSeen: 0,
        isInHead: false,
      });
    } else if (tag === "/table") open.pop();
    else if (open.length > 0) readTableTag(open.at(-1)!, tag, content);
  }
  return outline.describe("HTML");
}
