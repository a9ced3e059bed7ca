// A page as plain text: in the order of reading, or laid out as it is on paper.
import { displayWidth } from "../../core/width.ts";
import type { Meter } from "../io/meter.ts";
import { median } from "../values/median.ts";
import { columnsOf, entriesOf } from "./columns.ts";
import { tidied } from "./glyphs.ts";
import { type Layer, layersOf } from "./layout.ts";
import { byBaseline, type Line, phrasesOf, textOf } from "./lines.ts";
import { boxAround, type PdfPage, runsOf, type Span, widthOf } from "./page.ts";
import { Rules } from "./rules.ts";

export interface TextOptions {
  /** `drawn` is the order in which the file has the text. */
  order: "reading" | "layout" | "drawn";
  /** Whether a word that a hyphen breaks at the end of a line stays so. */
  keepsHyphens?: boolean;
}

/** A cell, or words with no wide gap in them. Two spaces at least part one from the next. */
interface Field extends Span {
  text: string;
  column: number;
}

interface FieldLine extends Pick<Line, "baseline" | "size"> {
  fields: Field[];
}

const GAP = 2;
const MAX_BLANK_LINES = 4;
/** Tiny letters on a large page must not make lines of any length. */
const MAX_WIDTH = 1000;

function fieldLines({ sections, rules }: Layer): FieldLine[][] {
  return sections.map(({ lines, isTable }) => {
    const cells = isTable && entriesOf(lines, columnsOf(lines, rules), rules);
    return lines.map(({ baseline, size, phrases }, index) => {
      const groups = (cells ? cells[index].map((entry) => entry.phrases) : [phrases])
        .flatMap((some) => runsOf(some, (a, b) => b.left - a.right > 1.2 * size));
      const fields = groups.map((one) => ({ ...boxAround(one), text: textOf(one), column: 0 }));
      return { baseline, size, fields };
    });
  });
}

/** Pads the cells that end at one place, so that they do in the text too. */
function alignRight(table: readonly FieldLine[]): void {
  const cells = table.flatMap(({ fields }) =>
    fields.slice(1).map((field, i) => ({ field, before: fields[i] }))
  )
    .sort((a, b) => a.field.right - b.field.right);
  for (const group of runsOf(cells, (a, b) => b.field.right - a.field.right > 0.5)) {
    const left = group.reduce((least, { field }) => Math.min(least, field.left), Infinity);
    const width = group.reduce((most, { field }) => Math.max(most, displayWidth(field.text)), 0);
    if (
      group.length < Math.min(3, table.length / 2) ||
      group.some(({ before }) => before.right > left)
    ) {
      continue;
    }
    for (const { field } of group) {
      [field.left, field.text] = [left, " ".repeat(width - displayWidth(field.text)) + field.text];
    }
  }
}

/** Gives each field its column. Whatever ends left of it on paper ends left of it in the text. */
function place(fields: readonly Field[]): void {
  const byLeft = fields.toSorted((a, b) => a.left - b.left);
  const byRight = fields.toSorted((a, b) => a.right - b.right);
  const [start, end] = [byLeft[0].left, byRight.at(-1)!.right];
  const widths = fields.map((field) => widthOf(field) / Math.max(1, displayWidth(field.text)));
  const pitch = Math.max(median(widths), (end - start) / MAX_WIDTH, 0.01);
  let [free, ended] = [0, 0];
  for (const field of byLeft) {
    for (
      let other;
      (other = byRight[ended]) && other.right <= field.left && other !== field;
      ended++
    ) {
      // A line of small print across the page is in no column.
      if (
        widthOf(other) > (end - start) / 2 &&
        displayWidth(other.text) * pitch > 1.2 * widthOf(other)
      ) continue;
      free = Math.max(free, other.column + displayWidth(other.text) + GAP);
    }
    field.column = Math.max(
      Math.min(free, 2 * MAX_WIDTH),
      Math.round((field.left - start) / pitch),
    );
  }
}

function laidOut(layer: Layer): string[] {
  const sections = fieldLines(layer);
  sections.forEach((lines, index) => layer.sections[index].isTable && alignRight(lines));
  const lines = sections.flat();
  place(lines.flatMap(({ fields }) => fields));
  const rows = byBaseline(lines);
  const pitch = median(rows.slice(1).map(([row], i) => row.baseline - rows[i][0].baseline));
  return rows.flatMap((row, index) => {
    let [text, width] = ["", -GAP];
    for (const field of row.flatMap(({ fields }) => fields).sort((a, b) => a.left - b.left)) {
      const column = Math.max(field.column, width + GAP);
      text += " ".repeat(column - Math.max(width, 0)) + field.text;
      width = column + displayWidth(field.text);
    }
    const step = Math.min(Math.max(pitch, row[0].size), 2 * row[0].size);
    const drop = index > 0 ? (row[0].baseline - rows[index - 1][0].baseline) / step : 0;
    return [
      ...Array(Math.min(Math.max(Math.floor(drop - 0.4), 0), MAX_BLANK_LINES)).fill(""),
      text,
    ];
  });
}

/** A small letter, a hyphen, and on the next line a small letter. */
export function isBrokenWord(line: string, next: string): boolean {
  return /\p{Ll}[-\u2010\xad]$/u.test(line.slice(-3)) && /^\p{Ll}/u.test(next);
}

function inReadingOrder(layer: Layer, keepsHyphens?: boolean): string[] {
  return fieldLines(layer).flatMap((lines, index) => {
    const { isTable } = layer.sections[index];
    const pitch = median(lines.slice(1).map((line, i) => line.baseline - lines[i].baseline));
    const isApart = (a: FieldLine, b: FieldLine) =>
      !isTable && b.baseline - a.baseline > Math.min(1.3 * pitch, 2.4 * b.size);
    return runsOf(lines, isApart).flatMap((paragraph) => {
      const texts = paragraph.map(({ fields }) => fields.map(({ text }) => text).join("  "));
      const joined = runsOf(texts, (a, b) => keepsHyphens || isTable || !isBrokenWord(a, b))
        .map((run) => run.map((text, i) => i < run.length - 1 ? text.slice(0, -1) : text).join(""));
      return [...joined, ""];
    });
  });
}

function asDrawn(page: PdfPage, meter: Meter): string[] {
  return runsOf(tidied(page.glyphs), (a, b) => a.pen.angle !== b.pen.angle).flatMap((glyphs) =>
    runsOf(
      phrasesOf(glyphs, new Rules([], meter)),
      (a, b) => Math.abs(a.baseline - b.baseline) > b.size / 2,
    )
      .map(textOf)
  );
}

/** The lines of a page. Text that runs in other directions comes after the rest. */
export async function linesOfPage(
  page: PdfPage,
  meter: Meter,
  options: TextOptions,
): Promise<string[]> {
  if (options.order === "drawn") return asDrawn(page, meter);
  return (await layersOf(page, meter)).flatMap((layer, index) =>
    options.order === "reading"
      ? inReadingOrder(layer, options.keepsHyphens)
      : [...index > 0 ? [""] : [], ...laidOut(layer)]
  );
}
