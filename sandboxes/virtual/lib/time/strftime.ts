// GNU's strftime in the C locale, for awk, date and printf.

/** An instant, with the offset and the name that a time zone gives it. */
export interface Moment {
  seconds: number;
  nanoseconds?: number;
  /** Seconds east of UTC. */
  offset: number;
  name: string;
}

export const WEEKDAYS: readonly string[] =
  "Sunday Monday Tuesday Wednesday Thursday Friday Saturday"
    .split(" ");
export const MONTHS: readonly string[] =
  "January February March April May June July August September October November December"
    .split(" ");

/** The seconds from 1970 that a `Date` can hold, less room for any offset. */
export const MAX_SECONDS = 8.6e12;

const DAY = 86_400;
const MAX_WIDTH = 1024;
const DIRECTIVE = /%([-_0^#+]*)(\d*)[EO]?(:{0,3}z|[^])/g;

/** The directives that stand for several others. */
export const COMPOSITES: Readonly<Record<string, string>> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  x: "%m/%d/%y",
  X: "%H:%M:%S",
};

/** The seconds from 1970 to a date and time in UTC. Fields out of range carry over. */
export function secondsOf(year: number, month: number, day: number, clock = 0): number {
  return new Date(0).setUTCFullYear(year, month - 1, day) / 1000 + clock;
}

/** The days since the first of January. */
function dayOfYear(date: Date): number {
  return Math.floor((date.getTime() / 1000 - secondsOf(date.getUTCFullYear(), 1, 1)) / DAY);
}

/** The Thursday of a date's week, which decides the ISO year and week. */
function thursdayOf(date: Date): Date {
  return new Date(date.getTime() + (3 - (date.getUTCDay() + 6) % 7) * DAY * 1000);
}

type Numeric = [value: (date: Date) => number, width: number, padding?: "_"];

const NUMBERS: Readonly<Record<string, Numeric>> = {
  C: [(date) => Math.floor(date.getUTCFullYear() / 100), 2],
  d: [(date) => date.getUTCDate(), 2],
  e: [(date) => date.getUTCDate(), 2, "_"],
  g: [(date) => thursdayOf(date).getUTCFullYear() % 100, 2],
  G: [(date) => thursdayOf(date).getUTCFullYear(), 4],
  H: [(date) => date.getUTCHours(), 2],
  I: [(date) => date.getUTCHours() % 12 || 12, 2],
  j: [(date) => dayOfYear(date) + 1, 3],
  k: [(date) => date.getUTCHours(), 2, "_"],
  l: [(date) => date.getUTCHours() % 12 || 12, 2, "_"],
  m: [(date) => date.getUTCMonth() + 1, 2],
  M: [(date) => date.getUTCMinutes(), 2],
  q: [(date) => Math.floor(date.getUTCMonth() / 3) + 1, 1],
  S: [(date) => date.getUTCSeconds(), 2],
  u: [(date) => date.getUTCDay() || 7, 1],
  U: [(date) => Math.floor((dayOfYear(date) + 7 - date.getUTCDay()) / 7), 2],
  V: [(date) => Math.floor(dayOfYear(thursdayOf(date)) / 7) + 1, 2],
  w: [(date) => date.getUTCDay(), 1],
  W: [(date) => Math.floor((dayOfYear(date) + 7 - (date.getUTCDay() + 6) % 7) / 7), 2],
  y: [(date) => date.getUTCFullYear() % 100, 2],
  Y: [(date) => date.getUTCFullYear(), 4],
};

const WORDS: Readonly<Record<string, (date: Date, moment: Moment) => string>> = {
  a: (date) => WEEKDAYS[date.getUTCDay()].slice(0, 3),
  A: (date) => WEEKDAYS[date.getUTCDay()],
  b: (date) => MONTHS[date.getUTCMonth()].slice(0, 3),
  B: (date) => MONTHS[date.getUTCMonth()],
  h: (date) => MONTHS[date.getUTCMonth()].slice(0, 3),
  n: () => "\n",
  p: (date) => date.getUTCHours() < 12 ? "AM" : "PM",
  P: (date) => date.getUTCHours() < 12 ? "am" : "pm",
  t: () => "\t",
  Z: (_, { name }) => name,
  "%": () => "%",
};

function padded(sign: string, digits: string, width: number, padding = "0"): string {
  if (padding === "-") return sign + digits;
  if (padding === "_") return (sign + digits).padStart(width);
  return sign + digits.padStart(width - sign.length, "0");
}

function offsetText(offset: number, colons: number, width: number, padding?: string): string {
  const size = Math.abs(offset);
  const two = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const [hours, minutes, seconds] = [Math.floor(size / 3600), two(size / 60), two(size)];
  const parts = colons < 3 ? colons : size % 60 ? 2 : size % 3600 ? 1 : 0;
  const rest = [minutes, seconds].slice(0, parts).map((part) => `:${part}`).join("");
  const digits = colons === 0 ? String(hours * 100 + Number(minutes)) : hours + rest;
  return padded(offset < 0 ? "-" : "+", digits, width || (colons ? 3 + rest.length : 5), padding);
}

/** Formats a moment within {@linkcode MAX_SECONDS}. An unknown directive stays as it is. */
export function strftime(format: string, moment: Moment): string {
  const date = new Date((moment.seconds + moment.offset) * 1000);
  return format.replace(DIRECTIVE, (directive, flags: string, digits: string, letter: string) => {
    const width = Math.min(Number(digits), MAX_WIDTH);
    const padding = flags && /[-_0+](?=[#^]*$)/.exec(flags)?.[0] || undefined;
    const numeric: Numeric | undefined = letter === "s"
      ? [() => moment.seconds, 1]
      : NUMBERS[letter];
    if (numeric) {
      const value = numeric[0](date);
      const sign = value < 0 ? "-" : "";
      return padded(sign, String(Math.abs(value)), width || numeric[1], padding ?? numeric[2]);
    }
    if (letter.endsWith("z")) return offsetText(moment.offset, letter.length - 1, width, padding);
    if (letter === "N") {
      const fraction = String(moment.nanoseconds ?? 0).padStart(9, "0");
      return fraction.slice(0, width || 9).padEnd(width, "0");
    }
    let text = COMPOSITES[letter]
      ? strftime(COMPOSITES[letter], moment)
      : WORDS[letter]?.(date, moment) ?? directive;
    if (flags.includes("#") && "pZ".includes(letter)) text = text.toLowerCase();
    else if (/[#^]/.test(flags)) text = text.toUpperCase();
    return padded("", text, width, padding ?? "_");
  });
}
