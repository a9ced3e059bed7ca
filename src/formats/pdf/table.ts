// A table of a PDF, which may go on over several pages.
import type { Cell, SourceRow } from "../document/tables.ts";
import type { Inline } from "../document/types.ts";
import type { Meter } from "../io/meter.ts";
import { columnsOf, entriesOf, touched } from "./columns.ts";
import { contentOf, isFigure, type Line } from "./lines.ts";
import { shareOf, type Span } from "./page.ts";
import { runOn } from "./paragraphs.ts";
import { type GridCell, gridOf } from "./rows.ts";
import type { Rules } from "./rules.ts";
import { fullestOf } from "./sections.ts";

const CELL_BYTES = 150;
const STEPS_PER_CELL = 1500;
const MAX_HEADER_ROWS = 4;

const phrasesIn = (cells: readonly GridCell[]) =>
  cells.flatMap(({ entries }) => entries.flatMap(({ phrases }) => phrases));
const keyOf = (row: readonly GridCell[]) =>
  phrasesIn(row).map(({ text }) => text).join("").replaceAll(" ", "");
const hasFigures = (row: readonly GridCell[]) => phrasesIn(row).some(isFigure);
const isBold = (row: readonly GridCell[]) =>
  phrasesIn(row).every(({ content }) => content[0].style.isBold);

export class PdfTable {
  readonly rows: SourceRow[] = [];
  /** That of its font. */
  readonly size: number;
  #columns: Span[];
  /** The text of the first rows, which the next page may repeat. */
  readonly #header: string[];
  readonly #hasFigures: boolean;
  readonly #isBodyBold: boolean;

  constructor(lines: readonly Line[], rules: Rules, private readonly meter: Meter) {
    this.#columns = columnsOf(lines, rules);
    const grid = this.#gridOf(lines, this.#columns, rules);
    this.size = fullestOf(lines).size;
    this.#header = grid.slice(0, MAX_HEADER_ROWS).map(keyOf);
    this.#hasFigures = shareOf(grid.slice(1), hasFigures) > 0.5;
    this.#isBodyBold = shareOf(grid.slice(1), isBold) > 0.5;
    // Only the first row can be sure to be a header, where the others have no figures either.
    const names = Math.max(1, grid.findIndex(hasFigures));
    this.#header.length = Math.min(this.#header.length, names);
    this.#add(grid);
  }

  /** The columns that some lines are in, if each of their phrases is in just one. */
  columnsUnder(lines: readonly Line[]): number[] | undefined {
    const places = lines.flatMap(({ phrases }) => phrases).map((phrase) => {
      const [index, another] = touched(this.#columns, phrase);
      const isIn = index !== undefined && another === undefined &&
        Math.abs(phrase.size - this.size) < 0.1 &&
        phrase.left > this.#columns[index].left - 2 * this.size;
      return isIn ? index : -1;
    });
    return places.includes(-1) ? undefined : places;
  }

  isHeader(text: string): boolean {
    return this.#header.includes(text.replaceAll(" ", ""));
  }

  /** Adds the lines of another page, if they go on with this table. `isCut` says that the page was full. */
  goOn(lines: readonly Line[], rules: Rules, isCut: boolean): boolean {
    const { length } = this.#columns;
    const seeded = columnsOf(lines, rules, this.#columns);
    const own = columnsOf(lines, rules);
    const candidates = [seeded, own].filter((columns) => columns.length === length);
    if (candidates.length === 0) return false;
    // Taken with the header, the rest of a row that the page cut in two would pass for a part of it.
    const split = this.#headerLinesIn(lines);
    const grid = [lines.slice(0, split), lines.slice(split)].filter((part) => part.length > 0)
      .flatMap((part) => this.#gridOf(part, candidates[0], rules));
    let repeated = 0;
    while (repeated < grid.length && keyOf(grid[repeated]) === this.#header[repeated]) repeated++;
    const isOtherHeader = grid.length > 1 && grid[0].length > length / 2 &&
      (this.#hasFigures && !hasFigures(grid[0]) ||
        !this.#isBodyBold && isBold(grid[0]) && !isBold(grid[1]));
    const isSame = seeded.length === length && isCut && !isOtherHeader &&
      shareOf(grid.flat(), ({ first, last }) => first !== last) < 0.2;
    if (repeated === 0 && !isSame) return false;
    this.#columns = seeded.length === length ? seeded : own;
    const rest = grid.slice(repeated);
    if (rest.length > 0 && this.#takeRestOfRow(rest[0])) rest.shift();
    this.#add(rest);
    return true;
  }

  /** How many of the first lines repeat the header. Its wrapped cells come in another order here. */
  #headerLinesIn(lines: readonly Line[]): number {
    const header = this.#header.join("");
    let [text, count] = ["", 0];
    while (count < lines.length && text.length < header.length) {
      text += lines[count++].phrases.map(({ text }) => text).join("").replaceAll(" ", "");
    }
    return [...text].sort().join("") === [...header].sort().join("") ? count : 0;
  }

  /** The words of a row that the end of the page cut in two. */
  #takeRestOfRow(row: readonly GridCell[]): boolean {
    const { cells } = this.rows.at(-1)!;
    const targets = row.map(({ first }) =>
      first > 0 && cells.length === this.#columns.length && cells[first].blocks[0]
    );
    if (hasFigures(row) || 2 * row.length > cells.length || !targets.every(Boolean)) return false;
    targets.forEach((block, index) =>
      block && "content" in block && this.#write(row[index], block.content)
    );
    return true;
  }

  #write({ entries }: GridCell, content: Inline[]): Inline[] {
    for (const { phrases } of entries) runOn(content, contentOf(phrases), this.meter, true);
    return content;
  }

  #gridOf(lines: readonly Line[], columns: readonly Span[], rules: Rules): GridCell[][] {
    this.meter.spend(STEPS_PER_CELL * lines.length * columns.length);
    return gridOf(lines, entriesOf(lines, columns, rules), columns, rules);
  }

  #add(grid: readonly GridCell[][]): void {
    /** For each column, the first row that no cell from above reaches. */
    const freeFrom = this.#columns.map(() => 0);
    grid.forEach((row, index) => {
      const cells: Cell[] = [];
      freeFrom.forEach((free, column) => {
        const cell = row.find(({ first }) => first === column);
        if (!cell && Math.max(free, freeFrom[column]) > index) return;
        this.meter.reserve(CELL_BYTES);
        if (!cell) return void cells.push({ blocks: [] });
        const content = this.#write(cell, []);
        const { first, last, rowspan } = cell;
        freeFrom.fill(index + rowspan, first, last + 1);
        cells.push({
          blocks: [{ type: "paragraph", content }],
          colspan: last - first + 1,
          rowspan,
        });
      });
      this.rows.push({ cells });
    });
  }
}
