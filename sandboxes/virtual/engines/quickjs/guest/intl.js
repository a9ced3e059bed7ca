// `Intl`. The host's does the work, with the sandbox's default locale and zone.
const { defineAbsent, defineHidden, host } = require("./host.js");

/** Locales and options as JSON, which the host builds a formatter from and remembers it by. */
function keyOf(type, locales, options) {
  const list = typeof locales === "string" ? [locales] : locales ? Array.from(locales, String) : [];
  return JSON.stringify([type, list, options ?? {}]);
}

/** A number as the host takes it. A string keeps every digit of a decimal or a BigInt. */
function toNumeric(value) {
  return typeof value === "bigint" || typeof value === "string" ? String(value) : Number(value);
}

const toTime = (date) => date === undefined ? Date.now() : Number(date);
const numerics = (...values) => values.map(toNumeric);
const times = (from, to) => [toTime(from), toTime(to)];
const relative = (value, unit) => [Number(value), String(unit)];
const strings = (list) => [Array.from(list ?? [])];

// Each type's methods, with what makes their arguments into primitives.
const TYPES = {
  Collator: { compare: (a, b) => [String(a), String(b)] },
  DateTimeFormat: {
    format: (date) => [toTime(date)],
    formatToParts: (date) => [toTime(date)],
    formatRange: times,
    formatRangeToParts: times,
  },
  DisplayNames: { of: (code) => [String(code)] },
  ListFormat: { format: strings, formatToParts: strings },
  NumberFormat: {
    format: (value) => [toNumeric(value)],
    formatToParts: (value) => [toNumeric(value)],
    formatRange: numerics,
    formatRangeToParts: numerics,
  },
  PluralRules: { select: (value) => [Number(value)] },
  RelativeTimeFormat: { format: relative, formatToParts: relative },
  Segmenter: { segment: (text) => [String(text)] },
};

const keys = new WeakMap();

function defineMethod(prototype, name, convert) {
  const isJson = /Parts$|^resolvedOptions$|^segment$/.test(name);
  // Bound, so that `names.sort(collator.compare)` works.
  function get() {
    const key = keys.get(this);
    const method = (...args) => {
      const answer = host("intl", key, name, ...convert(...args));
      if (name === "segment") return JSON.parse(answer).map((one) => ({ ...one, input: args[0] }));
      return isJson ? JSON.parse(answer) : answer;
    };
    return defineHidden(this, { [name]: method })[name];
  }
  Object.defineProperty(prototype, name, { get, configurable: true });
}

function defineType(type, methods) {
  // Not a class, since `Intl.NumberFormat()` works without `new`.
  function Formatter(locales, options) {
    const formatter = new.target ? this : Object.create(Formatter.prototype);
    keys.set(formatter, keyOf(type, locales, options));
    host("intl", keys.get(formatter));
    return formatter;
  }
  for (const [name, convert] of Object.entries({ ...methods, resolvedOptions: () => [] })) {
    defineMethod(Formatter.prototype, name, convert);
  }
  Formatter.supportedLocalesOf = (locales) => host("supportedLocales", keyOf(type, locales));
  return Object.defineProperty(Formatter, "name", { value: type });
}

const Intl = {
  getCanonicalLocales: (locales) => host("canonicalLocales", [locales ?? []].flat()),
  supportedValuesOf: (key) => host("supportedValues", String(key)),
};
for (const [type, methods] of Object.entries(TYPES)) Intl[type] = defineType(type, methods);
defineAbsent(Intl, "Intl", "DurationFormat Locale", "use Intl.NumberFormat or Intl.DateTimeFormat");

module.exports = { Intl, keyOf };
