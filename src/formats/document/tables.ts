// Turns a table with merged and nested cells into the plain grid that Markdown has.
import { namesColumns } from "../grid/header.ts";
import { hasValues, type Row, rowOf } from "../grid/row.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter } from "../io/meter.ts";
import { MAX_COLUMNS } from "../table/types.ts";
import { STEPS_PER_PARSE } from "../values/local.ts";
import { inline, isBlank, plainText } from "./content.ts";
import type { Block, Inline } from "./types.ts";

export interface Cell {
  blocks: Block[];
  /** Default: 1. */
  colspan?: number;
  rowspan?: number;
}

export interface SourceRow {
  /** Without those that a cell from above reaches into. */
  cells: Cell[];
  /** Whether the document marks it as a part of the header. */
  isHeader?: boolean;
}

/** A place in the grid. All that one cell covers share the object. */
interface Slot {
  content: Inline[];
  column: number;
  width: number;
  lastRow: number;
}

type SlotRow = (Slot | undefined)[];

const MAX_HEADER_ROWS = 4;
const SAMPLE_ROWS = 12;
const SLOT_BYTES = 16;
const STEPS_PER_SLOT = 30;
const LINE_BREAK = inline("\n");
const EMPTY: Inline[] = [];

/** A cell's blocks as lines. A table in it moves to `nested`. */
function linesOf(blocks: readonly Block[], nested: Block[]): Inline[] {
  if (blocks.length === 1 && "content" in blocks[0] && !blocks[0].within?.length) {
    return blocks[0].content;
  }
  return blocks.flatMap((block, index): Inline[] => {
    const item = block.within?.at(-1);
    const isFirst = item?.type === "item" && item !== blocks[index - 1]?.within?.at(-1);
    const start = isFirst ? [LINE_BREAK, inline(`${item.label ?? "•"} `)] : [LINE_BREAK];
    if (block.type === "table") {
      nested.push({ ...block, within: undefined });
      return [...start, inline("(table below)")];
    }
    if (block.type === "rule") return [];
    if ("content" in block) return [...start, ...block.content];
    return [...start, inline(block.type === "remark" ? `(${block.text})` : block.text)];
  }).slice(1);
}

export class TableMaker {
  #hasRepeated = false;

  constructor(private readonly meter: Meter) {}

  get notes(): string[] {
    return this.#hasRepeated ? ["repeated merged cells in each row that they span"] : [];
  }

  /** The table, after its titles and before the tables in its cells. One cell is just a frame. */
  async blocksOf(source: readonly SourceRow[]): Promise<Block[]> {
    if (source.length === 1 && source[0].cells.length === 1) return source[0].cells[0].blocks;
    const nested: Block[] = [];
    const grid = await this.#place(source, nested);
    const columns = await this.#columnsOf(grid);
    const isTitle = (row: SlotRow) =>
      columns.length > 1 && columns.every((column) => row[column] && row[column] === row[0]);
    const start = Math.max(0, grid.findIndex((row, i) => !isTitle(row) || row[0]!.lastRow > i));
    const titles = source.slice(0, start).flatMap(({ cells }) => cells[0].blocks)
      .filter(({ type }) => type !== "table");
    const cellsOf = (row: SlotRow) =>
      columns.map((column) => row[column]?.column === column ? row[column].content : EMPTY);
    const sample = grid.slice(start, start + SAMPLE_ROWS)
      .map((row) => rowOf(cellsOf(row).map(plainText)));
    await charge(this.meter, STEPS_PER_PARSE * sample.length * columns.length);
    const marked = source.slice(start).findIndex(({ isHeader }) => !isHeader);
    const end = start + headerHeight(grid.slice(start, start + SAMPLE_ROWS), sample, marked);
    const header = columns.map((column) => nameOf(grid.slice(start, end), column));
    const rows = grid.slice(end).map((row, index) => {
      this.#hasRepeated ||= row.some((s) => s && s.lastRow > end + index && !isBlank(s.content));
      return cellsOf(row);
    }).filter((cells) => !cells.every(isBlank));
    const isEmpty = rows.length === 0 && header.every(isBlank);
    return [...titles, ...isEmpty ? [] : [{ type: "table" as const, header, rows }], ...nested];
  }

  async #place(source: readonly SourceRow[], nested: Block[]): Promise<SlotRow[]> {
    const grid: SlotRow[] = [];
    for (const [index, { cells }] of source.entries()) {
      const row = (grid.at(-1) ?? []).map((s) => s && s.lastRow >= index ? s : undefined);
      let column = 0;
      for (const { blocks, colspan: width = 1, rowspan = 1 } of cells) {
        while (row[column]) column++;
        if (column + width > MAX_COLUMNS) {
          throw new FormatError(`a table has more than ${MAX_COLUMNS} columns`);
        }
        const lastRow = Math.min(index + rowspan, source.length) - 1;
        const slot = { content: linesOf(blocks, nested), column, width, lastRow };
        do row[column++] = slot; while (column < slot.column + width && !row[column]);
      }
      grid.push(row);
      this.meter.reserve(SLOT_BYTES * (row.length + 8));
      await charge(this.meter, STEPS_PER_SLOT * (row.length + 1));
    }
    return grid;
  }

  /** The columns in which a cell starts. Word adds others wherever two rows' edges differ. */
  async #columnsOf(grid: readonly SlotRow[]): Promise<number[]> {
    const starts = new Set<number>();
    for (const row of grid) for (const slot of row) if (slot) starts.add(slot.column);
    this.meter.reserve(SLOT_BYTES * starts.size * grid.length);
    await charge(this.meter, STEPS_PER_SLOT * starts.size * grid.length);
    return [...starts].sort((a, b) => a - b);
  }
}

/**
 * How many rows name the columns. With 0, the header stays empty: a row of data in its place would
 * be missing from every sum, and the table reader can still find names further down.
 */
function headerHeight(grid: readonly SlotRow[], sample: readonly Row[], marked: number): number {
  if (grid.length === 0) return 0;
  const isNames = (index: number) =>
    index + 1 < sample.length &&
    (!hasValues(sample[index]) || namesColumns(sample[index], sample.slice(index + 1)));
  const [{ filled, first }] = sample;
  const hasGroups = (index: number) =>
    grid[index].some((slot, column) =>
      slot && !isBlank(slot.content) && column > slot.column &&
      grid[index + 1]?.[column]?.column === column
    );
  let height = marked > 0 && marked <= MAX_HEADER_ROWS ? marked : 0;
  if (height === 0) {
    const isFull = first <= 1 && filled >= sample[0].texts.length - first;
    if (!isNames(0) || !(isFull || hasGroups(0) && isNames(1))) return 0;
    height = 1;
  }
  const isBelowGroups = (index: number) => sample[index]?.filled > 1 && isNames(index);
  while (height < MAX_HEADER_ROWS && hasGroups(height - 1) && isBelowGroups(height)) height++;
  return height;
}

/** A column's name, after those of the groups that it is in. */
function nameOf(header: readonly SlotRow[], column: number): Inline[] {
  const slots = new Set(header.map((row) => row[column]));
  return [...slots].filter((slot) => slot && !isBlank(slot.content))
    .flatMap((slot) => [inline(" "), ...slot!.content]).slice(1);
}
