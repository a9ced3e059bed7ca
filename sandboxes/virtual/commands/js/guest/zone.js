// Local time outside UTC. To find the instant of a local time, QuickJS asks for the offset at that
// time read as UTC, which is wrong for hours around a change of the clocks. So that step is redone.
const { defineHidden, host } = require("./host.js");

const NativeDate = Date;
const nativeParse = Date.parse;
const SETTERS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];

const fromLocal = (time) => Number.isNaN(time) ? NaN : host("fromLocal", time);
const toLocal = (date) => date.getTime() - date.getTimezoneOffset() * 60_000;

function parse(text) {
  // The host notes whether the engine asked for an offset, as it does only for a local time.
  host("watchZone");
  const time = nativeParse(text);
  const offset = host("watchZone");
  return offset === undefined ? time : fromLocal(time + offset * 1000);
}

for (const field of SETTERS) {
  defineHidden(NativeDate.prototype, {
    [`set${field}`](...args) {
      return this.setTime(fromLocal(new NativeDate(toLocal(this))[`setUTC${field}`](...args)));
    },
  });
}
globalThis.Date = new Proxy(defineHidden(NativeDate, { parse }), {
  construct(_, args, target) {
    if (args.length > 1) args = [fromLocal(NativeDate.UTC(...args))];
    else if (typeof args[0] === "string") args = [parse(args[0])];
    return Reflect.construct(NativeDate, args, target);
  },
});
