// The functions that checks/ puts into a query. The last argument of each is for its message.
import { quoted } from "../../../../../../src/formats/table/wording.ts";
import { formatDateTime, offsetOf, parseIso } from "../../../../../../src/formats/values/dates.ts";
import { clockFor } from "../../../../../../src/formats/values/dates.ts";
import { SqliteError, type Value } from "../../binding/api.ts";
import type { Arguments, Scalar } from "../../binding/functions.ts";
import { momentIn } from "./dates.ts";
import { numberIn } from "./numbers.ts";

/** A double holds every whole number up to here, with room for the error of a long sum. */
const MAX_UNITS = 1e15;
const CENTS = 2;

const labelOf = (args: Arguments) => String(args.value(args.count - 1));

/** A value as a number, if it spells one. */
function numberOf(value: Value): Value | undefined {
  if (typeof value !== "string") return value instanceof Uint8Array ? undefined : value;
  return numberIn(value) ??
    (/^(?:true|false)$/i.test(value) ? BigInt(value.length === 4) : undefined);
}

function notANumber(args: Arguments): string {
  const [value, label] = [quoted(String(args.value(0))), labelOf(args)];
  if (label[0] === "'") return `${label} is not a number`;
  return `${label} has ${value}, which is not a number. to_number(${label}) gives NULL for words`;
}

function requireNumber(args: Arguments, advice = ""): Value {
  const number = numberOf(args.value(0));
  if (number === undefined) throw new SqliteError(notANumber(args) + advice);
  return number;
}

/** `warn` tells the model once for each key, in a way that holds back `send`. */
export function guardFunctions(
  warn: (key: string, message: () => string) => void,
): Record<string, Scalar> {
  return {
    sluice_number: requireNumber,
    sluice_maybe_number(args) {
      const value = args.value(0);
      return typeof value === "string" ? numberIn(value) ?? value : value;
    },
    sluice_only_numbers(args) {
      requireNumber(args, ". To order it as text, add COLLATE BINARY");
      return args.value(0);
    },
    sluice_only_dates: (args) => (momentIn(args.value(0), () => labelOf(args)), args.value(0)),
    sluice_digits(args) {
      const value = args.value(0);
      return typeof value === "number" || typeof value === "bigint" ? String(value) : value;
    },
    sluice_cast(args) {
      if (
        numberOf(args.value(0)) === undefined || /^(?:true|false)$/i.test(String(args.value(0)))
      ) {
        warn(
          `cast ${labelOf(args)}`,
          () => `${notANumber(args)}, where a cast gives 0 or the digits in front`,
        );
      }
      return args.value(0);
    },
    sluice_exact(args) {
      const [value, places] = [args.value(0), Number(args.value(1))];
      if (typeof value !== "number") return value;
      const units = value * 10 ** places;
      if (Math.abs(units) < MAX_UNITS) return Math.round(units) / 10 ** places + 0;
      if (places > 0 && places <= CENTS) {
        warn(
          `exact ${labelOf(args)}`,
          () =>
            `${labelOf(args)} is right to 15 digits only. decimal_sum(x), decimal_add(a, b), ` +
            "decimal_sub and decimal_mul are exact",
        );
      }
      return value;
    },
    sluice_divide(args) {
      const [a, b] = [args.value(0), args.value(1)];
      if (a === null || b === null || Number(b) === 0) return null;
      if (typeof a !== "bigint" || typeof b !== "bigint") return Number(a) / Number(b);
      if (a % b !== 0n) {
        warn(
          `divide ${labelOf(args)}`,
          () =>
            `${labelOf(args)} divides integers, so ${a} / ${b} gave ${a / b}. ` +
            "Write 1.0 * a / b for the fraction, or cast(a / b as integer) if this is meant",
        );
      }
      return a / b < 2n ** 63n ? a / b : Number(a / b);
    },
    sluice_floor_divide(args) {
      const [a, b] = [args.value(0), args.value(1)];
      if (a === null || b === null || Number(b) === 0) return null;
      if (typeof a !== "bigint" || typeof b !== "bigint") return Number(a) / Number(b);
      const floor = a / b - BigInt(a % b !== 0n && a < 0n !== b < 0n);
      return floor < 2n ** 63n ? floor : Number(floor);
    },
    /** Writes a date as the sample is written, and longer only if its time needs that. */
    sluice_respell(args) {
      const moment = momentIn(args.value(0), () => labelOf(args));
      if (!moment) return null;
      const { separator, clock, zone } = parseIso(String(args.value(1)));
      // A time with no offset is taken to be in the sample's zone.
      const seconds = moment.seconds + (moment.zone ? offsetOf(zone) - offsetOf(moment.zone) : 0);
      const needed = moment.nanos || seconds % 60
        ? clockFor(moment.nanos)
        : seconds % 86_400
        ? 5
        : 0;
      return formatDateTime({ seconds, nanos: moment.nanos }, {
        separator,
        zone,
        clock: Math.max(clock, needed),
      });
    },
    /** Its label comes first, and then the arguments of a call that gave NULL. */
    sluice_no_date(args) {
      const values = Array.from({ length: args.count }, (_, index) => args.value(index));
      if (values.includes(null)) return null;
      const [label, value] = values.map(String);
      warn(
        label,
        () =>
          `${label} gave NULL for ${
            quoted(value)
          }: SQLite cannot read that date, or the format or a ` +
          "modifier. to_date(x) reads other spellings, and monthname(x) and dayname(x) give names",
      );
      return null;
    },
    sluice_ungrouped(args) {
      const label = String(args.value(0));
      warn(
        `group ${label}`,
        () =>
          `${label} differs within a group, so one row's value was taken. ` +
          "Add it to GROUP BY, or put it in min()",
      );
      return 1n;
    },
  };
}
