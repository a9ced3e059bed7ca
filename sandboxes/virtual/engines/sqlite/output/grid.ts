// The layouts that must see every row before they can print the first.
import { FLOAT, INTEGER } from "../binding/api.ts";
import type { Statement } from "../binding/statement.ts";
import { formatCell, formatTitles } from "./cells.ts";
import type { Layout, Mode } from "./mode.ts";
import type { Printer, Write } from "./printer.ts";
import { displayWidth, wrapText } from "./width.ts";

/** What a kept cell takes beside its text: a string, and its place in two growing lists. */
const CELL_BYTES = 80;

/** The left end, the fill, the joint and the right end of a line across the grid. */
type Rule = readonly [string, string, string, string];

interface Frame {
  bar: string;
  top?: Rule;
  belowTitles: Rule;
  /** Between rows, once any of them takes several lines. */
  between?: Rule;
  bottom?: Rule;
}

const PLUSES: Rule = ["+", "-", "+", "+"];

const FRAMES: Partial<Record<Layout, Frame>> = {
  box: {
    bar: "│",
    top: ["╭", "─", "┬", "╮"],
    belowTitles: ["╞", "═", "╪", "╡"],
    between: ["├", "─", "┼", "┤"],
    bottom: ["╰", "─", "┴", "╯"],
  },
  table: { bar: "|", top: PLUSES, belowTitles: PLUSES, between: PLUSES, bottom: PLUSES },
  markdown: { bar: "|", belowTitles: ["|", "-", "|", "|"] },
};

function pad(text: string, width: number, align: string): string {
  const room = Math.max(0, width - displayWidth(text));
  const left = align === "R" ? room : align === "C" ? room >> 1 : 0;
  return " ".repeat(left) + text + " ".repeat(room - left);
}

function trimSpaces(line: string): string {
  let end = line.length;
  while (line[end - 1] === " ") end--;
  return line.slice(0, end);
}

/** Prints the box, table, markdown and column layouts. */
export class Grid implements Printer {
  readonly #mode: Mode;
  readonly #write: Write;
  readonly #hold: (bytes: number) => void;
  readonly #frame?: Frame;
  readonly #cells: string[] = [];
  readonly #isNumber: boolean[] = [];
  #titles: string[] = [];
  #widths: number[] = [];
  #heldBytes = 0;
  #isTall = false;

  /** `hold` is told how much memory the rows take so far, and throws when that is too much. */
  constructor(mode: Mode, write: Write, hold: (bytes: number) => void) {
    this.#mode = mode;
    this.#write = write;
    this.#hold = hold;
    this.#frame = FRAMES[mode.layout];
  }

  row(row: Statement): void {
    if (this.#cells.length === 0) {
      this.#titles = formatTitles(row, this.#mode);
      this.#widths = this.#titles.map(() => 0);
      if (this.#mode.headers) this.#titles.forEach((title, i) => this.#measure(title, i));
    }
    for (let i = 0; i < this.#widths.length; i++) {
      const type = row.type(i);
      const cell = formatCell(row, i, this.#mode);
      this.#isNumber.push(type === INTEGER || type === FLOAT);
      this.#cells.push(cell);
      this.#measure(cell, i);
      this.#heldBytes += cell.length + CELL_BYTES;
    }
    this.#hold(this.#heldBytes);
  }

  end(): void {
    if (this.#cells.length === 0) return;
    this.#settleWidths();
    const { headers, border, align, widths } = this.#mode;
    const frame = this.#frame;
    const count = this.#widths.length;
    if (border) this.#rule(frame?.top);
    if (headers) {
      this.#lines(this.#titles, () => "C");
      if (frame) this.#rule(frame.belowTitles);
      else this.#line(this.#widths.map((width) => "-".repeat(width)));
    }
    for (let at = 0; at < this.#cells.length; at += count) {
      if (at > 0 && this.#isTall) frame ? this.#rule(frame.between) : this.#write("\n");
      this.#lines(
        this.#cells.slice(at, at + count),
        (i) => align[i] ?? (widths[i] < 0 || this.#isNumber[at + i] ? "R" : "L"),
      );
    }
    if (border) this.#rule(frame?.bottom);
  }

  #measure(text: string, column: number): void {
    this.#widths[column] = Math.max(this.#widths[column], displayWidth(text));
    this.#isTall ||= text.includes("\n");
  }

  #settleWidths(): void {
    const { widths, wrap } = this.#mode;
    this.#widths = this.#widths.map((needed, i) => {
      const width = Math.abs(widths[i] ?? 0) || Math.min(needed, wrap || Infinity);
      this.#isTall ||= width < needed;
      return width;
    });
  }

  #lines(cells: string[], alignOf: (column: number) => string): void {
    const wrapped = cells.map((cell, i) => wrapText(cell, this.#widths[i], this.#mode.wordWrap));
    const height = wrapped.reduce((most, lines) => Math.max(most, lines.length), 1);
    for (let n = 0; n < height; n++) {
      this.#line(wrapped.map((lines, i) => pad(lines[n] ?? "", this.#widths[i], alignOf(i))));
    }
  }

  #line(padded: string[]): void {
    if (!this.#frame) return this.#write(`${trimSpaces(padded.join("  "))}\n`);
    const { bar } = this.#frame;
    const inner = ` ${padded.join(` ${bar} `)} `;
    this.#write(this.#isOpenSided() ? `${trimSpaces(inner)}\n` : `${bar}${inner}${bar}\n`);
  }

  #rule(rule?: Rule): void {
    if (!rule) return;
    const [left, fill, joint, right] = rule;
    const inner = this.#widths.map((width) => fill.repeat(width + 2)).join(joint);
    this.#write(this.#isOpenSided() ? `${inner}\n` : `${left}${inner}${right}\n`);
  }

  #isOpenSided(): boolean {
    return !this.#mode.border && this.#mode.layout !== "markdown";
  }
}

const SCREEN_WIDTH = 80;

/** Lays names out in as many columns as fit a screen, as `.tables` does. */
export function inColumns(names: string[]): string {
  const sizes = names.map(displayWidth);
  const widthsFor = (height: number): number[] =>
    Array.from(
      { length: Math.ceil(names.length / height) },
      (_, i) => sizes.slice(i * height, (i + 1) * height).reduce((a, b) => Math.max(a, b)),
    );
  const spare = (widths: number[]): number => widths.reduce((room, w) => room - w, SCREEN_WIDTH);
  let height = names.length;
  for (let count = 2; height > 1; count++) {
    const widths = widthsFor(Math.ceil(names.length / count));
    if (spare(widths) < 2 * (widths.length - 1)) break;
    height = Math.ceil(names.length / count);
  }
  const widths = widthsFor(height);
  const gap = " ".repeat(Math.max(2, Math.min(5, Math.floor(spare(widths) / (widths.length - 1)))));
  return Array.from({ length: height }, (_, row) => {
    const cells = widths.map((width, i) => pad(names[i * height + row] ?? "", width, "L"));
    return `${trimSpaces(cells.join(gap))}\n`;
  }).join("");
}
