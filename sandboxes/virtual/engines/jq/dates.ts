// jq's date functions, as they behave with glibc.
import { MAX_SECONDS, type Moment, strftime } from "../../lib/time/strftime.ts";
import type { Budget } from "../../process/budget.ts";
import { CommandError } from "../../process/process.ts";
import { encodeText } from "../../process/text.ts";
import type { Heap } from "../../wasm/heap.ts";
import { type Clock, timeCalls } from "../../wasm/host/time_calls.ts";
import type { HostFunctions } from "../../wasm/instance.ts";
import { strptimeCall } from "./strptime.ts";

const RUNTIME_ERROR = 5;
const STEPS_PER_CHARACTER = 40;

const HALF_YEAR = 182 * 86_400;

/** These belong to the `date` command. The C library leaves them as they are. */
const NOT_IN_C = /^%[-_0^#]*\d*[EO]?[Nq:+]$/;

function checked(time: bigint): bigint {
  if (Math.abs(Number(time)) <= MAX_SECONDS) return time;
  const advice = "divide a timestamp in microseconds or nanoseconds first";
  throw new CommandError(
    `error: ${time} seconds is out of range for a date; ${advice}`,
    RUNTIME_ERROR,
  );
}

/** The imports for dates that differ from those of other programs. */
export function dateCalls(heap: Heap, clock: Clock, budget: Budget): HostFunctions {
  const calls = timeCalls(heap, clock) as Record<string, (...args: unknown[]) => bigint>;
  // jq normalises a date with `mktime` or `timegm` just before it formats it.
  let moment: Moment;
  let epoch: number;
  return {
    _gmtime_js: (time: bigint, tm: number) => calls._gmtime_js(checked(time), tm),
    _localtime_js: (time: bigint, tm: number) => calls._localtime_js(checked(time), tm),
    _mktime_js(tm: number) {
      epoch = Number(checked(calls._mktime_js(tm)));
      moment = { ...clock.zone.at(epoch), seconds: epoch };
      return BigInt(epoch);
    },
    _timegm_js(tm: number) {
      const seconds = Number(checked(calls._timegm_js(tm)));
      moment = { seconds, offset: 0, name: "GMT" };
      // `%s` reads the fields as local standard time, whatever they were meant as.
      const { offset, isDst } = clock.zone.at(seconds);
      const isBehind = clock.zone.at(seconds + HALF_YEAR).offset > offset;
      epoch = seconds - offset + (!isDst ? 0 : isBehind ? -3600 : 3600);
      return BigInt(seconds);
    },
    strftime(buffer: number, room: number, pattern: number) {
      const format = heap.text(pattern).replace(/%[-_0^#]*\d*[EO]?[^]/g, (directive) => {
        return directive === "%s"
          ? `${epoch}`
          : NOT_IN_C.test(directive)
          ? `%${directive}`
          : directive;
      });
      const bytes = encodeText(`${strftime(format, moment)}\0`);
      budget.spend(bytes.length * STEPS_PER_CHARACTER);
      if (bytes.length > room) return 0;
      heap.bytes.set(bytes, buffer);
      return bytes.length - 1;
    },
    strptime: strptimeCall(heap, clock.zone, budget),
  };
}
