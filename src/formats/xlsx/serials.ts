// A workbook's dates are numbers that count days, and only a cell's number format tells them apart.
import {
  DAY_SECONDS,
  formatDateTime,
  formatTime,
  type Moment,
  SERIAL_OF_1970,
  type Spelling,
} from "../values/dates.ts";

/** Excel counts a 29 February 1900, which never was, so earlier numbers are off by a day. */
export const FIRST_TRUE_SERIAL = 61;
/** 10000-01-01. */
const END_SERIAL = 2_958_466;
const DAYS_FROM_1900_TO_1904 = 1462;

/** What a number format makes of a number. */
export interface DateFormat {
  shows: "date" | "datetime" | "time" | "duration";
  /** Set for the formats of {@linkcode codeOf}. */
  spelling?: Spelling;
}

/** The number format that shows a date, a time or both just as its ISO text did. */
export function codeOf(hasDate: boolean, { separator, clock, zone }: Spelling): string {
  const time = "hh:mm:ss.000".slice(0, clock);
  if (!hasDate || clock === 0) return time || "yyyy-mm-dd";
  return `yyyy-mm-dd${separator === "T" ? '"T"' : " "}${time}${zone && `"${zone}"`}`;
}

/** Without quotes and backslashes, which programs change when they save a workbook again. */
const OWN_CODE = /^(?:yyyy-mm-dd([T ]))?(hh:mm(?::ss(?:\.0{1,3})?)?)(Z|[+-]\d\d:\d\d)?$/;

/** `isOwn` says that the workbook is as we wrote it. */
export function dateFormatOf(code: string, isOwn: boolean): DateFormat | undefined {
  const plain = code.replace(
    /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|am\/pm|a\/p|e[+-]/gi,
    "",
  );
  const [positive] = plain.toLowerCase().split(";");
  if (/\[[hms]+\]/.test(positive)) return { shows: "duration" };
  const hasTime = /[hs]/.test(positive);
  const hasDate = /[dy]/.test(positive) || (!hasTime && positive.includes("m"));
  if (!hasDate && !hasTime) return undefined;
  const shows = !hasDate ? "time" : hasTime ? "datetime" : "date";
  const [, separator = " ", clock, zone = ""] = OWN_CODE.exec(code.replace(/["\\]/g, "")) ?? [];
  if (!clock || !(isOwn || zone)) return { shows };
  return {
    shows,
    spelling: { separator, clock: clock.length, zone },
  };
}

export function serialOf({ seconds, nanos }: Moment, hasDate: boolean): number {
  return (seconds + nanos / 1e9 + (hasDate ? SERIAL_OF_1970 * DAY_SECONDS : 0)) / DAY_SECONDS;
}

/** A number with a date format, to the millisecond. Undefined if it is no date that Excel shows. */
export function formatSerial(
  serial: number,
  { shows, spelling }: DateFormat,
  is1904: boolean,
): string | undefined {
  if (!(Math.abs(serial) < END_SERIAL)) return undefined;
  const millis = Math.round(serial * DAY_SECONDS * 1000);
  const seconds = Math.floor(millis / 1000);
  const nanos = (millis - seconds * 1000) * 1e6;
  // A time that was edited since may need more digits than its format shows.
  const unit = !spelling
    ? 0
    : spelling.clock === 5
    ? 60_000
    : 10 ** Math.min(3, 12 - spelling.clock);
  const clock = millis % unit === 0 ? spelling?.clock : undefined;
  const isInFirstDay = seconds >= 0 && seconds < DAY_SECONDS;
  if (isInFirstDay && !(is1904 && shows.startsWith("date"))) {
    return formatTime({ seconds, nanos }, clock);
  }
  if (shows === "duration") {
    const size = Math.abs(millis);
    const rest = formatTime({ seconds: Math.floor(size / 1000), nanos: size % 1000 * 1e6 }).slice(
      2,
    );
    return `${millis < 0 ? "-" : ""}${Math.floor(size / 3_600_000)}${rest}`;
  }
  const shift = is1904
    ? DAYS_FROM_1900_TO_1904
    : Number(serial > 0 && serial < FIRST_TRUE_SERIAL - 1);
  const moment = { seconds: seconds + (shift - SERIAL_OF_1970) * DAY_SECONDS, nanos };
  const isDay = shows === "date" && millis % (DAY_SECONDS * 1000) === 0;
  return formatDateTime(moment, { ...spelling, clock: isDay ? 0 : clock });
}
