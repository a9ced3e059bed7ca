// Reads the headings and tables of an HTML page, with each cell's text as a browser shows it.
import { type Handler, Parser } from "htmlparser2";
import { Mark } from "../grid/cells.ts";
import { Spans } from "../grid/spans.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter, Reservation } from "../io/meter.ts";
import type { TextFile } from "../io/text.ts";
import { MAX_COLUMNS, type ReadContext } from "../table/types.ts";
import { type Page, PageTable } from "./page.ts";

const STEPS_PER_CHARACTER = 15;
export const MAX_DEPTH = 1000;
const MAX_HEADER_ROWS = 4;

const UNSEEN = new Set(["script", "style", "template", "svg", "select"]);
const BLOCK = /^(?:p|div|li|ul|ol|h[1-6]|blockquote|pre|dd|dt)$/;
const HEADING = /^(?:h[1-6]|title)$/;
/** Where a block starts or ends. Several in a row are one line break, and at the ends they are none. */
const EDGE = "\ufdd0";

export type Attributes = Record<string, string>;

/** The text of a cell, a caption or a heading. */
interface Content {
  text: string;
  keepsSpace: boolean;
}

function shown({ text, keepsSpace }: Content): string {
  if (keepsSpace) return text.replaceAll(EDGE, "");
  return text.replace(/ +/g, " ").replace(/ ?\ufdd0[ \ufdd0]*/g, "\n").replace(/ ?\n ?/g, "\n")
    .trim();
}

export const spanOf = (value = ""): number =>
  Math.max(1, Math.min(MAX_COLUMNS, parseInt(value) || 1));

class TableBuilder {
  content?: Content;
  isInHead = false;
  #line = 0;
  #column = 0;
  #isInRow = false;
  #hasData = false;
  #hasNames = false;
  #cellCount = 0;
  #cell?: { colspan: number; rowspan: number };
  /** For each column, the last row that a cell from above takes. */
  readonly #takenUntil: number[] = [];
  readonly #spans = new Spans();

  constructor(readonly table: PageTable, private readonly raw: boolean) {}

  openRow(): void {
    this.closeRow();
    [this.#isInRow, this.#hasData, this.#column, this.#cellCount] = [true, false, 0, 0];
    this.#spans.fill(this.table.cells, ++this.#line);
  }

  openCell(isHeader: boolean, { colspan, rowspan, style = "" }: Attributes): void {
    this.closeCell();
    if (!this.#isInRow) this.openRow();
    while (this.#takenUntil[this.#column] >= this.#line) this.#column++;
    this.#cellCount++;
    this.#hasData ||= !isHeader && !this.isInHead;
    this.#cell = { colspan: spanOf(colspan), rowspan: spanOf(rowspan) };
    this.content = { text: "", keepsSpace: /white-space:\s*pre(?:-wrap)?\s*(?:;|$)/.test(style) };
  }

  closeCell(): void {
    if (!this.#cell) return;
    const [{ cells }, { colspan, rowspan }, content] = [this.table, this.#cell, this.content!];
    const text = shown(content);
    cells.putText(this.#column, text || content.keepsSpace ? Mark.Plain : Mark.Empty, text);
    if (rowspan > 1) {
      const lastLine = this.#line + rowspan - 1;
      if (!this.raw) this.#spans.add(cells, this.#column, lastLine);
      for (let i = 0; i < colspan; i++) this.#takenUntil[this.#column + i] = lastLine;
    }
    this.#column += colspan;
    this.#cell = this.content = undefined;
  }

  closeRow(): void {
    this.closeCell();
    if (!this.#isInRow) return;
    const { headerLines } = this.table;
    const isAtTop = headerLines.length === this.#line - 1 && this.#line <= MAX_HEADER_ROWS;
    // One cell across the table, below its names, heads a section.
    const isSection = this.#cellCount === 1 && this.#hasNames && !this.isInHead;
    if (isAtTop && !this.#hasData && !isSection) {
      this.#hasNames = this.#cellCount > 1;
      headerLines.push(this.#line);
      this.#spans.filled = 0;
    }
    this.table.endRow(this.#line);
    this.#isInRow = false;
  }

  close(isCut: boolean): void {
    this.closeRow();
    const { notes, doubts } = this.table.findings;
    notes.push(...this.#spans.notes);
    if (isCut && !this.raw) {
      doubts.push(
        "the page ends inside the table, as if it was cut off. Pass --raw to read what is there",
      );
    }
    this.table.end();
  }
}

export function isUnseen(
  name: string,
  { style = "", hidden, class: classes = "" }: Attributes,
): boolean {
  if (UNSEEN.has(name) || (name === "sup" && /\breference\b|\bfootnote/.test(classes))) return true;
  // A row or cell that a filter hides is data still.
  return name === "span" && (hidden !== undefined || /display:\s*none/.test(style));
}

class PageReader implements Partial<Handler> {
  /** Once this is set, the parser closes what the page left open. */
  hasEnded = false;
  readonly #open: TableBuilder[] = [];
  #depth = 0;
  /** The depth of the element that hides what is being read. */
  #unseenAt?: number;
  #heading?: Content;
  #lastHeading = "";

  constructor(
    private readonly page: Page,
    private readonly meter: Meter,
    private readonly raw: boolean,
  ) {}

  get #content(): Content | undefined {
    return this.#open.at(-1)?.content ?? this.#heading;
  }

  onopentag(name: string, attributes: Attributes): void {
    if (++this.#depth > MAX_DEPTH) throw new FormatError("the HTML is nested too deeply");
    if (isUnseen(name, attributes)) this.#unseenAt ??= this.#depth;
    if (this.#unseenAt !== undefined) return;
    const [builder, content] = [this.#open.at(-1), this.#content];
    if (name === "table") {
      const table = new PageTable(
        this.#lastHeading || attributes.id || "",
        { place: "row" },
        this.meter,
      );
      this.page.tables.push(table);
      this.#open.push(new TableBuilder(table, this.raw));
      if (builder) builder.table.isLayout ||= builder.table.headerLines.length === 0;
    } else if (builder && name === "tr") builder.openRow();
    else if (builder && (name === "td" || name === "th")) {
      builder.openCell(name === "th", attributes);
    } else if (builder && /^t(?:head|body|foot)$/.test(name)) builder.isInHead = name === "thead";
    else if (!content) {
      if (name === "caption" || HEADING.test(name)) this.#heading = { text: "", keepsSpace: false };
    } else if (name === "br") content.text += "\n";
    // Without a sign, 10² would be 102.
    else if (name === "sup" && /\d$/.test(content.text)) content.text += "^";
    else if (BLOCK.test(name)) content.text += EDGE;
  }

  ontext(text: string): void {
    const content = this.#content;
    if (!content || this.#unseenAt !== undefined) return;
    content.text += content.keepsSpace ? text : text.replace(/[\t\n\f\r]/g, " ");
  }

  onclosetag(name: string): void {
    const isUnseen = this.#unseenAt !== undefined;
    if (this.#unseenAt === this.#depth--) this.#unseenAt = undefined;
    if (isUnseen) return;
    const builder = this.#open.at(-1);
    if (name === "table") this.#open.pop()?.close(this.hasEnded);
    else if (name === "tr") builder?.closeRow();
    else if (name === "td" || name === "th") builder?.closeCell();
    else if (builder && name === "thead") builder.isInHead = false;
    else if (builder?.content) builder.content.text += BLOCK.test(name) ? EDGE : "";
    else if (this.#heading && (name === "caption" || HEADING.test(name))) {
      const title = shown(this.#heading).replaceAll("\n", " ");
      if (name !== "caption") this.page.addHeading(name, title);
      else if (builder && title) builder.table.name = title;
      if (name[0] === "h") this.#lastHeading = title;
      this.#heading = undefined;
    }
  }
}

/** Gives a parser all of a page, but does not end it. */
export async function feed(parser: Parser, file: TextFile, meter: Meter): Promise<void> {
  // The parser keeps an unfinished comment or tag, and a cell may be all of the page.
  const memory = new Reservation(meter);
  for await (const text of file.strings()) {
    memory.reserve(text.length);
    parser.write(text);
    await charge(meter, STEPS_PER_CHARACTER * text.length);
  }
  memory.release();
}

export async function readHtml(
  file: TextFile,
  page: Page,
  { meter, options }: ReadContext,
): Promise<void> {
  const reader = new PageReader(page, meter, options.raw === true);
  const parser = new Parser(reader);
  await feed(parser, file, meter);
  reader.hasEnded = true;
  parser.end();
}
