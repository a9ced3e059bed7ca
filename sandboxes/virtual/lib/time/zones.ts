// Time zones from the IANA database. `Intl` would do for offsets, but it has no abbreviations.
import { unsupported } from "../../process/process.ts";
import type { Period } from "./period.ts";
import { markSummerTime } from "./summer_time.ts";

const DAY = 86_400;
/** The calendar repeats after 400 years, and the data ends with 2499. */
const CYCLE = 146_097 * DAY;
const DATA_END = Date.UTC(2499, 0) / 1000;

/** A time zone. Times are seconds since the epoch. */
export class Zone {
  /** `periods[i]` ends at `ends[i]`. The last has no end. */
  constructor(readonly periods: readonly Period[], readonly ends: readonly number[] = []) {}

  /** The period that holds a moment. */
  at(time: number): Period {
    if (time > DATA_END) time -= Math.ceil((time - DATA_END) / CYCLE) * CYCLE;
    let [low, high] = [0, this.ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (time < this.ends[middle]) high = middle;
      else low = middle + 1;
    }
    return this.periods[low];
  }

  /** The moment when clocks show `local`. Around a change, the earlier offset wins. */
  fromLocal(local: number): number {
    const [before, after] = [-DAY, DAY].map((shift) => this.at(local + shift).offset);
    const fits = (offset: number): boolean => this.at(local - offset).offset === offset;
    return local - (fits(before) || !fits(after) ? before : after);
  }
}

/** The zone of a process that sets no `TZ`. */
export const UTC: Zone = new Zone([{ offset: 0, name: "UTC", isDst: false }]);

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX";

/** Reads minutes in base 60, as in `-5R.s`, as seconds. */
function seconds(packed: string): number {
  const [whole, fraction = "0"] = packed.replace("-", "").split(".");
  const size = [...whole, fraction[0]].reduce((sum, digit) => sum * 60 + DIGITS.indexOf(digit), 0);
  return packed.startsWith("-") ? -size : size;
}

function unpack(zone: string, packed: string): Zone {
  const [, names, offsets, order, gaps] = packed.split("|").map((field) => field.split(" "));
  const kinds = [...order[0]].map((digit) => DIGITS.indexOf(digit))
    .map((kind) => ({ name: names[kind], offset: 0 - seconds(offsets[kind]) }));
  let end = 0;
  const ends = gaps.filter(Boolean).map((gap) => end += seconds(gap));
  return new Zone(...markSummerTime(zone, kinds, ends));
}

/** Every IANA zone. */
export class ZoneDatabase {
  readonly #packed = new Map<string, string>();

  constructor({ zones, links }: { zones: string[]; links: string[] }) {
    for (const zone of zones) this.#packed.set(zone.slice(0, zone.indexOf("|")), zone);
    for (const [target, alias] of links.map((link) => link.split("|"))) {
      this.#packed.set(alias, this.#packed.get(target)!);
    }
  }

  get names(): string[] {
    return [...this.#packed.keys()];
  }

  /** The zone of an IANA name. */
  find(name: string): Zone | undefined {
    const packed = this.#packed.get(name);
    return packed === undefined ? undefined : unpack(name, packed);
  }

  /** The zone that a value of `TZ` means: an IANA name, or a fixed offset such as `EST5`. */
  resolve(tz = ""): Zone {
    const zone = tz === "" ? UTC : this.find(tz.replace(/^:/, "")) ?? fixedZone(tz);
    if (zone) return zone;
    throw unsupported(`the time zone "${tz}"`, "set TZ to an IANA name such as Europe/Paris");
  }
}

function fixedZone(tz: string): Zone | undefined {
  // The C library takes any unknown word for UTC. Only these are meant so.
  if (/^(?:utc|uct|gmt|z|zulu)$/i.test(tz)) {
    return new Zone([{ offset: 0, name: tz, isDst: false }]);
  }
  const match = /^(?:([a-z]{3,})|<([\w+-]{3,16})>)([+-]?)(\d\d?)(?::(\d\d))?$/i.exec(tz);
  if (!match) return undefined;
  const [, word, quoted, sign, hours, minutes = 0] = match;
  // POSIX counts westwards.
  const west = (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
  return new Zone([{ offset: 0 - west, name: (word ?? quoted).slice(0, 16), isDst: false }]);
}

let database: ZoneDatabase | undefined;

/** Loads the database on first use. */
export async function loadZones(): Promise<ZoneDatabase> {
  return database ??= new ZoneDatabase(
    (await import("moment-timezone/data/packed/latest.json", { with: { type: "json" } })).default,
  );
}

/** The zone that a value of `TZ` means. UTC needs no database. */
export async function loadZone(tz: string | undefined): Promise<Zone> {
  return !tz || tz === "UTC" ? UTC : (await loadZones()).resolve(tz);
}
