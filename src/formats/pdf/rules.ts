// The lines that are drawn on a page. Programs draw a table's a cell at a time.
import type { Meter } from "../io/meter.ts";
import { type Box, centreOf, middleOf, turned, widthOf } from "./page.ts";

/** Lines this near are one, and so are pieces with a gap this small. */
const NEAR = 2.5;
const MIN_LENGTH = 5;
const STEPS_PER_RULE = 4;

/** Joins level lines, and gives them from the top down. */
function joined(pieces: readonly Box[]): Box[] {
  const rows: Box[][] = [];
  for (const piece of pieces.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const row = rows.at(-1);
    if (row && middleOf(piece) - middleOf(row[0]) < NEAR) row.push(piece);
    else rows.push([piece]);
  }
  return rows.flatMap((row) => {
    const y = middleOf(row[0]);
    const rules: Box[] = [];
    for (const { left, right } of row.sort((a, b) => a.left - b.left)) {
      const last = rules.at(-1);
      if (last && left - last.right < NEAR) last.right = Math.max(last.right, right);
      else rules.push({ left, right, top: y, bottom: y });
    }
    return rules.filter((rule) => widthOf(rule) >= MIN_LENGTH);
  });
}

export class Rules {
  /** From the top down. */
  readonly level: Box[];
  /** From left to right. */
  readonly upright: Box[];

  constructor(pieces: readonly Box[], private readonly meter: Meter) {
    const isLevel = (piece: Box) => widthOf(piece) >= piece.bottom - piece.top;
    this.level = joined(pieces.filter(isLevel));
    this.upright = joined(pieces.filter((piece) => !isLevel(piece)).map((one) => turned(one, 270)))
      .map((rule) => turned(rule, 90));
  }

  /** The upright rules that pass the height `y`, between two places. */
  uprightAt(y: number, left = -Infinity, right = Infinity): Box[] {
    this.meter.spend(STEPS_PER_RULE * this.upright.length);
    return this.upright.filter((rule) =>
      rule.top < y && rule.bottom > y && centreOf(rule) >= left && centreOf(rule) <= right
    );
  }

  /** The level rules between two heights. With `x`, only those that pass it. */
  levelIn(top: number, bottom: number, x?: number): Box[] {
    this.meter.spend(STEPS_PER_RULE * this.level.length);
    return this.level.filter((rule) =>
      rule.top > top && rule.top < bottom && (x === undefined || rule.left < x && rule.right > x)
    );
  }
}
