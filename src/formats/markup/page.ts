// The tables of an HTML or Markdown page. They are kept in memory, as bytes.
import { Cells, type Grid } from "../grid/cells.ts";
import { firstTable } from "../grid/choose.ts";
import { tableOf } from "../grid/table.ts";
import { FormatError } from "../io/errors.ts";
import type { Meter } from "../io/meter.ts";
import type { Format, ReadContext, Reader } from "../table/types.ts";

export class PageTable {
  /** Where the next row goes. */
  readonly cells = new Cells();
  readonly headerLines: number[] = [];
  readonly findings = { notes: [] as string[], doubts: [] as string[] };
  /** Whether it only arranges other tables on the page. */
  isLayout = false;
  readonly #full: Cells[] = [];

  constructor(
    public name: string,
    private readonly syntax: Pick<Grid, "place" | "delimiter">,
    private readonly meter: Meter,
  ) {
    meter.reserve(2 * this.cells.byteLength);
  }

  endRow(line: number): void {
    this.cells.endRow(line);
    if (!this.cells.isFull) return;
    const full = this.cells.packed();
    this.meter.reserve(full.byteLength);
    this.meter.spend(full.byteLength);
    this.#full.push(full);
    this.cells.clear();
  }

  /** Accounts for the last rows. */
  end(): void {
    this.meter.reserve(this.cells.byteLength);
  }

  get grid(): Grid {
    const { headerLines, findings } = this;
    const rows = () => [...this.#full, this.cells].filter((cells) => cells.rows > 0);
    return { ...this.syntax, rows, headerLines, findings: () => findings };
  }
}

/** No more headings than this are kept. */
const MAX_HEADINGS = 200;

/** What a page holds. Markdown may have HTML in it, and then both add to one page. */
export class Page {
  readonly tables: PageTable[] = [];
  /** The level is as the page writes it, such as `##` or `h2`. */
  readonly headings: { level: string; title: string }[] = [];
  headingCount = 0;

  addHeading(level: string, title: string): void {
    if (this.headingCount++ < MAX_HEADINGS) this.headings.push({ level, title });
  }
}

export function readerOf(format: Format, { tables }: Page, context: ReadContext): Reader {
  if (tables.length === 0) {
    throw new FormatError(`there is no table in this ${format === "md" ? "Markdown" : "HTML"}`);
  }
  const grids = tables.map(({ grid, isLayout }) => isLayout ? undefined : grid);
  return {
    format,
    parts: tables.map(({ name, isLayout }) => ({ name, isHidden: isLayout })),
    choose: () => firstTable(grids, context.meter),
    read: (part) => tableOf(tables[part].grid, context, `${format} ${part}`),
  };
}
