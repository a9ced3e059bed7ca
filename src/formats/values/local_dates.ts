import { Kind } from "../table/vector.ts";
import { formatTime, isDate, isoDate, UTC } from "./dates.ts";
import type { LocalValue } from "./reading.ts";

/** In English, German, French and Spanish, whole or cut to three letters or more. */
const MONTHS = [
  "january januar janvier enero",
  "february februar février febrero",
  "march märz mrz mars marzo",
  "april avril abril",
  "may mai mayo",
  "june juni juin junio",
  "july juli juillet julio",
  "august août agosto",
  "september septembre septiembre",
  "october oktober octobre octubre",
  "november novembre noviembre",
  "december dezember décembre diciembre",
].map((names) => names.split(" "));

function monthOf(word: string): number {
  const start = word.toLowerCase();
  const isMonth = (names: string[]) => names.some((name) => name.startsWith(start));
  const index = MONTHS.findIndex(isMonth);
  return index === MONTHS.findLastIndex(isMonth) ? index + 1 : 0;
}

const CLOCK =
  /(?:^|T|,?\s+(?:at\s)?)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?(?:\s?([ap])\.?m\.?)?(?:\s?(Z|UTC|GMT|[+-][01]\d(?::?[0-5]\d)?))?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s/i;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|年(\d\d?)月(\d\d?)日)$/;
const YEAR_LAST = /^(\d\d?)([-/.]|\. )(\d\d?)\2(\d{4}|\d\d)$/;
const DAY_THEN_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?(?:[\s/-]|\sde\s)?(?<name>\p{L}{3,10})\.?,?(?:[\s/-]|\sde\s)?(?<year>\d{4}|\d\d)$/u;
const NAME_THEN_DAY =
  /^(?<name>\p{L}{3,10})\.?[\s-](?<day>\d\d?)(?:st|nd|rd|th)?(?:,\s?|[\s-])(?<year>\d{4})$/u;

/** Two digits mean 1969 to 2068, as in POSIX. */
function dateOf(year: string, month: number, day: number): string | undefined {
  const full = year.length === 4 ? +year : +year + (+year < 69 ? 2000 : 1900);
  return isDate(full, month, day) ? isoDate(full, month, day) : undefined;
}

function parseDate(text: string): Omit<LocalValue, "kind"> | undefined {
  const numeric = YEAR_LAST.exec(text);
  if (numeric) {
    const [, first, mark, second, year] = numeric;
    const isDotted = mark[0] === ".";
    // 20-11-05 is also a sort code or has its year first, and 1.2.10 is a version.
    const isShort = year.length === 2;
    if (isShort && (mark === "-" || (isDotted && text.length < 8))) return undefined;
    const readings: LocalValue["readings"] = [
      dateOf(year, +second, +first),
      dateOf(year, +first, +second),
    ];
    const mayBeVersion = isShort && isDotted && first[0] !== "0" && second[0] !== "0";
    return { readings, likely: isDotted ? 0 : undefined, isWeak: mayBeVersion };
  }
  const sorted = YEAR_FIRST.exec(text);
  const named = sorted ? undefined : (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups;
  const date = sorted
    ? dateOf(sorted[1], +(sorted[3] ?? sorted[5]), +(sorted[4] ?? sorted[6]))
    : named && dateOf(named.year, monthOf(named.name), +named.day);
  // 2026.1.3 is also a version.
  return { readings: [date, date], isWeak: sorted?.[2] === "." && text.length < 10 };
}

function zoneOf(text = ""): string {
  if (/^[+-]/.test(text)) return `${text.slice(0, 3)}:${text.slice(3).replace(":", "") || "00"}`;
  return text.length > 1 ? UTC : text.toUpperCase();
}

export function parseLocalDate(text: string): LocalValue | undefined {
  const clock = text.includes(":") ? CLOCK.exec(text) : null;
  let time = "";
  if (clock) {
    const [, hour, minutes, seconds, fraction = "", half, zone] = clock;
    if (half ? +hour < 1 || +hour > 12 : +hour > 23) return undefined;
    const hours = half ? +hour % 12 + (/p/i.test(half) ? 12 : 0) : +hour;
    const moment = {
      seconds: hours * 3600 + +minutes * 60 + +(seconds ?? 0),
      nanos: +fraction.padEnd(9, "0"),
    };
    time = formatTime(moment, fraction ? 9 + fraction.length : seconds ? 8 : 5) + zoneOf(zone);
    if (clock.index === 0) {
      // 3:16 is also a verse, a ratio or the length of a song.
      const isWeak = !half && !seconds;
      if (zone || /^t/i.test(text)) return undefined;
      return { kind: Kind.Time, readings: [time, time], isWeak };
    }
    time = (clock[0][0] === "T" ? "T" : " ") + time;
  }
  const date = parseDate(text.slice(0, clock?.index).replace(WEEKDAY, ""));
  if (!date) return undefined;
  const [first, second] = date.readings;
  if (!first && !second) return undefined;
  const kind = clock ? Kind.DateTime : Kind.Date;
  return { ...date, kind, readings: [first && first + time, second && second + time] };
}
