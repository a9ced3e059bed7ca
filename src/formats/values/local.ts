// Values as people write them: 1.234,50 €, (12), 31/01/2026, n/a.
import type { Meter } from "../io/meter.ts";
import { Kind } from "../table/vector.ts";
import { parseLocalDate } from "./local_dates.ts";
import { parseDash, parseLocalNumber } from "./local_numbers.ts";
import type { LocalValue } from "./reading.ts";

/** No value is written longer than this. */
export const MAX_VALUE_LENGTH = 64;

const CACHED_VALUES = 4096;
export const STEPS_PER_PARSE = 500;
/** What it costs to make a string of a cell, and to find it among those that were parsed. */
export const STEPS_PER_LOOKUP = 100;

/** What databases, R, pandas, spreadsheets and people write for a missing value. */
const MISSING = /^(?:n\/?a|n\.a\.|<na>|-?nan|nat|null|none|\\N|[-–—]|--|\.\.?)$/i;
const SPREADSHEET_ERROR = /^#(?:N\/A|DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!)$/;

export function isMissing(text: string): boolean {
  return text.length <= 7 && (MISSING.test(text) || SPREADSHEET_ERROR.test(text));
}

export function isBoolean(text: string): boolean {
  return /^(?:true|false)$/i.test(text);
}

/** Not NFKC, which would also turn m² into m2. */
function withAsciiForms(text: string): string {
  return text.replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[−–]/g, "-");
}

/** {@linkcode parseLocal} for one pass over a table, in which dates and prices repeat. */
export function cachedParser(meter: Meter): typeof parseLocal {
  const known = new Map<string, LocalValue | undefined>();
  return (text) => {
    let value = known.get(text);
    if (value || known.has(text)) return value;
    meter.spend(STEPS_PER_PARSE);
    if (known.size === CACHED_VALUES) known.clear();
    known.set(text, value = parseLocal(text));
    return value;
  };
}

export function parseLocal(given: string): LocalValue | undefined {
  if (given.length > MAX_VALUE_LENGTH) return undefined;
  const text = (/[^ -~]/.test(given) ? withAsciiForms(given) : given).trim();
  if (/\d/.test(text)) return parseLocalNumber(text) ?? parseLocalDate(text);
  if (!/^[+-]?(?:inf|infinity|∞)$/i.test(text)) return parseDash(text);
  const infinity = text[0] === "-" ? "-Infinity" : "Infinity";
  return { kind: Kind.Float, readings: [infinity, infinity], isWeak: true };
}
