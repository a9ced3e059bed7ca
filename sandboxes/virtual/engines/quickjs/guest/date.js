// The global `Date`: QuickJS's, but for how it reads text and finds the instant of a local time.
const { defineHidden, host } = require("./host.js");
const { Date: NativeDate } = require("./globals.js").replaced;

/** zone.js replaces the function once there is a zone other than UTC. */
const zone = { fromLocal: (time) => time };

const isText = (value) =>
  typeof value === "string" || value instanceof String || Array.isArray(value);

const parse = (value) => host("parseDate", `${value}`);

function Date(...args) {
  if (!new.target) return new NativeDate().toString();
  if (args.length > 1) args = [zone.fromLocal(NativeDate.UTC(...args))];
  else if (isText(args[0])) args = [parse(args[0])];
  return Reflect.construct(NativeDate, args, new.target);
}
Date.prototype = defineHidden(NativeDate.prototype, { constructor: Date });
defineHidden(Date, { now: NativeDate.now, parse, UTC: NativeDate.UTC });

module.exports = { Date, zone };
