import type { FileClock } from "../../fs/clock.ts";
import type { Period } from "../../lib/time/period.ts";
import { UTC, type Zone } from "../../lib/time/zones.ts";
import { type Heap, HostSlot } from "../heap.ts";
import type { HostFunctions } from "../instance.ts";

/** The offsets of the fields of `struct tm`. */
const Tm = { isDst: 32, offset: 36 } as const;
const DAY = 86_400;
const CYCLE_YEARS = 400;
const CYCLE = 146_097 * DAY;
const REALTIME = 0;

/** A process's clocks and time zone. */
export class Clock {
  zone: Zone;
  /** Milliseconds that were slept while the host's clock stood still. */
  skew = 0;
  readonly #started = performance.now();
  readonly #files?: FileClock;
  #lead = 0;

  /** A process that can see the times of `files` never finds one of their stamps in its future. */
  constructor(zone: Zone = UTC, files?: FileClock) {
    this.zone = zone;
    this.#files = files;
  }

  /** Whole milliseconds since the epoch. */
  get now(): number {
    const now = Date.now();
    // The lead never shrinks, or a sleep would seem too short.
    this.#lead = Math.max(this.#lead, Math.ceil(this.#files?.latest ?? 0) - now);
    return now + this.#lead + this.skew;
  }

  /** As `now`, but to the microsecond, so that names made from two readings differ. */
  read(): number {
    return (this.#files?.read() ?? Date.now()) + this.skew;
  }

  /** Milliseconds since the process began. */
  get elapsed(): number {
    return performance.now() - this.#started + this.skew;
  }

  /** This year's standard time, then its summer time if there is one. */
  get seasons(): [Period, Period] {
    const year = new Date(this.now).getUTCFullYear();
    const [winter, summer] = [0, 6].map((month) => this.zone.at(Date.UTC(year, month) / 1000));
    return winter.offset <= summer.offset ? [winter, summer] : [summer, winter];
  }
}

/** The seconds that the date and time fields name, read as UTC. They may be out of range. */
function readFields(heap: Heap, tm: number): number {
  const [second, minute, hour, day, month, year] = [0, 4, 8, 12, 16, 20].map((at) =>
    heap.int(tm + at)
  );
  const cycles = Math.floor((year + month / 12 - 100) / CYCLE_YEARS);
  const first = Date.UTC(1900 + year - cycles * CYCLE_YEARS, month) / 1000 + cycles * CYCLE;
  return first + (day - 1) * DAY + hour * 3600 + minute * 60 + second;
}

/** Whole cycles of the calendar are taken out first, because `Date` ends long before `time_t`. */
function writeFields(heap: Heap, tm: number, time: number): void {
  const cycles = Math.floor(time / CYCLE);
  const date = new Date((time - cycles * CYCLE) * 1000);
  const year = date.getUTCFullYear();
  [
    date.getUTCSeconds(),
    date.getUTCMinutes(),
    date.getUTCHours(),
    date.getUTCDate(),
    date.getUTCMonth(),
    Math.max(-(2 ** 30), Math.min(2 ** 30, year - 1900 + cycles * CYCLE_YEARS)),
    date.getUTCDay(),
    Math.floor((date.getTime() - Date.UTC(year, 0)) / 1000 / DAY),
  ].forEach((value, i) => heap.setInt(tm + 4 * i, value));
}

/** The system calls for clocks and calendars. */
export function timeCalls(heap: Heap, clock: Clock): HostFunctions {
  function writeLocal(time: number, tm: number): void {
    const { offset, name, isDst } = clock.zone.at(time);
    writeFields(heap, tm, time + offset);
    heap.setInt(tm + Tm.isDst, Number(isDst));
    heap.setInt(tm + Tm.offset, offset);
    // The C library asks for the names only once, but they depend on the date and on the process.
    const names = heap.int(isDst ? HostSlot.summerName : HostSlot.standardName);
    if (names) heap.setText(names, name);
  }

  return {
    emscripten_date_now: () => clock.now,
    emscripten_get_now: () => clock.elapsed,
    clock_time_get(id: number, _precision: bigint, out: number) {
      const microseconds = Math.round((id === REALTIME ? clock.read() : clock.elapsed) * 1000);
      heap.setLong(out, BigInt(microseconds) * 1000n);
      return 0;
    },
    clock_res_get(_id: number, out: number) {
      heap.setLong(out, 1000);
      return 0;
    },
    _tzset_js(west: number, hasDst: number, standardName: number, summerName: number) {
      const [standard, summer] = clock.seasons;
      heap.setInt(west, -standard.offset);
      heap.setInt(hasDst, Number(standard.offset !== summer.offset));
      heap.setText(standardName, standard.name);
      heap.setText(summerName, summer.name);
      heap.setInt(HostSlot.standardName, standardName);
      heap.setInt(HostSlot.summerName, summerName);
    },
    _gmtime_js: (time: bigint, tm: number) => (writeFields(heap, tm, Number(time)), 0),
    _localtime_js: (time: bigint, tm: number) => (writeLocal(Number(time), tm), 0),
    _timegm_js(tm: number) {
      const time = readFields(heap, tm);
      writeFields(heap, tm, time);
      return BigInt(time);
    },
    _mktime_js(tm: number) {
      const { zone } = clock;
      const local = readFields(heap, tm);
      const isDst = heap.int(tm + Tm.isDst);
      let time = zone.fromLocal(local);
      if (isDst >= 0) {
        // The caller says which kind of time it means: use the nearest period of that kind.
        const meant = [0, 1, -1, 90, -90, 180, -180].map((days) => zone.at(time + days * DAY))
          .find((period) => period.isDst === isDst > 0);
        if (meant) time = local - meant.offset;
      }
      writeLocal(time, tm);
      return BigInt(time);
    },
  };
}
