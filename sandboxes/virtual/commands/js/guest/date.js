// The global `Date`: QuickJS's, but for how it reads text and finds the instant of a local time.
const { defineHidden } = require("./host.js");
const { Date: NativeDate } = require("./globals.js").replaced;

/** The commonest forms, on which the engines agree. */
const PLAIN_ISO =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d)(T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{3})?Z)?$/;

/** zone.js replaces the function once there is a zone other than UTC. */
const zone = { fromLocal: (time) => time };

const isText = (value) =>
  typeof value === "string" || value instanceof String || Array.isArray(value);

function parse(value) {
  const text = `${value}`;
  if (PLAIN_ISO.test(text)) return NativeDate.parse(text);
  const { fields, offset } = require("./date_text.js").readDate(text) ?? {};
  if (!fields) return NaN;
  const [year, month, ...rest] = fields;
  // `UTC` takes a year below 100 for one of the 1900s. The calendar repeats after 4,800 months.
  const time = NativeDate.UTC(
    year < 100 ? year - 400 : year,
    month + (year < 100 ? 4799 : -1),
    ...rest,
  );
  return new NativeDate(offset === undefined ? zone.fromLocal(time) : time - offset * 60_000)
    .getTime();
}

function Date(...args) {
  if (!new.target) return new NativeDate().toString();
  if (args.length > 1) args = [zone.fromLocal(NativeDate.UTC(...args))];
  else if (isText(args[0])) args = [parse(args[0])];
  return Reflect.construct(NativeDate, args, new.target);
}
Date.prototype = defineHidden(NativeDate.prototype, { constructor: Date });
defineHidden(Date, { now: NativeDate.now, parse, UTC: NativeDate.UTC });

module.exports = { Date, zone };
