// Local time outside UTC. To find the instant of a local time, QuickJS asks for the offset at that
// time read as UTC, which is wrong for hours around a change of the clocks. So that step is redone.
const { Date, zone } = require("./date.js");
const { defineHidden, host } = require("./host.js");

const SETTERS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"];

const toLocal = (date) => date.getTime() - date.getTimezoneOffset() * 60_000;

zone.fromLocal = (time) => host("fromLocal", time);
for (const field of SETTERS) {
  defineHidden(Date.prototype, {
    [`set${field}`](...args) {
      return this.setTime(zone.fromLocal(new Date(toLocal(this))[`setUTC${field}`](...args)));
    },
  });
}
