// Makes a spec ready for Vega-Lite, and notes what it has chosen for itself.
const { expressionOf, strictExpression } = require("./expressions.js");
const { Fault } = require("./faults.js");
const { escaped, sampleOf, unescaped } = require("./tables.js");
const { MAX_SIDE } = require("./theme.js");
const { isDateText, settings, toTime } = require("./values.js");
const { innerViews, markOf, mendViews } = require("./views.js");

/** The properties that name fields, alone or in a list. */
const NAMES_FIELDS = new Set(
  `field fields groupby key lookup fold flatten pivot density regression loess on quantile impute
  stack extent argmin argmax repeat row column layer`.split(/\s+/),
);
const HOLDS_EXPRESSION = new Set(["calculate", "expr", "filter", "test", "and", "or", "not"]);
const CONTINUOUS_MARKS = new Set(["line", "area", "trail", "point", "circle", "square"]);

/** Vega-Lite calls a field without a type nominal, and would draw a row for each amount. */
function inferTypes(view, inherited, untyped) {
  const { encoding = {} } = view;
  const mark = markOf(view);
  const defOf = (channel) => ({ ...inherited[channel], ...encoding[channel] });
  const isMeasure = (def) => def.type === "quantitative" || (def.aggregate && !def.type);
  for (
    const channel of ["y", "x", "theta", "radius", "size", ...mark === "rect" ? ["color"] : []]
  ) {
    const { field, type, aggregate, bin, timeUnit, scale, sort } = defOf(channel);
    // A stack starts at zero, which a log scale lacks.
    if (
      scale?.type === "log" && mark === "bar" && encoding[channel] && /[xy]/.test(channel) &&
      !defOf("color").field
    ) {
      encoding[channel].stack ??= null;
    }
    if (!encoding[channel] || typeof field !== "string") continue;
    if (type || aggregate || bin || timeUnit || scale?.type || Array.isArray(sort)) continue;
    const other = { x: "y", y: "x" }[channel];
    const isCategory = other && !CONTINUOUS_MARKS.has(mark) &&
      (mark === "rect" || isMeasure(defOf(other)));
    if (isCategory) continue;
    const sample = sampleOf(field);
    if (typeof sample === "number") encoding[channel].type = "quantitative";
    else if (isDateText(sample) && CONTINUOUS_MARKS.has(mark)) encoding[channel].type = "temporal";
    else if (sample === undefined) untyped.add(field);
  }
  const shared = Object.fromEntries(
    Object.keys({ ...inherited, ...encoding }).map((c) => [c, defOf(c)]),
  );
  for (const inner of innerViews(view)) {
    inferTypes(inner, view.layer ? shared : {}, untyped);
  }
}

/** Vega-Lite has no place on a time scale for a date's text, so it is given the date's parts. */
function dateTimeOf(text) {
  const date = new Date(toTime(text, "datum"));
  const [year, month, hours] = [date.getFullYear(), date.getMonth() + 1, date.getHours()];
  return {
    year,
    month,
    date: date.getDate(),
    hours,
    minutes: date.getMinutes(),
    seconds: date.getSeconds(),
  };
}

/** What a spec has chosen for itself. Making one changes the spec in place. */
class Facts {
  /** The path of each field that it names. */
  fields = new Map();
  /** The fields that its transforms make, and those whose type is still open. */
  derived = new Set();
  untyped = new Set();
  /** Which of `width` and `height` it sets, and the angles that it gives labels. */
  sizes = new Set();
  angles = new Set();
  hasPanels = false;
  #hasTimes;

  constructor(root) {
    inferTypes(root, {}, this.untyped);
    mendViews(root);
    this.#hasTimes = /"temporal"|"timeUnit"/.test(JSON.stringify(root));
    this.#revise(root, "", "");
  }

  #noteField(name, path) {
    if (!this.fields.has(name)) this.fields.set(name, path);
  }

  #note(key, value, owner) {
    if (key === "labelAngle") this.angles.add((value + 360) % 360);
    if (key === "as") this.derived.add(value);
    if (key === "invalid") settings.allowsNulls = true;
    if (
      /^(facet|row|column|[hv]?concat)$/.test(key) ||
      (key === "repeat" && owner.spec && Array.isArray(value))
    ) {
      this.hasPanels = true;
    }
    if (key === "utc" ? value : /^(type|timeUnit|unit)$/.test(key) && /^(binned)?utc/.test(value)) {
      settings.isUtc = true;
    }
  }

  #reviseObject(owner, key, path) {
    for (const [name, value] of Object.entries(owner)) {
      const side = key !== "mark" && /^(continuous|discrete)?(width|height)$/i.exec(name)?.[2];
      if (side && value > MAX_SIDE) {
        throw new Fault(
          `"${name}" is ${value}, and the most is ${MAX_SIDE}. Lower it, or leave it out`,
        );
      }
      if (side && value === "container") {
        delete owner[name];
        continue;
      }
      if (side) this.sizes.add(side.toLowerCase());
      this.#note(name, value, owner);
      owner[name] = this.#revise(value, name, path ? `${path}.${name}` : name, owner);
    }
    return owner;
  }

  /** Gives what should stand in place of the value of `owner[key]`, or of one of its items. */
  #revise(value, key, path, owner) {
    if (key === "data") return value;
    if (Array.isArray(value)) {
      return value.map((item, i) => this.#revise(item, key, `${path}[${i}]`, owner));
    }
    if (HOLDS_EXPRESSION.has(key)) {
      const text = typeof value?.field === "string"
        ? expressionOf({ ...value, field: escaped(value.field) })
        : value;
      if (typeof text === "string") {
        settings.isUtc ||= /\butc/.test(text);
        return strictExpression(text, (name) => this.#noteField(name, path));
      }
    }
    if (typeof value === "object" && value !== null) return this.#reviseObject(value, key, path);
    if (typeof value !== "string") return value;
    if (
      /[xy]2?\.datum$/.test(path) && this.#hasTimes && isDateText(value) &&
      (owner.type ?? "temporal") === "temporal"
    ) {
      return dateTimeOf(value);
    }
    if (!NAMES_FIELDS.has(key) && !(key === "value" && owner.pivot)) return value;
    this.#noteField(unescaped(escaped(value)), path);
    return escaped(value);
  }
}

module.exports = { Facts };
