// Making and reading the content of blocks.
import { FormatError } from "../io/errors.ts";
import type { Meter } from "../io/meter.ts";
import type { Block, Container, DocumentOptions, Inline, Style } from "./types.ts";

/** About what an inline takes in memory besides its text, with its share of a block. */
const INLINE_BYTES = 200;

const MAX_LIST_DEPTH = 12;

export const PLAIN: Style = {};

export function inline(text: string, style = PLAIN): Inline {
  return { type: "text", text, style };
}

export function paragraph(text: string, within?: readonly Container[]): Block {
  return { type: "paragraph", content: [inline(text)], within };
}

export function remark(text: string): Block {
  return { type: "remark", text };
}

function isSameStyle(a: Style, b: Style): boolean {
  return a === b || !a.isBold === !b.isBold && !a.isItalic === !b.isItalic &&
      !a.isStruck === !b.isStruck && !a.isCode === !b.isCode && a.script === b.script &&
      a.change === b.change && a.link === b.link;
}

/** Adds an inline, or lengthens the last one. The memory that this takes is the meter's. */
export function append(content: Inline[], next: Inline, meter: Meter): void {
  const last = content.at(-1);
  if (next.type === "text" && next.text === "") return;
  const joins = last?.type === "text" && next.type === "text" &&
    isSameStyle(last.style, next.style);
  meter.reserve(2 * next.text.length + (joins ? 0 : INLINE_BYTES));
  if (joins) last.text += next.text;
  else content.push(next);
}

export function isBlank(content: readonly Inline[]): boolean {
  return content.every(({ type, text }) => type === "text" && !/\S/.test(text));
}

/** The words alone, on one line. */
export function plainText(content: readonly Inline[]): string {
  return content.map(({ type, text }) => type === "text" ? text : "").join("")
    .replace(/\s+/g, " ").trim();
}

/** The same blocks, inside further containers. */
export function inside(outer: readonly Container[], blocks: readonly Block[]): Block[] {
  return blocks.map((block) => ({ ...block, within: [...outer, ...block.within ?? []] }));
}

/** Nests list items that are known only by their levels, of which some may be skipped. */
export class ListNesting {
  #open: { level: number; item: Container }[] = [];

  /** The containers of the next item. Levels that differ by no more than `slack` are one. */
  add(level: number, label?: string, slack = 0): Container[] {
    this.#open = this.#open.filter((above) => above.level < level - slack).slice(0, MAX_LIST_DEPTH);
    this.#open.push({ level, item: { type: "item", label } });
    return this.#open.map(({ item }) => item);
  }

  end(): void {
    this.#open = [];
  }
}

/** The numbers of the chosen pages or slides. As in poppler, a `last` of 0 is the end. */
export function pagesIn(count: number, { first = 1, last = 0 }: DocumentOptions): number[] {
  const [from, to] = [Math.max(first, 1), last < 1 ? count : Math.min(last, count)];
  if (from <= to || from === 1) return Array.from({ length: to - from + 1 }, (_, i) => from + i);
  throw new FormatError(`the first page (${from}) cannot be after the last page (${to})`);
}
