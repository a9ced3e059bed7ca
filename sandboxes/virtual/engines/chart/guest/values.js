// Reads numbers and dates. Vega would make NaN, zero or 1970 of what is neither, and draw on.
const { counted, datum, Fault, filtering, show } = require("./faults.js");

const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;
const ISO_DATE =
  /^\d{4}-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?)?(?: ?(Z|[-+]\d\d(?::?\d\d)?))?$/;
/** Other spellings that have one meaning: a year, the year first, or a month's name and a year. */
const PLAIN_DATE =
  /^\d{4}(\/\d\d?\/\d\d?( [\d:]+)?)?$|^(\d\d? )?[a-z]{3,9}\.? (\d\d?,? )?\d{4}( [\d:]+)?$/i;
/** A number nearer to zero is a year, a month, a day or seconds, and no time in early 1970. */
const LEAST_MILLISECONDS = 1e10;
const DAY = 86_400_000;

/** What the spec has chosen. */
const settings = { isUtc: false, allowsNulls: false };
/** For each field that holds dates: the offset of its times, and its texts and times by each other. */
const dateFields = new Map();

const isNumeric = (value) =>
  typeof value === "string" ? NUMBER.test(value) : Number.isFinite(+value);
const isDateText = (value) => typeof value === "string" && ISO_DATE.test(value);

function minutesOf(offset) {
  const [, sign, hours, minutes] = /([-+])(\d\d):?(\d*)/.exec(offset) ?? [0, "+", 0, 0];
  return (sign === "-" ? -1 : 1) * (hours * 60 + Number(minutes));
}

/** Local time is UTC here, so a time that loses its offset is shown as it was written. */
function parseDate(text, field, known) {
  const iso = ISO_DATE.exec(text);
  const offset = iso?.[5];
  const local = offset ? text.slice(0, -offset.length).trim() : text;
  const time = iso || PLAIN_DATE.test(text)
    ? Date.parse(iso ? local.replace(" ", "T") : text)
    : NaN;
  const hasRolled = iso?.[1] && new Date(time).getDate() !== +text.slice(8, 10) && time % DAY === 0;
  if (Number.isNaN(time) || hasRolled) {
    throw new Fault(
      `${show(field)} has ${show(text)}, which is not a date. Write dates like 2026-01-31, read ` +
        `them with timeParse(${datum(field)}, FORMAT), or use "type": "ordinal" with no timeUnit`,
    );
  }
  if (!offset) return time;
  if (settings.isUtc) return time - minutesOf(offset) * 60_000;
  known.first ??= { text, minutes: minutesOf(offset) };
  if (known.first.minutes === minutesOf(offset)) return time;
  throw new Fault(
    `${show(field)} has times in several zones, such as ${show(known.first.text)} and ${
      show(text)
    }. ` +
      `For UTC, add "scale": {"type": "utc"}. For the times as written, draw the result of ` +
      JSON.stringify({ calculate: `slice(${datum(field)}, 0, 19)`, as: "local" }),
  );
}

/** A value as milliseconds, or null. */
function toTime(value, field) {
  if (value === null || value === undefined || value === "") return null;
  if (value instanceof Date) return value.getTime();
  if (!dateFields.has(field)) dateFields.set(field, { times: new Map(), texts: new Map() });
  const known = dateFields.get(field);
  if (typeof value === "number") {
    if (Math.abs(value) >= LEAST_MILLISECONDS || Number.isNaN(value)) return value;
    if (value % DAY === 0 || [...dateFields.values()].some(({ texts }) => texts.has(value))) {
      return value;
    }
    const calculate = value > 1e8 ? `${datum(field)} * 1000` : `datetime(${datum(field)}, 0, 1)`;
    throw new Fault(
      `${
        show(field)
      } has the number ${value}, which as a date means milliseconds since 1970. Use ` +
        `"type": "ordinal" or "quantitative" with no timeUnit, or make ${
          value > 1e8 ? "seconds" : "years"
        } ` +
        `into dates with ${JSON.stringify({ calculate, as: "date" })}`,
    );
  }
  let time = known.times.get(value);
  if (time === undefined) {
    known.times.set(value, time = parseDate(String(value), field, known));
    known.texts.set(time, value);
  }
  return time;
}

/** Undoes `toTime`, which Vega-Lite may have put before the expression that reads the field. */
function asWritten(value, field) {
  return typeof value === "number" ? dateFields.get(field)?.texts.get(value) ?? value : value;
}

/** Throws unless `read` gives a number, or a time, for every row. */
function requireNumbers(rows, read, field) {
  let nulls = 0;
  for (const row of rows) {
    const value = read(row);
    if (typeof value === "number" && value - value === 0) continue;
    if (value === null || value === undefined || value === "") nulls++;
    else if (!isNumeric(value) || Array.isArray(value)) {
      const wayRound = typeof value === "string"
        ? `Clean the column, use "type": "${isDateText(value) ? "temporal" : "nominal"}", or `
        : "Look for a division by zero, or ";
      if (settings.allowsNulls && typeof value !== "string") continue;
      throw new Fault(
        `${show(field)} has ${show(value)} where a number is needed. ${wayRound}` +
          filtering(`isFinite(toNumber(${datum(field)}))`),
      );
    }
  }
  if (nulls === 0 || settings.allowsNulls) return;
  throw new Fault(
    `${show(field)} is empty in ${nulls} of ${
      counted(rows.length, "row")
    }, which would be left out. ` +
      `If that is right, ${filtering(`isValid(${datum(field)})`)}. For gaps in a line, give the ` +
      `mark "invalid": "break-paths-show-domains"`,
  );
}

module.exports = { asWritten, DAY, isDateText, isNumeric, requireNumbers, settings, toTime };
