// Reads the items of a GNU date string, such as "last friday 5pm" or "2025-01-31 +1 month".
import { MONTHS, WEEKDAYS } from "./strftime.ts";

/** What a date string says. Whatever is missing comes from the present. */
export interface DateItems {
  date?: { year?: number; month: number; day: number };
  time?: { hour: number; minute: number; second: number; nanoseconds: number };
  /** Seconds east of UTC. */
  offset?: number;
  weekday?: { day: number; ordinal: number };
  relative?: Shift;
}

/** A distance. Months and days move the calendar, and seconds move the instant. */
export interface Shift {
  months: number;
  days: number;
  seconds: number;
}

const UNITS: Readonly<Record<string, [keyof Shift, number]>> = {
  year: ["months", 12],
  month: ["months", 1],
  fortnight: ["days", 14],
  week: ["days", 7],
  day: ["days", 1],
  hour: ["seconds", 3600],
  minute: ["seconds", 60],
  min: ["seconds", 60],
  second: ["seconds", 1],
  sec: ["seconds", 1],
};
const ORDINALS =
  "last this first next third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(
    " ",
  );
const DAY_WORDS: Readonly<Record<string, number>> = {
  yesterday: -1,
  today: 0,
  now: 0,
  tomorrow: 1,
};
/** Hours east of UTC. */
const ZONES: Readonly<Record<string, number>> = Object.fromEntries(
  ("utc:0 ut:0 gmt:0 z:0 wet:0 west:1 bst:1 art:-3 brt:-3 nst:-3.5 ndt:-2.5 ast:-4 adt:-3 est:-5 " +
    "edt:-4 cst:-6 cdt:-5 mst:-7 mdt:-6 pst:-8 pdt:-7 akst:-9 akdt:-8 hst:-10 wat:1 cet:1 cest:2 " +
    "met:1 mest:2 eet:2 eest:3 cat:2 sast:2 eat:3 msk:3 ist:5.5 sgt:8 kst:9 jst:9 nzst:12 nzdt:13")
    .split(" ").map((pair) => pair.split(":")).map(([name, hours]) => [name, Number(hours)]),
);

const END = "(?![a-z])";
const anyOf = (words: string[]): string => `(${words.join("|")})${END}`;
const named = (names: readonly string[], others: string[]): string =>
  `${anyOf([...names, ...names.map((name) => name.slice(0, 3)), ...others])}\\.?`;
const MONTH = named(MONTHS, ["sept"]);
const WEEKDAY = named(WEEKDAYS, ["tues", "wednes", "thur", "thurs"]);
const UNIT = `(${Object.keys(UNITS).join("|")})s?${END}`;
const COUNT = String.raw`(?:([-+]? ?\d+|${ORDINALS.join("|")}) ?)?`;
const MERIDIAN = String.raw` ?([ap])\.?m\.?${END}`;
const OFFSET = String.raw` ?([-+] ?\d{1,4}(?::\d\d)?)(?!\d)`;
const TIME = String.raw`(\d\d?):(\d\d?)(?::(\d\d?)(?:[.,](\d+))?)?(?:${MERIDIAN}|${OFFSET})?`;
/** A number that is neither an hour nor a count. */
const YEAR = String.raw`(\d+)(?![\d:]| ?${UNIT.replace("(", "(?:")}|${
  MERIDIAN.replace("(", "(?:")
})`;

const indexIn = (names: readonly string[], word: string): number =>
  names.findIndex((name) => name.toLowerCase().startsWith(word.slice(0, 3)));
const monthOf = (word: string): string => String(indexIn(MONTHS, word) + 1);

function countOf(word: string): number {
  // "second" is a unit, so "next" has its place in the list.
  if (word === "next") return 1;
  const at = ORDINALS.indexOf(word);
  return at < 0 ? Number(word.replace(" ", "")) : at - 1;
}

function yearOf(digits: string): number {
  return Number(digits) + (digits.length !== 2 ? 0 : digits < "69" ? 2000 : 1900);
}

function offsetOf(text = "+0"): number {
  const [, sign, hours, minutes = "0"] = /^([-+]) ?(\d\d??|\d\d(?=$|:)):?(\d\d)?$/.exec(text) ?? [];
  return (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
}

/** Collects items. One that comes twice, or is out of range, spoils the whole. */
class Collector {
  readonly items: DateItems = {};
  isValid = true;

  set<Key extends keyof DateItems>(key: Key, value: DateItems[Key]): void {
    if (this.items[key] !== undefined) this.isValid = false;
    this.items[key] = value;
  }

  date(year: string | undefined, month: string, day: string): void {
    this.set("date", {
      year: year ? yearOf(year) : undefined,
      month: Number(month),
      day: Number(day),
    });
  }

  time(hours: string, minutes = "0", seconds = "0", fraction = "", meridian = "", zone = ""): void {
    const [given, minute, second] = [hours, minutes, seconds].map(Number);
    const hour = meridian ? given % 12 + (meridian === "p" ? 12 : 0) : given;
    if (hour > 23 || minute > 59 || second > 59 || (meridian && (given < 1 || given > 12))) {
      this.isValid = false;
    }
    this.set("time", {
      hour,
      minute,
      second,
      nanoseconds: Number(fraction.padEnd(9, "0").slice(0, 9)),
    });
    if (zone) this.set("offset", offsetOf(zone));
  }

  shift(unit: string, count: number): void {
    const [field, size] = UNITS[unit];
    (this.items.relative ??= { months: 0, days: 0, seconds: 0 })[field] += count * size;
  }

  /** A bare number is the year, a date or a time, by what has come before it. */
  number(digits: string): void {
    const { date, time, relative } = this.items;
    if (date && date.year === undefined && !relative && (time || digits.length > 2)) {
      date.year = yearOf(digits);
    } else if (digits.length > 4) {
      this.date(digits.slice(0, -4), digits.slice(-4, -2), digits.slice(-2));
    } else if (digits.length > 2) this.time(digits.slice(0, -2), digits.slice(-2));
    else this.time(digits);
  }
}

type Reading = (into: Collector, ...groups: string[]) => void;

/** Each form of item, in the order in which they are tried. */
const FORMS: [RegExp, Reading][] = ([
  [String.raw`(\d+)-(\d\d?)-(\d\d?)(?!\d)(?:t(?=\d\d?:))?`, (into, y, m, d) => into.date(y, m, d)],
  [String.raw`(\d{4})/(\d\d?)/(\d\d?)(?!\d)`, (into, y, m, d) => into.date(y, m, d)],
  [String.raw`(\d\d?)/(\d\d?)(?!\d)(?:/(\d+))?`, (into, m, d, y) => into.date(y, m, d)],
  [
    String.raw`(\d+)[- ]?${MONTH}(?:[- ]?${YEAR})?`,
    (into, d, m, y) => into.date(y, monthOf(m), d),
  ],
  [String.raw`${MONTH}-(\d\d?)-(\d+)`, (into, m, d, y) => into.date(y, monthOf(m), d)],
  [
    String.raw`${MONTH} ?(\d\d?)(?![\d:])(?:, ?(\d+))?`,
    (into, m, d, y) => into.date(y, monthOf(m), d),
  ],
  [TIME, (into, ...[hour, ...rest]) => into.time(hour, ...rest)],
  [String.raw`(\d\d?)${MERIDIAN}`, (into, hour, half) => into.time(hour, "0", "0", "", half)],
  [
    `${COUNT}${UNIT}(?: (ago|hence)${END})?`,
    (into, count = "1", unit, way) => into.shift(unit, countOf(count) * (way === "ago" ? -1 : 1)),
  ],
  [anyOf(Object.keys(DAY_WORDS)), (into, word) => into.shift("day", DAY_WORDS[word])],
  [
    `${COUNT}${WEEKDAY} ?,?`,
    (into, count = "0", day) =>
      into.set("weekday", { day: indexIn(WEEKDAYS, day), ordinal: countOf(count) }),
  ],
  [
    `${anyOf(Object.keys(ZONES))}(?:${OFFSET}(?! ?${UNIT}))?`,
    (into, name, more) => into.set("offset", ZONES[name] * 3600 + offsetOf(more)),
  ],
  [String.raw`(\d+)`, (into, digits) => into.number(digits)],
  [String.raw` |\([^()]*\)`, () => {}],
] satisfies [string, Reading][]).map(([source, read]) => [new RegExp(`^(?:${source})`, "i"), read]);

/** The items of a date string, or undefined when it is not one. */
export function parseDateItems(text: string): DateItems | undefined {
  const into = new Collector();
  for (let rest = text.toLowerCase().replace(/\s+/g, " "); rest !== "";) {
    const form = FORMS.find(([pattern]) => pattern.test(rest));
    if (!form) return undefined;
    const [read, ...groups] = form[0].exec(rest)!;
    form[1](into, ...groups);
    rest = rest.slice(read.length);
  }
  const { offset = 0 } = into.items;
  return into.isValid && Math.abs(offset) <= 24 * 3600 ? into.items : undefined;
}
