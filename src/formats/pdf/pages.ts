// Puts the pages of a PDF end to end, and joins the parts of tables that run over them.
import { paragraph, plainText, remark } from "../document/content.ts";
import type { Block } from "../document/types.ts";
import type { Meter } from "../io/meter.ts";
import { type Layer, layersOf } from "./layout.ts";
import { type Line, textOf } from "./lines.ts";
import { type Box, boxAround, type PdfPage } from "./page.ts";
import { type Paragraph, paragraphsOf } from "./paragraphs.ts";
import { MARGIN } from "./regions.ts";
import { PdfTable } from "./table.ts";

export type Item = Paragraph | PdfTable | Block;

/** The share of its height that a full page may leave free. */
const FREE_END = 0.25;
/** So many paragraphs at each end of a page may be its header or footer. */
const MAX_AT_END = 5;

const depthOf = (y: number, { top, bottom }: Box) => (y - top) / (bottom - top);

/** The table that ended the last page. */
interface OpenTable {
  table: PdfTable;
  /** Whether that page was full. */
  isCut: boolean;
}

export class PageJoiner {
  readonly items: Item[] = [];
  /** Whether a header or a footer that came again inside a table was left out. */
  hasSkipped = false;
  #open?: OpenTable;
  /** The texts at the ends of the last page, and of this one, without their pages' numbers. */
  #before = new Set<string>();
  #own = new Set<string>();
  #number = 0;

  constructor(private readonly meter: Meter) {}

  /** `lacks` is what the text cannot give of the page. */
  async add(page: PdfPage, lacks: readonly string[]): Promise<void> {
    const { meter, items } = this;
    const [main, ...others] = await layersOf(page, meter);
    [this.#before, this.#own, this.#number] = [this.#own, new Set(), page.number];
    const { goesOn, added } = main ? this.#read(main) : { goesOn: false, added: [] };
    if (!main) this.#open = undefined;
    for (const { sections, rules } of others) {
      for (const { lines, isTable } of sections) {
        added.push(
          ...isTable ? [new PdfTable(lines, rules, meter)] : paragraphsOf(lines, [], meter),
        );
      }
    }
    for (const { author, text } of page.comments) {
      meter.reserve(2 * text.length);
      added.push(paragraph(`Comment${author && ` by ${author}`}: ${text}`, [{ type: "quote" }]));
    }
    if (goesOn && added.length + lacks.length === 0) return;
    items.push(remark(`page ${page.number}${lacks.length > 0 ? `: ${lacks.join("; ")}` : ""}`));
    // The lines were only needed for joining.
    for (const item of added) items.push("lines" in item ? { ...item, lines: [] } : item);
  }

  #keyOf({ content }: Paragraph): string {
    return plainText(content).replace(new RegExp(`(?<![\\d.,])${this.#number}(?![\\d.,])`), "#");
  }

  #isRepeated(one: Paragraph): boolean {
    return this.#before.has(this.#keyOf(one)) ||
      this.#open?.table.isHeader(plainText(one.content)) === true;
  }

  #isAside(one: Paragraph): boolean {
    return this.#isRepeated(one) ||
      one.lineCount < 3 && /\bcontinued\b|\bcont['’.]/i.test(plainText(one.content));
  }

  #read(layer: Layer): { goesOn: boolean; added: Item[] } {
    const { sections, rules, dots, box } = layer;
    const parts = sections.flatMap(({ lines, isTable }): (Paragraph | Line[])[] =>
      isTable ? [lines] : paragraphsOf(lines, dots, this.meter)
    );
    const taken = this.#open ? this.#goOn(this.#open, parts, layer) : new Set();
    const added: Item[] = [];
    let open: OpenTable | undefined;
    parts.forEach((part, index) => {
      if (Array.isArray(part) || taken.has(part)) {
        const table = taken.has(part)
          ? this.#open!.table
          : new PdfTable(part as Line[], rules, this.meter);
        if (!taken.has(part)) added.push(table);
        const { bottom } = Array.isArray(part) ? boxAround(part) : part;
        open = { table, isCut: depthOf(bottom, box) > 1 - FREE_END };
        return;
      }
      if (index < MAX_AT_END || index >= parts.length - MAX_AT_END) {
        this.#own.add(this.#keyOf(part));
      }
      const isFooter = depthOf(part.top, box) > 1 - 1.5 * MARGIN && part.lineCount < 4;
      part.isAtEdge = depthOf(part.bottom, box) < 0.7 * MARGIN ||
        depthOf(part.top, box) > 1 - MARGIN;
      if (!isFooter && !this.#isAside(part)) open = undefined;
      if (taken.size > 0 && this.#isRepeated(part)) this.hasSkipped = true;
      else added.push(part);
    });
    this.#open = open;
    return { goesOn: taken.size > 0, added };
  }

  /** Gives the open table the parts at the top of a page that go on with it, and tells which they were. */
  #goOn(
    { table, isCut }: OpenTable,
    parts: readonly (Paragraph | Line[])[],
    { box, rules }: Layer,
  ): Set<unknown> {
    // One row, or the rest of one, is too little to have been seen as a table.
    const rest: Paragraph[] = [];
    let next: Line[] | undefined;
    for (const part of parts) {
      if (Array.isArray(part)) next = part;
      else if (this.#isAside(part)) continue;
      else if (
        isCut && !part.isBold && table.columnsUnder(part.lines) &&
        part.top > (rest.at(-1)?.top ?? -Infinity) &&
        part.top - (rest.at(-1)?.bottom ?? part.top) < 3 * part.size
      ) {
        rest.push(part);
        continue;
      } else if (
        isCut && depthOf(part.bottom, box) < MARGIN && part.size < 1.1 * table.size && !part.isBold
      ) continue;
      break;
    }
    const startsAnew = next && table.isHeader(textOf(next[0].phrases));
    // What stands above the header is the page's own, or a title that tells two tables apart.
    if (startsAnew && rest.some(({ bottom }) => depthOf(bottom, box) > MARGIN)) return new Set();
    const isClose = !next || rest.length === 0 ||
      next[0].top - rest.at(-1)!.bottom < 3 * table.size;
    const rows = startsAnew || !isClose ? [] : rest;
    const lines = rows.flatMap(({ lines }) => lines);
    if (next && table.goOn([...lines, ...next], rules, isCut)) return new Set([...rows, next]);
    const isRow = table.columnsUnder(lines)?.some((column) => column > 0) &&
      !/^\d+$/.test(textOf(lines.flatMap(({ phrases }) => phrases)));
    return new Set(isRow && table.goOn(lines, rules, isCut) ? rows : []);
  }
}
