// Reads a date as V8 does. The standard defines only the ISO form, and QuickJS guesses at the rest
// in its own way, so that text which is no date in Node would be one here.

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

const isNumber = (token = "") => /^\d/.test(token);
const isWord = (token) => /^[^\0-@\s]/.test(token);
const isDay = (number) => number >= 1 && number <= 31;
const millisecondsOf = (digits) => Number(digits.slice(0, 3).padEnd(3, "0"));

/** Sorts the numbers and words of free text into a day, a time and a zone. */
class LooseDate {
  time = [];

  constructor(day, text) {
    this.day = day;
    this.hasNumber = day.length > 0;
    this.tokens = text.toLowerCase().match(TOKEN) ?? [];
    this.at = 0;
  }

  get next() {
    return this.tokens[this.at];
  }

  skip(symbol) {
    return this.next === symbol && ++this.at > 0;
  }

  /** Gives false at the first token that has no place. */
  read() {
    while (this.next !== undefined) {
      const token = this.tokens[this.at++];
      const isSign = token === "+" || token === "-";
      let fits = !(this.hasNumber && (isSign || token === ")"));
      if (isNumber(token)) fits = this.number(Number(token));
      else if (isWord(token)) fits = this.word(token);
      else if (isSign && (this.time.length > 0 || this.isUtc)) fits = this.offset(token);
      if (!fits) return false;
    }
    return this.day.length > 0 && this.day.length <= 3 && this.time.length <= 4;
  }

  get isUtc() {
    return this.zone?.hours === 0 && this.zone.minutes === 0;
  }

  endTime(number) {
    this.time.push(number);
    while (this.time.length < 4) this.time.push(0);
  }

  number(number) {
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
      if (time.length < 4) this.endTime(millisecondsOf(this.next));
      this.at++;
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

  word(word) {
    const month = MONTHS.indexOf(word.slice(0, 3)) + 1;
    if ((word === "am" || word === "pm") && this.time.length > 0) {
      this.halfDay = word === "am" ? 0 : 12;
    } else if (month > 0) {
      this.month = month;
      this.skip("-");
    } else if (ZONE_HOURS.has(word) && this.hasNumber) {
      const hours = ZONE_HOURS.get(word);
      this.zone = { sign: hours < 0 ? -1 : 1, hours: Math.abs(hours), minutes: 0 };
    } else {
      // Other words, such as a weekday, may only lead, and must stand apart from the first number.
      return !this.hasNumber && !isNumber(this.next);
    }
    return true;
  }

  offset(sign) {
    const digits = isNumber(this.next) ? this.tokens[this.at++] : "";
    const number = Number(digits);
    this.hasNumber = true;
    this.zone = { sign: sign === "-" ? -1 : 1, hours: number };
    if (this.next === ":") return true;
    this.zone.minutes = digits.length > 2 ? number % 100 : 0;
    if (digits.length > 2) this.zone.hours = Math.floor(number / 100);
    return digits.length > 0 && digits.length <= 4;
  }

  calendarDay() {
    const [first, second = 1, third = 1] = this.day;
    const [year, month, day] = this.month
      ? isDay(first) ? [second, this.month, first] : [first, this.month, second]
      : isDay(first)
      ? [third, first, second]
      : [first, second, third];
    const century = year < 0 || year > 99 ? 0 : year < 50 ? 2000 : 1900;
    return [year + century, month, day];
  }

  result() {
    const { time, halfDay, zone } = this;
    if (halfDay !== undefined) time[0] = time[0] > 12 ? NaN : time[0] % 12 + halfDay;
    const offset = zone && zone.sign * (zone.hours * 60 + (zone.minutes ?? 0));
    return checked(this.calendarDay(), time, offset);
  }
}

function checked([year, month = 1, day = 1], [hour = 0, minute = 0, second = 0, ms = 0], offset) {
  const isTime = hour === 24
    ? minute + second + ms === 0
    : hour < 24 && minute < 60 && second < 60 && ms < 1000;
  if (!isTime || month < 1 || month > 12 || !isDay(day)) return undefined;
  return { fields: [year, month, day, hour, minute, second, ms], offset };
}

function readIsoTime(day, text) {
  const [, hour, minute, second = 0, fraction = "", zone, sign, hours, minutes] =
    ISO_TIME.exec(text) ?? [];
  const offset = zone && (sign ? Number(sign + (hours * 60 + Number(minutes))) : 0);
  return hour && checked(day, [hour, minute, second, millisecondsOf(fraction)].map(Number), offset);
}

/** The fields from year to millisecond, with the `offset` in minutes unless the time is local. */
function readDate(text) {
  const [start = "", ...parts] = ISO_DAY.exec(text) ?? [];
  const day = parts.filter(Boolean).map(Number);
  const rest = text.slice(start.length);
  if (start && rest === "") return checked(day, [], 0);
  if (start && /^T(?![^\0-@\s])/i.test(rest)) return readIsoTime(day, rest);
  // A dash after the year or the month is no sign.
  const loose = new LooseDate(day, start && day.length < 3 ? rest.replace(/^-/, "") : rest);
  return loose.read() ? loose.result() : undefined;
}

module.exports = { readDate };
