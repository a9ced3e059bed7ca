// Reads a date as V8 does. The standard defines only the ISO form, and each engine guesses at the
// rest in its own way, so that text which is no date in Node would be one here.

/** A time of day on a date, counted as if in UTC, and its `offset` in minutes unless it is local. */
export interface WrittenDate {
  time: number;
  offset?: number;
}

const ISO_DAY =
  /^(\d{4}|(?!-0{6})[+-]\d{6})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?/;
const ISO_TIME = /^T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/i;
const TOKEN = /\d+|\s+|[^\0-@\s]+|\([^)]*\)?|./gs;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const ZONE_HOURS = new Map(Object.entries(
  {
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    edt: -4,
    est: -5,
    cdt: -5,
    cst: -6,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  },
));

const isNumber = (token = ""): boolean => /^\d/.test(token);
const isWord = (token: string): boolean => /^[^\0-@\s]/.test(token);
const isDay = (number: number): boolean => number >= 1 && number <= 31;
const millisecondsOf = (digits: string): number => Number(digits.slice(0, 3).padEnd(3, "0"));

/** Sorts the numbers and words of free text into a day, a time and a zone. */
class LooseDate {
  readonly time: number[] = [];
  readonly tokens: Iterator<RegExpMatchArray, undefined>;
  next?: string;
  hasNumber: boolean;
  month?: number;
  halfDay?: number;
  zone?: { sign: number; hours: number; minutes?: number };

  constructor(readonly day: number[], text: string) {
    this.hasNumber = day.length > 0;
    this.tokens = text.toLowerCase().matchAll(TOKEN);
    this.take();
  }

  take(): string {
    const token = this.next ?? "";
    this.next = this.tokens.next().value?.[0];
    return token;
  }

  skip(symbol: string): boolean {
    return this.next === symbol && this.take() === symbol;
  }

  /** Gives false at the first token that has no place. */
  read(): boolean {
    while (this.next !== undefined) {
      const token = this.take();
      const isSign = token === "+" || token === "-";
      let fits = !(this.hasNumber && (isSign || token === ")"));
      if (isNumber(token)) fits = this.number(Number(token));
      else if (isWord(token)) fits = this.word(token);
      else if (isSign && (this.time.length > 0 || this.isUtc)) fits = this.offset(token);
      if (!fits || this.day.length > 3 || this.time.length > 4) return false;
    }
    return this.day.length > 0;
  }

  get isUtc(): boolean {
    return this.zone?.hours === 0 && this.zone.minutes === 0;
  }

  endTime(number: number): void {
    this.time.push(number);
    while (this.time.length < 4) this.time.push(0);
  }

  number(number: number): boolean {
    const { time, zone } = this;
    const continuesTime = number < ([0, 60, 60, 1000][time.length] ?? 0);
    this.hasNumber = true;
    if (this.skip(":")) {
      time.push(number);
      if (this.skip(":")) return time.push(0) === 2;
      this.skip(".");
    } else if (this.skip(".") && continuesTime) {
      if (!isNumber(this.next)) return false;
      time.push(number);
      const fraction = this.take();
      if (time.length < 4) this.endTime(millisecondsOf(fraction));
    } else if (zone && zone.minutes === undefined && number < 60) {
      zone.minutes = number;
    } else if (continuesTime) {
      this.endTime(number);
      return /^(\s+|[z+-]|)$/.test(this.next ?? "");
    } else {
      this.day.push(number);
      this.skip("-");
    }
    return true;
  }

  word(word: string): boolean {
    const month = MONTHS.indexOf(word.slice(0, 3)) + 1;
    if ((word === "am" || word === "pm") && this.time.length > 0) {
      this.halfDay = word === "am" ? 0 : 12;
    } else if (month > 0) {
      this.month = month;
      this.skip("-");
    } else if (ZONE_HOURS.has(word) && this.hasNumber) {
      const hours = ZONE_HOURS.get(word)!;
      this.zone = { sign: hours < 0 ? -1 : 1, hours: Math.abs(hours), minutes: 0 };
    } else {
      // Other words, such as a weekday, may only lead, and must stand apart from the first number.
      return !this.hasNumber && !isNumber(this.next);
    }
    return true;
  }

  offset(sign: string): boolean {
    const digits = isNumber(this.next) ? this.take() : "";
    const number = Number(digits);
    this.hasNumber = true;
    this.zone = { sign: sign === "-" ? -1 : 1, hours: number };
    if (this.next === ":") return true;
    this.zone.minutes = digits.length > 2 ? number % 100 : 0;
    if (digits.length > 2) this.zone.hours = Math.floor(number / 100);
    return digits.length > 0 && digits.length <= 4;
  }

  calendarDay(): number[] {
    const [first, second = 1, third = 1] = this.day;
    const [year, month, day] = this.month
      ? isDay(first) ? [second, this.month, first] : [first, this.month, second]
      : isDay(first)
      ? [third, first, second]
      : [first, second, third];
    const century = year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900;
    return [year + century, month, day];
  }

  result(): WrittenDate | undefined {
    const { time, halfDay, zone } = this;
    if (halfDay !== undefined) time[0] = time[0] > 12 ? NaN : time[0] % 12 + halfDay;
    const offset = zone && zone.sign * (zone.hours * 60 + (zone.minutes ?? 0));
    return checked(this.calendarDay(), time, offset);
  }
}

function checked(
  [year, month = 1, day = 1]: number[],
  [hour = 0, minute = 0, second = 0, ms = 0]: number[],
  offset: number | undefined,
): WrittenDate | undefined {
  const isTime = hour === 24
    ? minute + second + ms === 0
    : hour < 24 && minute < 60 && second < 60 && ms < 1000;
  if (!isTime || month < 1 || month > 12 || !isDay(day)) return undefined;
  // `Date.UTC` would take a year below 100 for one of the 1900s.
  const midnight = new Date(0).setUTCFullYear(year, month - 1, day);
  return { time: midnight + ((hour * 60 + minute) * 60 + second) * 1000 + ms, offset };
}

function readIsoTime(day: number[], text: string): WrittenDate | undefined {
  const [, hour, minute, second = 0, fraction = "", zone, sign, hours, minutes] =
    ISO_TIME.exec(text) ?? [];
  if (!hour) return undefined;
  const offset = sign ? Number(sign + (Number(hours) * 60 + Number(minutes))) : 0;
  const time = [hour, minute, second, millisecondsOf(fraction)].map(Number);
  return checked(day, time, zone ? offset : undefined);
}

/** The date that `Date.parse` finds in a text, if any. */
export function readDate(text: string): WrittenDate | undefined {
  const [start = "", ...parts] = ISO_DAY.exec(text) ?? [];
  const day = parts.filter(Boolean).map(Number);
  const rest = text.slice(start.length);
  if (start && rest === "") return checked(day, [], 0);
  if (start && /^T(?![^\0-@\s])/i.test(rest)) return readIsoTime(day, rest);
  // A dash after the year or the month is no sign.
  const loose = new LooseDate(day, start && day.length < 3 ? rest.replace(/^-/, "") : rest);
  return loose.read() ? loose.result() : undefined;
}
