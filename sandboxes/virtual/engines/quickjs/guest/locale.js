// The built-in methods that depend on a locale or a zone.
const { host } = require("./host.js");
const { keyOf } = require("./intl.js");

const COLLATOR = keyOf("Collator");
const MAX_SORT_KEY_BYTES = 16 << 20;
const DATE_FIELDS = ["weekday", "year", "month", "day"];
const TIME_FIELDS = ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits"];
const DATE = { year: "numeric", month: "numeric", day: "numeric" };
const TIME = { hour: "numeric", minute: "numeric", second: "numeric" };

/** A method that shows `defaults`, unless the options ask for one of `fields` or for a style. */
const dateMethod = (fields, defaults, wrongStyle) =>
  function (locales, options = {}) {
    if (Number.isNaN(this.getTime())) return "Invalid Date";
    if (options[wrongStyle] !== undefined) throw new TypeError(`Invalid option : ${wrongStyle}`);
    const chooses = [...fields, "dateStyle", "timeStyle"].some((key) => options[key] !== undefined);
    const key = keyOf("DateTimeFormat", locales, chooses ? options : { ...options, ...defaults });
    return host("intl", key, "format", this.getTime());
  };

function formatNumber(locales, options) {
  const value = this.valueOf();
  const key = keyOf("NumberFormat", locales, options);
  return host("intl", key, "format", typeof value === "bigint" ? String(value) : value);
}

// An object is looked up faster than a Map.
let sortKeys = Object.create(null);
let sortKeyBytes = 0;

function sortKeyOf(text) {
  if ((sortKeyBytes += 100 + 2 * text.length) > MAX_SORT_KEY_BYTES) {
    sortKeys = Object.create(null);
    sortKeyBytes = 0;
  }
  return sortKeys[text] = host("sortKey", text);
}

const caseMethod = (isUpper) =>
  function (locales) {
    return host("changeCase", String(this), isUpper, [locales ?? []].flat());
  };

function toTimeString() {
  if (Number.isNaN(this.getTime())) return "Invalid Date";
  const two = (number) => String(Math.trunc(number)).padStart(2, "0");
  const clock = [this.getHours(), this.getMinutes(), this.getSeconds()].map(two).join(":");
  const west = this.getTimezoneOffset();
  const offset = `${west > 0 ? "-" : "+"}${two(Math.abs(west) / 60)}${two(Math.abs(west) % 60)}`;
  return `${clock} GMT${offset} (${host("zoneName", this.getTime())})`;
}

module.exports = {
  Array: {
    toLocaleString(...args) {
      return Array.from(this, (item) => item?.toLocaleString(...args)).join(",");
    },
  },
  BigInt: { toLocaleString: formatNumber },
  Date: {
    toLocaleString: dateMethod([...DATE_FIELDS, ...TIME_FIELDS], { ...DATE, ...TIME }),
    toLocaleDateString: dateMethod(DATE_FIELDS, DATE, "timeStyle"),
    toLocaleTimeString: dateMethod(TIME_FIELDS, TIME, "dateStyle"),
    toTimeString,
    toString() {
      if (Number.isNaN(this.getTime())) return "Invalid Date";
      return `${this.toDateString()} ${toTimeString.call(this)}`;
    },
  },
  Number: { toLocaleString: formatNumber },
  String: {
    localeCompare(other, locales, options) {
      const isEnglish = !options && (!locales || locales === "en" || locales === "en-US");
      const a = isEnglish && (sortKeys[this] ?? sortKeyOf(`${this}`));
      const b = a && (sortKeys[other] ?? sortKeyOf(`${other}`));
      if (b) return a < b ? -1 : a === b ? 0 : 1;
      const key = isEnglish ? COLLATOR : keyOf("Collator", locales, options);
      return host("intl", key, "compare", `${this}`, `${other}`);
    },
    toLocaleLowerCase: caseMethod(false),
    toLocaleUpperCase: caseMethod(true),
  },
};
