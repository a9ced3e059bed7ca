// `strftime` and `mktime`, in the zone that ENVIRON["TZ"] names at the time of the call.
import { MAX_SECONDS, secondsOf, strftime as formatTime } from "../../lib/time/strftime.ts";
import { loadZones, UTC, type Zone, type ZoneDatabase } from "../../lib/time/zones.ts";
import { unsupported } from "../../process/process.ts";
import { constant, type Expr } from "./ast.ts";
import type { Builtin } from "./builtins.ts";
import type { Expressions, Thunk } from "./expressions.ts";

const DEFAULT_FORMAT = "%a %b %e %H:%M:%S %Z %Y";
const DATE_SPEC = new RegExp(`^${String.raw`\s*([-+]?\d+)(?!\d)`.repeat(6)}`);

const isUtc = (tz = ""): boolean => tz === "" || tz === "UTC";

/** Loads the zones if a program could need them, since an expression cannot wait for that. */
export async function zonesFor(source: string, tz?: string): Promise<ZoneDatabase | undefined> {
  const mayNeed = /strftime|mktime/.test(source) && (!isUtc(tz) || source.includes("ENVIRON"));
  return mayNeed ? await loadZones() : undefined;
}

function zoneOf(compiler: Expressions, utcFlag: Expr = constant(0)): Thunk<Zone> {
  const { runtime } = compiler;
  const wantsUtc = compiler.test(utcFlag);
  let known = { tz: "", zone: UTC };
  compiler.size += 300;
  return () => {
    const tz = runtime.lookUp("ENVIRON", "TZ");
    if (wantsUtc() || isUtc(tz)) return UTC;
    if (!runtime.mode.zones) throw unsupported("changing TZ this way", "set it before awk starts");
    if (tz !== known.tz) {
      runtime.budget.spend(20_000);
      known = { tz, zone: runtime.mode.zones.resolve(tz) };
    }
    return known.zone;
  };
}

export const strftime: Builtin<string> = (
  compiler,
  [first = constant(DEFAULT_FORMAT), ...rest],
) => {
  const { budget, memory } = compiler.runtime;
  const [format, zone] = [compiler.text(first), zoneOf(compiler, rest[1])];
  const time = rest[0] ? compiler.number(rest[0]) : () => Date.now() / 1000;
  return () => {
    const [text, seconds] = [format(), Math.trunc(time())];
    budget.spend(text.length * 20);
    memory.admit(text.length * 200);
    return Math.abs(seconds) < MAX_SECONDS
      ? formatTime(text, { seconds, ...zone().at(seconds) })
      : "";
  };
};

export const mktime: Builtin<number> = (compiler, [spec, utcFlag]) => {
  const [text, zone] = [compiler.text(spec), zoneOf(compiler, utcFlag)];
  return () => {
    const found = DATE_SPEC.exec(compiler.runtime.scanned(text()));
    if (!found) return -1;
    const [, year, month, day, hour, minute, second] = found.map(Number);
    const local = secondsOf(year, month, day, hour * 3600 + minute * 60 + second);
    return Math.abs(local) < MAX_SECONDS ? zone().fromLocal(local) : -1;
  };
};
