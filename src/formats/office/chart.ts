// A chart as the table of its numbers, of which the file keeps a copy.
import { append, inline, paragraph } from "../document/content.ts";
import type { Block, Inline } from "../document/types.ts";
import type { Meter } from "../io/meter.ts";
import { dateFormatOf, formatSerial } from "../xlsx/serials.ts";
import type { Element } from "./elements.ts";

/** Texts by the index of their point. Not every point need have one. */
type Points = Map<number, string>;

const STEPS_PER_CELL = 100;
const CELL_BYTES = 50;

const textIn = (element?: Element): string =>
  (element?.find("p", "v") ?? [])
    .map((part) => part.text.trim() || part.find("t").map(({ text }) => text).join("")).join(" ");

function pointsOf(holder: Element, is1904: boolean): Points {
  const format = dateFormatOf(holder.find("formatCode")[0]?.text.slice(0, 255) ?? "", false);
  return new Map(
    holder.find("pt").map((point) => {
      const text = textIn(point);
      const date = format && text !== "" && formatSerial(Number(text), format, is1904);
      return [point.integer("idx") ?? 0, date || text];
    }),
  );
}

/** Categories can have levels, the innermost first. An outer name holds until the next one. */
function categoriesOf(holder: Element | undefined, is1904: boolean): Points {
  const levels = holder?.find("lvl") ?? [];
  const [names = new Map(), ...groups] = (levels.length > 0 || !holder ? levels : [holder])
    .slice(0, 8).map((level) => pointsOf(level, is1904));
  for (const level of groups) {
    let group = "";
    for (const [index, name] of names) {
      names.set(index, `${group = level.get(index) ?? group} ${name}`);
    }
  }
  return names;
}

/** Its title and its table. Without numbers, nothing. */
export function chartBlocks(root: Element, meter: Meter): Block[] {
  const is1904 = root.child("date1904")?.flag("val") ?? false;
  const series = root.find("ser").map((one, index) => ({
    name: textIn(one.child("tx")) || `Series ${index + 1}`,
    keys: categoriesOf(one.child("cat") ?? one.child("xVal"), is1904),
    values: pointsOf(one.child("val") ?? one.child("yVal") ?? one, is1904),
    sizes: one.child("bubbleSize") && pointsOf(one.child("bubbleSize")!, is1904),
  })).filter(({ values }) => values.size > 0);
  if (series.length === 0) return [];
  const cellsOf = (texts: (string | undefined)[]) =>
    texts.map((text = "") => {
      const cell: Inline[] = [];
      meter.spend(STEPS_PER_CELL);
      meter.reserve(CELL_BYTES);
      append(cell, inline(text), meter);
      return cell;
    });
  const indexesOf = (all: typeof series) =>
    [...new Set(all.flatMap(({ keys, values }) => [...keys.keys(), ...values.keys()]))]
      .sort((a, b) => a - b);
  const [{ keys: shared }] = series;
  const hasSizes = series.some(({ sizes }) => sizes);
  const isShared = !hasSizes &&
    series.every(({ keys }) => [...keys].every(([index, key]) => shared.get(index) === key));
  const header = isShared
    ? [root.find("xVal").length > 0 ? "x" : "Category", ...series.map(({ name }) => name)]
    : ["Series", "x", "y", ...hasSizes ? ["size"] : []];
  const rows = isShared
    ? indexesOf(series).map((index) =>
      cellsOf([shared.get(index) ?? `${index + 1}`, ...series.map((s) => s.values.get(index))])
    )
    : series.flatMap((one) =>
      indexesOf([one]).map((index) =>
        cellsOf([one.name, one.keys.get(index), one.values.get(index), one.sizes?.get(index)])
          .slice(0, header.length)
      )
    );
  const titles = root.find("title").map(textIn).filter(Boolean).join("; ");
  return [paragraph(`Chart${titles && `: ${titles}`}`), {
    type: "table",
    header: cellsOf(header),
    rows,
  }];
}
