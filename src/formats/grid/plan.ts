// Decides each column's type from its profile, and how its cells become values of that type.
import type { Column, ReadOptions } from "../table/types.ts";
import { Kind } from "../table/vector.ts";
import { counted, listed, quoted } from "../table/wording.ts";
import { formatDate, SERIAL_OF_1970 } from "../values/dates.ts";
import { parseLocal } from "../values/local.ts";
import { isCurrency } from "../values/local_numbers.ts";
import type { Way } from "../values/reading.ts";
import type { Grid } from "./cells.ts";
import type { Evidence, Example, Profile } from "./profile.ts";

export interface Plan extends Pick<Column, "type" | "mostly" | "places"> {
  /** Set where cells are spelled in a local way. */
  way?: Way;
  /** Whether dates with times are to be written alike, in UTC. */
  evensOut?: boolean;
  /** Whether whole numbers count days, as a spreadsheet's dates do. */
  isSerial?: boolean;
  notes: string[];
  doubt?: string;
}

/** Kinds that can share a column. */
const FAMILIES = {
  number: [Kind.Integer, Kind.Float, Kind.BigInteger, Kind.Decimal],
  date: [Kind.Date, Kind.DateTime],
  time: [Kind.Time],
  boolean: [Kind.Boolean],
  json: [Kind.Json],
  text: [Kind.Text],
} as const;
type Family = keyof typeof FAMILIES;

/** The days that spreadsheets count for 1980 to 2049. */
const SERIALS = { least: 29_221, most: 54_788 };
/** For the words of a column's name: those that make such numbers dates, and those that suggest it. */
const DATE_NAME = /\b(?:date|datum|fecha)\b(?! (?:id|key)\b)|. (?:at|on)$/;
const DATE_HINT = /(?:ed|\b(?:day|due|start|end|since))$/;

/** The families in a column, the largest first. */
function familiesOf({ counts, examples }: Profile) {
  return Object.entries(FAMILIES).map(([family, kinds]) => ({
    family: family as Family,
    count: kinds.reduce<number>((sum, kind) => sum + counts[kind], 0),
    example: kinds.flatMap((kind) => examples[kind] ?? []).sort((a, b) => a.line - b.line)[0],
  })).filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
}

export class Planner {
  /** The ways that columns settle by themselves. */
  readonly #ways = { number: new Set<Way>(), date: new Set<Way>() };

  constructor(
    private readonly grid: Grid,
    private readonly options: ReadOptions,
    profiles: readonly Profile[],
  ) {
    for (const profile of profiles) {
      const [only, other] = familiesOf(profile);
      if (other || profile.weak === only?.count) continue;
      const way = (only?.family === "date" ? profile.dates : profile.numbers).way;
      if (way !== undefined) this.#ways[only.family === "date" ? "date" : "number"].add(way);
    }
  }

  plan(name: string, profile: Profile): Plan {
    const plan = this.#typed(name, profile);
    const { errors, firstError, firstPadded, gapWords } = profile;
    if (plan.type !== "text" && plan.type !== "mixed" && gapWords.size > 0) {
      plan.notes.push(`read ${listed(Array.from(gapWords, quoted))} as NULL`);
    }
    if (firstPadded && plan.type === "text" && !this.options.raw && !this.options.preserve) {
      plan.notes.push(`kept the spaces around strings like ${this.#cite(firstPadded)}`);
    }
    if (firstError) {
      plan.notes.push(`read ${counted(errors, "error")} as NULL, like ${this.#cite(firstError)}`);
    }
    return plan;
  }

  #cite({ text, line }: Example): string {
    return `${quoted(text)} at ${this.grid.place} ${line}`;
  }

  #typed(name: string, profile: Profile): Plan {
    const [main, ...others] = familiesOf(profile);
    const untyped = (because?: string, family = main?.family): Plan => {
      const type = profile.natives > 0 ? "mixed" : "text";
      if (!because) return { type, notes: [] };
      const mostly = family === "number" || family === "date" ? family : undefined;
      return { type, mostly, notes: [`${type}, because ${because}`] };
    };
    if (!main || profile.weak === profile.values) return untyped();
    if (others.length > 0) {
      // What matters is the few cells that keep a column from being numbers or dates.
      const usual = main.family === "text" ? others[0] : main;
      const odd = [main, ...others].filter((one) => one !== usual);
      const count = odd.reduce((sum, one) => sum + one.count, 0);
      if (count > usual.count || this.options.raw) return untyped();
      const because = `it has ${counted(count, "value")} like ${this.#cite(odd[0].example)}`;
      return untyped(because, usual.family);
    }
    if (main.family === "text") return untyped();
    if (main.family === "boolean" || main.family === "json") {
      return { type: main.family, notes: [] };
    }

    const { against: [first, second] } = main.family === "number" ? profile.numbers : profile.dates;
    const [unit, otherUnit] = profile.units;
    const clash = first && second ? [first, second] : otherUnit && [unit[1], otherUnit[1]];
    if (clash) return untyped(`it has both ${clash.map((one) => this.#cite(one)).join(" and ")}`);
    if (unit && !isCurrency(unit[0]) && profile.withUnit < main.count) {
      return untyped(`only some values have a unit, like ${this.#cite(unit[1])}`);
    }
    return main.family === "number" ? this.#numbers(name, profile) : this.#dates(profile);
  }

  #numbers(name: string, profile: Profile): Plan {
    const { counts, numbers, firstLocal, least, most } = profile;
    const way = numbers.way ?? (numbers.ambiguous ? this.#decimalMark(profile) : 0);
    if (way === undefined) {
      const doubt = `${this.#cite(numbers.ambiguous!)} may have a decimal mark or a thousands ` +
        "mark. Name the file's decimal mark with --decimal . or --decimal ,";
      return { type: "decimal", notes: [], doubt };
    }
    const widest = profile.widest[way];
    const hasPoints = counts[Kind.Decimal] > 0 && (way === 0 || profile.natives > 0);
    const type = hasPoints || counts[Kind.Float] > 0 || widest === Kind.Decimal
      ? "decimal"
      : counts[Kind.BigInteger] > 0 || widest === Kind.BigInteger
      ? "bigint"
      : "integer";
    const local = way === 1 ? numbers.ambiguous ?? firstLocal : firstLocal;
    if (local) return { type, way, notes: conversion(local, way) };
    const maySerial = type === "integer" && least >= SERIALS.least && most <= SERIALS.most &&
      !this.options.raw && !this.grid.isTidy;
    const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]/g, " ").toLowerCase();
    const example = () =>
      `a spreadsheet's dates, in which ${least} is ${formatDate(least - SERIAL_OF_1970)}`;
    if (maySerial && DATE_NAME.test(words)) {
      return { type: "date", isSerial: true, notes: [`read the numbers as ${example()}`] };
    }
    if (type === "decimal") return { type, notes: [], places: profile.places };
    return { type, notes: maySerial && DATE_HINT.test(words) ? [`may be ${example()}`] : [] };
  }

  /** Settles a column in which every number is like 1,234 or 1.234, if anything does. */
  #decimalMark({ numbers, ambiguousMarks, units }: Profile): Way | undefined {
    if (this.options.decimal) return this.options.decimal === "." ? 0 : 1;
    if (ambiguousMarks.size > 1) return undefined;
    const { delimiter } = this.grid;
    const ways = this.#ways.number;
    const elsewhere = ways.size === 1 ? [...ways][0] : undefined;
    // Semicolons part the cells where the comma is the decimal mark, and commas where it is not.
    if (delimiter === ";") return elsewhere ?? numbers.likely;
    if (ambiguousMarks.has(",")) {
      return elsewhere ?? numbers.likely ?? (delimiter === "," && !ways.has(1) ? 0 : undefined);
    }
    if (ways.has(1)) return undefined;
    return [...units.keys()].some(isCurrency) ? elsewhere : 0;
  }

  #dates({ counts, dates, firstLocal, isUneven }: Profile): Plan {
    const type = counts[Kind.Time] > 0 ? "time" : counts[Kind.DateTime] > 0 ? "datetime" : "date";
    const way = dates.way ?? (dates.ambiguous ? this.#dayOrder(dates) : 0);
    if (way === undefined) {
      const doubt = `${this.#cite(dates.ambiguous!)} may have the day or the month first. ` +
        "Pass --dates dmy or --dates mdy";
      return { type, notes: [], doubt };
    }
    const local = dates.ambiguous ?? firstLocal;
    const { keepOffsets, preserve, raw } = this.options;
    const evensOut = isUneven && !keepOffsets && !preserve && !raw;
    const notes = local ? conversion(local, way) : [];
    if (evensOut) notes.push("wrote all times alike, and those with an offset in UTC");
    return { type, way: local || evensOut ? way : undefined, evensOut, notes };
  }

  #dayOrder({ likely }: Evidence): Way | undefined {
    if (this.options.dates) return this.options.dates === "dmy" ? 0 : 1;
    return likely ?? (this.#ways.date.size === 1 ? [...this.#ways.date][0] : undefined);
  }
}

function conversion({ text }: Example, way: Way): string[] {
  const clean = parseLocal(text)!.readings[way];
  return clean === text ? [] : [`read ${quoted(text)} as ${clean}`];
}
