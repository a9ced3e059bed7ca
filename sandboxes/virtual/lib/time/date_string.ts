// Turns a GNU date string into an instant.
import type { Instant } from "../../fs/clock.ts";
import { MAX_SECONDS, secondsOf, strftime } from "./strftime.ts";
import { loadZone, Zone } from "./zones.ts";
import { type DateItems, parseDateItems } from "./date_items.ts";

const MAX_LENGTH = 1000;

function epochInstant(sign: string, whole: string, fraction = ""): Instant {
  const [seconds, nanoseconds] = [Number(whole), Number(fraction.padEnd(9, "0").slice(0, 9))];
  if (sign !== "-") return { seconds, nanoseconds };
  return nanoseconds
    ? { seconds: -seconds - 1, nanoseconds: 1e9 - nanoseconds }
    : { seconds: -seconds, nanoseconds };
}

function daysToWeekday(today: number, { day, ordinal }: NonNullable<DateItems["weekday"]>): number {
  return (day - today + 7) % 7 + 7 * (ordinal - Number(ordinal > 0 && today !== day));
}

function resolve(items: DateItems, now: Instant, home: Zone): Instant | undefined {
  const { date, time, weekday, relative = { months: 0, days: 0, seconds: 0 } } = items;
  const here = home.at(now.seconds).offset;
  const keepsClock = items.relative && !date && !time && !weekday;
  // "1 day ago" keeps the present offset, so it is 24 hours even across a change of the clocks.
  const offset = items.offset ?? (keepsClock ? here : undefined);
  const zone = offset === undefined ? home : new Zone([{ offset, name: "", isDst: false }]);
  const today = new Date((now.seconds + here) * 1000);
  const year = date?.year ?? today.getUTCFullYear();
  const { month, day } = date ?? { month: today.getUTCMonth() + 1, day: today.getUTCDate() };
  const clock = time
    ? time.hour * 3600 + time.minute * 60 + time.second
    : keepsClock
    ? (now.seconds + here) % 86_400
    : 0;

  const local = secondsOf(year, month, day, clock);
  const start = zone.fromLocal(local);
  const isReal = new Date(local * 1000).getUTCMonth() + 1 === month && day <= 31 &&
    start + zone.at(start).offset === local;
  if (!isReal) return undefined;
  const days = relative.days + (weekday && !date ? daysToWeekday(today.getUTCDay(), weekday) : 0);
  return {
    seconds: zone.fromLocal(secondsOf(year, month + relative.months, day + days, clock)) +
      relative.seconds,
    nanoseconds: time?.nanoseconds ?? (keepsClock ? now.nanoseconds : 0),
  };
}

/** Spells out the zone's own names, which come first: in Shanghai, CST is not Chicago's. */
function withOwnOffsets(text: string, zone: Zone, now: Instant): string {
  const periods = [0, 1, 2, 3].map((quarter) => zone.at(now.seconds + quarter * 90 * 86_400));
  return text.replace(/[a-z]{3,}/gi, (word) => {
    const period = periods.find(({ name }) => name === word.toUpperCase());
    return period?.offset ? strftime("UTC%:z", { ...now, ...period }) : word;
  });
}

/** The instant that a date string names, or undefined when it names none. */
export async function parseDate(
  text: string,
  now: Instant,
  home: Zone,
): Promise<Instant | undefined> {
  if (text.length > MAX_LENGTH) return undefined;
  const epoch = /^\s*@\s*([-+]?)(\d+)(?:[.,](\d+))?\s*$/.exec(text);
  const [prefix = "", tz] = /^\s*TZ="([^"]*)"/.exec(text) ?? [];
  const zone = prefix ? await loadZone(tz) : home;
  const items = parseDateItems(withOwnOffsets(text.slice(prefix.length), zone, now));
  const instant = epoch
    ? epochInstant(epoch[1], epoch[2], epoch[3])
    : items && resolve(items, now, zone);
  return instant && Math.abs(instant.seconds) < MAX_SECONDS ? instant : undefined;
}
