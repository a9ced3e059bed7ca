// Parts of dates. Like SQLite's own functions, these turn a time with an offset into UTC first.
import { fromLatin1 } from "../../../../../../src/core/bytes.ts";
import { Kind } from "../../../../../../src/formats/mod.ts";
import { quoted } from "../../../../../../src/formats/table/wording.ts";
import {
  DAY_SECONDS,
  formatDateTime,
  isoKind,
  offsetOf,
  parseIso,
} from "../../../../../../src/formats/values/dates.ts";
import { SqliteError, type Value } from "../../binding/api.ts";
import type { Definitions } from "./define.ts";

const DAY_MS = DAY_SECONDS * 1000;
const MONTHS =
  "January February March April May June July August September October November December"
    .split(" ");
const DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** Undefined for NULL. `what` names the value in the error for anything else that is no date. */
export function momentIn(
  value: Value,
  what: () => string,
): ReturnType<typeof parseIso> | undefined {
  if (value === null) return undefined;
  const text = String(value);
  const kind = typeof value === "string" ? isoKind(fromLatin1(text), 0, text.length) : Kind.Null;
  if (kind !== Kind.Null) return parseIso(text);
  const label = what();
  throw new SqliteError(
    label[0] === "'"
      ? `${label} is not a date as SQL has them. Write '2026-01-31' or '2026-01-31 12:00:00'`
      : `${label} has ${quoted(text)}, which is not a date like 2026-01-31. ` +
        "to_date(x) reads other spellings, and gives NULL for words",
  );
}

function dateIn(value: Value, name: string): Date | undefined {
  const moment = momentIn(value, () => `the argument of ${name}()`);
  return moment && new Date((moment.seconds - offsetOf(moment.zone)) * 1000);
}

/** From Monday, which is 0. */
const weekdayOf = (date: Date) => (date.getUTCDay() + 6) % 7;
const monthsOf = (date: Date) => 12 * date.getUTCFullYear() + date.getUTCMonth();
const monthStart = (months: number) => new Date(0).setUTCFullYear(0, months, 1);

/** A week belongs to the year that has its Thursday. */
function isoWeek(date: Date): number {
  const thursday = new Date(+date + (3 - weekdayOf(date)) * DAY_MS);
  return Math.floor((+thursday - monthStart(12 * thursday.getUTCFullYear())) / DAY_MS / 7) + 1;
}

/** A unit of time numbers its periods, and knows when each starts. */
interface Unit {
  count(date: Date): number;
  start(count: number): number;
}

const ofMonths = (size: number): Unit => ({
  count: (date) => Math.floor(monthsOf(date) / size),
  start: (count) => monthStart(count * size),
});
const ofTime = (size: number, lead = 0): Unit => ({
  count: (date) => Math.floor((+date + lead) / size),
  start: (count) => count * size - lead,
});

const UNITS = new Map(Object.entries({
  year: ofMonths(12),
  quarter: ofMonths(3),
  month: ofMonths(1),
  // 1970 began three days after a Monday.
  week: ofTime(7 * DAY_MS, 3 * DAY_MS),
  day: ofTime(DAY_MS),
  hour: ofTime(3_600_000),
  minute: ofTime(60_000),
  second: ofTime(1000),
}));

function unitIn(value: Value): Unit {
  const unit = UNITS.get(String(value).toLowerCase().replace(/s$/, ""));
  if (unit) return unit;
  throw new SqliteError(`the first argument must be one of: ${[...UNITS.keys()].join(", ")}`);
}

const format = (time: number, clock: number) =>
  formatDateTime({ seconds: time / 1000, nanos: 0 }, { clock });

const PARTS: Record<string, (date: Date) => number | string> = {
  year: (date) => date.getUTCFullYear(),
  quarter: (date) => Math.floor(date.getUTCMonth() / 3) + 1,
  month: (date) => date.getUTCMonth() + 1,
  week: isoWeek,
  day: (date) => date.getUTCDate(),
  weekday: (date) => weekdayOf(date) + 1,
  hour: (date) => date.getUTCHours(),
  minute: (date) => date.getUTCMinutes(),
  monthname: (date) => MONTHS[date.getUTCMonth()],
  dayname: (date) => DAYS[weekdayOf(date)],
  last_day: (date) => format(monthStart(monthsOf(date) + 1) - DAY_MS, 0),
};

export function defineDates({ scalar }: Definitions): void {
  for (const [name, partOf] of Object.entries(PARTS)) {
    scalar(name, [1], (args) => {
      const date = dateIn(args.value(0), name);
      const part = date ? partOf(date) : null;
      return typeof part === "number" ? BigInt(part) : part;
    });
  }
  scalar("date_trunc", [2], (args) => {
    const [unit, date] = [unitIn(args.value(0)), dateIn(args.value(1), "date_trunc")];
    const hasClock = unit.start(1) - unit.start(0) < DAY_MS;
    return date ? format(unit.start(unit.count(date)), hasClock ? 8 : 0) : null;
  });
  scalar("date_diff", [3], (args) => {
    const { count } = unitIn(args.value(0));
    const [from, to] = [1, 2].map((index) => dateIn(args.value(index), "date_diff"));
    return from && to ? BigInt(count(to) - count(from)) : null;
  });
}
