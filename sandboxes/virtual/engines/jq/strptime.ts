// Emscripten leaves `strptime` to the host. This one follows glibc's, in the C locale.
import { toLatin1 } from "../../../../src/core/bytes.ts";
import { COMPOSITES, MONTHS, WEEKDAYS } from "../../lib/time/strftime.ts";
import type { Zone } from "../../lib/time/zones.ts";
import type { Budget } from "../../process/budget.ts";
import type { Heap } from "../../wasm/heap.ts";
import type { HostFunction } from "../../wasm/instance.ts";

/** The members of `struct tm`, in order. */
const MEMBERS = [
  "second",
  "minute",
  "hour",
  "day",
  "month",
  "year",
  "weekday",
  "yearDay",
  "isDst",
  "offset",
] as const;

/** What a text said: members of `struct tm`, and parts that count only with others. */
type Fields = Partial<
  Record<
    | typeof MEMBERS[number]
    | "century"
    | "shortYear"
    | "hour12"
    | "isPm"
    | "sundayWeek"
    | "mondayWeek"
    | "ignored",
    number
  >
>;

const SHORTHANDS: Readonly<Record<string, string>> = { ...COMPOSITES, n: " ", t: " " };

/** The field, the range, and what to add to get the field's own count. */
const NUMBERS: Readonly<Record<string, [keyof Fields, number, number, number?]>> = {
  C: ["century", 0, 99],
  d: ["day", 1, 31],
  e: ["day", 1, 31],
  g: ["ignored", 0, 99],
  G: ["ignored", 0, 9999],
  H: ["hour", 0, 23],
  I: ["hour12", 1, 12],
  j: ["yearDay", 1, 366, -1],
  k: ["hour", 0, 23],
  l: ["hour12", 1, 12],
  m: ["month", 1, 12, -1],
  M: ["minute", 0, 59],
  S: ["second", 0, 61],
  u: ["weekday", 1, 7],
  U: ["sundayWeek", 0, 53],
  V: ["ignored", 0, 53],
  w: ["weekday", 0, 6],
  W: ["mondayWeek", 0, 53],
  y: ["shortYear", 0, 99],
  Y: ["year", 0, 9999, -1900],
};

const NAMES: Readonly<Record<string, [keyof Fields, readonly string[]]>> = {
  a: ["weekday", WEEKDAYS],
  A: ["weekday", WEEKDAYS],
  b: ["month", MONTHS],
  B: ["month", MONTHS],
  h: ["month", MONTHS],
  p: ["isPm", ["am", "pm"]],
};

const DAY_MS = 86_400_000;
const STEPS_PER_CHARACTER = 20;

class Scanner {
  readonly fields: Fields = {};
  at = 0;
  readonly #text: string;
  readonly #zone: Zone;

  constructor(text: string, zone: Zone) {
    this.#text = text;
    this.#zone = zone;
  }

  /** Reads as much of the text as the format describes, and tells whether it fits. */
  follow(format: string): boolean {
    for (const [piece, letter] of format.matchAll(/%[-_0^#]*\d*[EO]?(.?)|[^]/gs)) {
      if (/^[\t-\r ]$/.test(piece)) this.#take(/[\t-\r ]*/y);
      else if (letter === undefined || letter === "%") {
        if (this.#text[this.at++] !== piece.at(-1)) return false;
      } else if (!this.#convert(letter)) return false;
    }
    return true;
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.#text);
    this.at += match?.[0].length ?? 0;
    return match;
  }

  #convert(letter: string): boolean {
    if (letter in SHORTHANDS) return this.follow(SHORTHANDS[letter]);
    if (letter in NUMBERS) return this.#number(...NUMBERS[letter]);
    if (letter in NAMES) return this.#name(...NAMES[letter]);
    if (letter === "s") return this.#epoch();
    if (letter === "z") return this.#offset();
    return letter === "Z" && this.#take(/[\t-\r ]*[^\t-\r ]*/y) !== null;
  }

  #number(field: keyof Fields, low: number, high: number, shift = 0): boolean {
    this.#take(/[\t-\r ]*/y);
    let digits = "";
    // A further digit is left for the next field when it could only overflow this one.
    while (digits.length < String(high).length && Number(digits) * 10 <= high) {
      const digit = this.#take(/\d/y);
      if (!digit) break;
      digits += digit[0];
    }
    const value = parseInt(digits);
    this.fields[field] = field === "weekday" ? value % 7 : value + shift;
    return value >= low && value <= high;
  }

  #name(field: keyof Fields, names: readonly string[]): boolean {
    const ahead = this.#text.slice(this.at, this.at + 9).toLowerCase();
    const index = names.findIndex((name) => ahead.startsWith(name.slice(0, 3).toLowerCase()));
    if (index < 0) return false;
    this.at += ahead.startsWith(names[index].toLowerCase()) ? names[index].length : 3;
    this.fields[field] = index;
    return true;
  }

  #epoch(): boolean {
    const time = Number(this.#take(/\d+/y)?.[0]);
    const { offset, isDst } = this.#zone.at(time);
    const date = new Date((time + offset) * 1000);
    Object.assign(this.fields, {
      second: date.getUTCSeconds(),
      minute: date.getUTCMinutes(),
      hour: date.getUTCHours(),
      day: date.getUTCDate(),
      month: date.getUTCMonth(),
      year: date.getUTCFullYear() - 1900,
      isDst: Number(isDst),
      offset,
    });
    return !Number.isNaN(date.getTime());
  }

  #offset(): boolean {
    const match = this.#take(/[\t-\r ]*(?:Z|([+-])(\d\d)(?::?([0-5]\d)|(?!:?\d)))/y);
    const [, sign, hours = 0, minutes = 0] = match ?? [];
    this.fields.offset = (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
    return match !== null;
  }
}

/** Midnight of a day that is counted as in `struct tm`, and may be out of range. */
function dateOf(year: number, month: number, day: number): Date {
  return new Date(new Date(0).setUTCFullYear(1900 + year, month, day));
}

/** Works out the members that follow from others. */
function complete(fields: Fields): void {
  const { century, shortYear, hour12, isPm = 0, sundayWeek, mondayWeek, weekday } = fields;
  if (hour12 !== undefined) fields.hour = hour12 % 12 + 12 * isPm;
  if (century !== undefined) fields.year = (century - 19) * 100 + (shortYear ?? 0);
  else if (shortYear !== undefined) fields.year = shortYear < 69 ? shortYear + 100 : shortYear;
  if ((fields.year ?? fields.month ?? fields.day) === undefined) return;

  const { year = 0 } = fields;
  const newYear = dateOf(year, 0, 1);
  const week = sundayWeek ?? mondayWeek;
  if (week !== undefined && weekday !== undefined) {
    const first = sundayWeek === undefined ? 1 : 0;
    const firstWeekStarts = (7 + first - newYear.getUTCDay()) % 7;
    fields.yearDay ??= firstWeekStarts + 7 * (week - 1) + (7 + weekday - first) % 7;
  }
  if (fields.yearDay !== undefined) {
    const date = dateOf(year, 0, fields.yearDay + 1);
    // A day that spills over into another year stays countable from this one.
    const spills = date.getUTCFullYear() !== newYear.getUTCFullYear();
    fields.month ??= spills ? 0 : date.getUTCMonth();
    fields.day ??= spills ? fields.yearDay + 1 : date.getUTCDate();
  }
  const date = dateOf(year, fields.month ?? 0, fields.day ?? 0);
  fields.weekday ??= date.getUTCDay();
  fields.yearDay ??= (date.getTime() - newYear.getTime()) / DAY_MS;
}

/** The import `strptime(text, format, tm)`, which gives the address of the unread text, or 0. */
export function strptimeCall(heap: Heap, zone: Zone, budget: Budget): HostFunction {
  const read = (address: number): string => {
    const bytes = heap.bytes.subarray(address, heap.bytes.indexOf(0, address));
    budget.spend(bytes.length * STEPS_PER_CHARACTER);
    return toLatin1(bytes);
  };
  return (text: number, format: number, tm: number) => {
    const scanner = new Scanner(read(text), zone);
    if (!scanner.follow(read(format))) return 0;
    complete(scanner.fields);
    MEMBERS.forEach((member, i) => {
      const value = scanner.fields[member];
      if (value !== undefined) heap.setInt(tm + 4 * i, value);
    });
    return text + scanner.at;
  };
}
