// What an engine finds on a page of a PDF, and the geometry that the layout works with.
import type { Style } from "../document/types.ts";

/** In points. `top` is less than `bottom`. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** What the glyphs of one string share. */
export interface Pen {
  /** The direction of writing in whole degrees, clockwise from left to right. */
  angle: number;
  size: number;
  style: Style;
}

/** Its numbers are those of the page turned so that it is upright. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  baseline: number;
  pen: Pen;
  /** A space that the file has before it, or one that the engine sees in a gap. */
  space?: "written" | "seen";
}

export interface PdfPage {
  number: number;
  box: Box;
  /** In the order in which they are drawn, which is mostly the order of reading. */
  glyphs: Glyph[];
  /** Level and upright lines. */
  rules: Box[];
  /** Small shapes, as browsers draw for bullets. */
  dots: Box[];
  pictures: Box[];
  /** Whether it has curves, as text has that was turned into outlines. */
  hasCurves: boolean;
  comments: { author: string; text: string }[];
  /** How many glyphs have no known character, and how many lie outside the page. */
  unknownCount: number;
  outsideCount: number;
}

/** A box as it lies when the page is turned so that text at this angle is upright. */
export function turned(box: Box, angle: number): Box {
  const { left, right, top, bottom } = box;
  if (angle === 90) return { left: top, right: bottom, top: -right, bottom: -left };
  if (angle === 180) return { left: -right, right: -left, top: -bottom, bottom: -top };
  return angle === 270 ? { left: -bottom, right: -top, top: left, bottom: right } : box;
}

export function boxAround(boxes: readonly Box[]): Box {
  const all = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { left, right, top, bottom } of boxes) {
    all.left = Math.min(all.left, left);
    all.right = Math.max(all.right, right);
    all.top = Math.min(all.top, top);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

export type Span = Pick<Box, "left" | "right">;

export const widthOf = ({ left, right }: Span): number => right - left;
export const centreOf = ({ left, right }: Span): number => (left + right) / 2;
export const middleOf = ({ top, bottom }: Box): number => (top + bottom) / 2;

/** How much width two spans share. Less than 0 is the gap between them. */
export const overlapOf = (a: Span, b: Span): number =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The share of the items that pass a test. */
export function shareOf<T>(items: readonly T[], test: (item: T, index: number) => unknown): number {
  return items.filter(test).length / Math.max(items.length, 1);
}

/** Cuts a list wherever `isCut` says so of an item and the one before it. */
export function runsOf<T>(items: readonly T[], isCut: (before: T, item: T) => boolean): T[][] {
  const runs: T[][] = [];
  items.forEach((item, index) => {
    if (index === 0 || isCut(items[index - 1], item)) runs.push([]);
    runs.at(-1)!.push(item);
  });
  return runs;
}
