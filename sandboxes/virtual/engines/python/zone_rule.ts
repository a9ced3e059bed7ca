import type { Period } from "../../lib/time/period.ts";
import type { Zone } from "../../lib/time/zones.ts";

const DAY = 86_400;
/** Enough years for a date to fall on every day of the week. */
const SAMPLE_YEARS = 28;
/** A rule may name a day near the change, as in "the Friday before the last Sunday". */
const DAY_SHIFTS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, 6];

function clockText(seconds: number): string {
  const minutes = Math.abs(seconds) / 60;
  const text = `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  return seconds < 0 ? `-${text}` : text;
}

/** The ways to write a local time as "month, week, weekday and time", where week 5 is the last. */
function spellings(local: number): string[] {
  return DAY_SHIFTS.flatMap((shift) => {
    const date = new Date((local - shift * DAY) * 1000);
    const month = date.getUTCMonth();
    const isLast = new Date(date.getTime() + 7000 * DAY).getUTCMonth() !== month;
    const time = clockText(local % DAY + shift * DAY);
    return [Math.ceil(date.getUTCDate() / 7), ...(isLast ? [5] : [])]
      .map((week) => `M${month + 1}.${week}.${date.getUTCDay()}/${time}`);
  });
}

/** The spelling that fits a change and the same change in the years before. */
function yearlyChange({ ends, periods }: Zone, last: number): string | undefined {
  const years = Array.from(
    { length: SAMPLE_YEARS },
    (_, back) => spellings(ends[last - 2 * back] + periods[last].offset),
  );
  return years[0].find((spelling) => years.every((year) => year.includes(spelling)));
}

/** The POSIX rule that continues a zone's summer time past its data. Empty when it has none. */
export function zoneRule(zone: Zone): string {
  const { ends, periods } = zone;
  if (!(ends.at(-1)! > Date.UTC(2499, 0) / 1000)) return "";
  const [last, previous] = [ends.length - 1, ends.length - 2];
  const [start, end] = periods[last].isDst ? [previous, last] : [last, previous];
  const name = ({ name, offset }: Period): string => `<${name}>${clockText(-offset)}`;
  return [
    name(periods[start]) + name(periods[end]),
    yearlyChange(zone, start),
    yearlyChange(zone, end),
  ].join(",");
}
