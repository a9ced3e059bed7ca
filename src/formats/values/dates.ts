// Dates and times in ISO 8601, which is how cells hold them.
import { Kind } from "../table/vector.ts";

const [MINUS, PLUS, POINT, COLON, SPACE, LETTER_T, LETTER_Z] = Array.from(
  "-+.: TZ",
  (character) => character.charCodeAt(0),
);

export const DAY_SECONDS = 86_400;
const DATE_LENGTH = 10;

export function isDate(year: number, month: number, day: number): boolean {
  if (month < 1 || month > 12 || day < 1) return false;
  if (day <= 28) return true;
  if (month !== 2) return day <= 30 + ((month + (month >> 3)) & 1);
  return day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

/** By two bytes: the number that they spell, or else one too large for any field. */
const TWO_DIGITS = new Uint8Array(1 << 16).fill(100);
for (let n = 0; n < 100; n++) TWO_DIGITS[(0x30 + (n / 10 | 0)) << 8 | (0x30 + n % 10)] = n;

const pairAt = (bytes: Uint8Array, at: number) => TWO_DIGITS[bytes[at] << 8 | bytes[at + 1]];

/** Where `HH:MM`, `HH:MM:SS` or `HH:MM:SS.fraction` ends, or -1. */
function clockEnd(bytes: Uint8Array, at: number, end: number): number {
  if (end - at < 5 || bytes[at + 2] !== COLON) return -1;
  if (pairAt(bytes, at) > 23 || pairAt(bytes, at + 3) > 59) return -1;
  if (end - at < 8 || bytes[at + 5] !== COLON) return at + 5;
  if (pairAt(bytes, at + 6) > 59) return -1;
  if (end - at < 10 || bytes[at + 8] !== POINT) return at + 8;
  let stop = at + 9;
  while (stop < end && stop < at + 18 && (bytes[stop] - 0x30) >>> 0 <= 9) stop++;
  return stop > at + 9 ? stop : -1;
}

/** Whether a range is a date, a date with a time, or a time, as SQLite reads them. Else Null. */
export function isoKind(bytes: Uint8Array, start: number, end: number): Kind {
  if (end - start < DATE_LENGTH || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) {
    return clockEnd(bytes, start, end) === end ? Kind.Time : Kind.Null;
  }
  const century = pairAt(bytes, start);
  const year = pairAt(bytes, start + 2);
  if (century > 99 || year > 99) return Kind.Null;
  if (!isDate(century * 100 + year, pairAt(bytes, start + 5), pairAt(bytes, start + 8))) {
    return Kind.Null;
  }
  if (end - start === DATE_LENGTH) return Kind.Date;
  const separator = bytes[start + DATE_LENGTH];
  if (separator !== SPACE && separator !== LETTER_T) return Kind.Null;
  const at = clockEnd(bytes, start + DATE_LENGTH + 1, end);
  if (at === end || (at === end - 1 && bytes[at] === LETTER_Z)) return Kind.DateTime;
  const hasOffset = at === end - 6 && (bytes[at] === PLUS || bytes[at] === MINUS) &&
    clockEnd(bytes, at + 1, end) === end;
  return hasOffset ? Kind.DateTime : Kind.Null;
}

/** A number that two dates with times share when their separators and zones are the same. */
export function styleOf(bytes: Uint8Array, start: number, end: number): number {
  const sign = bytes[end - 6];
  const zone = sign === PLUS || sign === MINUS
    ? sign * 10_000 + pairAt(bytes, end - 5) * 100 + pairAt(bytes, end - 2)
    : Number(bytes[end - 1] === LETTER_Z);
  return 2 * zone + Number(bytes[start + DATE_LENGTH] === LETTER_T);
}

/** What a clock shows: since 1970 began or, for a time alone, since midnight. */
export interface Moment {
  seconds: number;
  nanos: number;
}

/** The choices that ISO 8601 leaves. */
export interface Spelling {
  /** Between the date and the time. */
  separator: string;
  /** The characters of the time: 0, 5 for minutes, 8 for seconds, or more with a fraction. */
  clock: number;
  /** "", "Z" or an offset such as "+05:30". */
  zone: string;
}

export const UTC = "+00:00";

const ISO = /^(?:([+-]?\d{4,})-(\d\d)-(\d\d)([T ])?)?((\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?)?(.*)$/;

/** Takes apart the text of a Date, DateTime or Time cell. */
export function parseIso(text: string): Moment & Spelling {
  const [, year, month, day, separator = " ", clock = "", hours, minutes, seconds, fraction, zone] =
    ISO.exec(text)!;
  const days = year ? daysOf(+year, +month, +day) : 0;
  return {
    seconds: days * DAY_SECONDS + (clock ? +hours * 3600 + +minutes * 60 + +(seconds ?? 0) : 0),
    nanos: fraction ? +fraction.padEnd(9, "0") : 0,
    separator,
    clock: clock.length,
    zone,
  };
}

/** The seconds by which a zone is ahead of UTC. */
export function offsetOf(zone: string): number {
  if (zone.length < 6) return 0;
  return (zone[0] === "-" ? -60 : 60) * (+zone.slice(1, 3) * 60 + +zone.slice(4));
}

/** The calendar repeats after 400 years. That brings any year within the reach of `Date`. */
const CYCLE_DAYS = 146_097;

function daysOf(year: number, month: number, day: number): number {
  const cycles = Math.floor((year - 2000) / 400);
  return Date.UTC(year - 400 * cycles, month - 1, day) / 1000 / DAY_SECONDS + cycles * CYCLE_DAYS;
}

const PAIRS = Array.from({ length: 60 }, (_, n) => String(n).padStart(2, "0"));

export function isoDate(year: number, month: number, day: number): string {
  const digits = String(Math.abs(year)).padStart(4, "0");
  return `${year < 0 ? "-" : year > 9999 ? "+" : ""}${digits}-${PAIRS[month]}-${PAIRS[day]}`;
}

/** The date that is so many days after 1970-01-01. */
export function formatDate(days: number): string {
  const cycles = Math.floor(days / CYCLE_DAYS);
  const date = new Date((days - cycles * CYCLE_DAYS) * DAY_SECONDS * 1000);
  return isoDate(date.getUTCFullYear() + 400 * cycles, date.getUTCMonth() + 1, date.getUTCDate());
}

/** The length of a time to the second, or to the millisecond, microsecond or nanosecond it needs. */
export function clockFor(nanos: number): number {
  return nanos === 0 ? 8 : nanos % 1e6 === 0 ? 12 : nanos % 1e3 === 0 ? 15 : 18;
}

export function formatTime({ seconds, nanos }: Moment, clock = clockFor(nanos)): string {
  const second = seconds - Math.floor(seconds / DAY_SECONDS) * DAY_SECONDS;
  const minutes = `${PAIRS[second / 3600 | 0]}:${PAIRS[(second / 60 | 0) % 60]}`;
  if (clock <= 5) return minutes;
  const fraction = clock > 8 ? `.${String(nanos).padStart(9, "0").slice(0, clock - 9)}` : "";
  return `${minutes}:${PAIRS[second % 60]}${fraction}`;
}

/** By default as SQLite writes it, with a space. */
export function formatDateTime(
  moment: Moment,
  { separator = " ", clock, zone = "" }: Partial<Spelling> = {},
): string {
  const date = formatDate(Math.floor(moment.seconds / DAY_SECONDS));
  return clock === 0 ? date : date + separator + formatTime(moment, clock) + zone;
}

/** The same instant in UTC and with a space, so that such texts sort by time. */
export function normalizeDateTime(text: string): string {
  const { seconds, nanos, clock, zone } = parseIso(text);
  return formatDateTime({ seconds: seconds - offsetOf(zone), nanos }, {
    clock: Math.max(clock, 8),
    zone: zone && UTC,
  });
}

/** The number that spreadsheets give 1970-01-01. */
export const SERIAL_OF_1970 = 25_569;
