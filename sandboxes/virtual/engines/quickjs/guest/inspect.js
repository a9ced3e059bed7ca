// `util.inspect`, which gives `console.log` its look.
const { INSPECT, refuseOptions } = require("./host.js");
const { formatPrimitive, paint, quote } = require("./inspect_primitives.js");
const { constructorNameOf, shapeOf } = require("./inspect_shapes.js");
const { joinEntries } = require("./layout.js");

const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  maxArrayLength: 100,
  maxStringLength: 10_000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  numericSeparator: false,
};

/** One call of `inspect`. */
class Inspection {
  indent = 0;
  #level = 0;
  #lastOpened = 0;
  #ancestors = [];
  #cycles = new Map();

  constructor(options) {
    this.options = options;
  }

  paint(text, style) {
    return paint(text, style, this.options);
  }

  /** Formats a value inside the current object. */
  child(value, indent = 2) {
    this.indent += indent;
    this.#level++;
    const text = this.value(value);
    this.#level--;
    this.indent -= indent;
    return text;
  }

  value(value) {
    if (Object(value) !== value) return formatPrimitive(value, this);
    const custom = this.options.customInspect && value[INSPECT];
    if (
      typeof custom === "function" && custom !== inspect && value.constructor?.prototype !== value
    ) {
      const depth = this.options.depth - this.#level;
      const stylize = (text, style) => this.paint(text, style);
      const shown = custom.call(value, depth, { ...this.options, depth, stylize }, inspect);
      if (typeof shown === "string") return shown.replaceAll("\n", `\n${" ".repeat(this.indent)}`);
      if (shown !== value) return this.value(shown);
    }
    if (!this.#ancestors.includes(value)) return this.#object(value);
    if (!this.#cycles.has(value)) this.#cycles.set(value, this.#cycles.size + 1);
    return this.paint(`[Circular *${this.#cycles.get(value)}]`, "special");
  }

  /** The value of a property, without running its getter. */
  slot(object, key, indent = 2) {
    const { get, set, value } = Object.getOwnPropertyDescriptor(object, key) ??
      { value: object[key] };
    if (!get && !set) return this.child(value, indent);
    return this.paint(get && set ? "[Getter/Setter]" : get ? "[Getter]" : "[Setter]", "special");
  }

  #property(object, key, isList) {
    const { compact, breakLength } = this.options;
    const isTight = compact === true && !isList;
    const text = this.slot(object, key, isTight ? 3 : 2);
    const gap = isTight && text.length > breakLength ? `\n${" ".repeat(this.indent + 3)}` : " ";
    if (typeof key === "symbol") return `[${this.paint(key.toString(), "symbol")}]:${gap}${text}`;
    if (key === "__proto__") return `['__proto__']:${gap}${text}`;
    if (!Object.prototype.propertyIsEnumerable.call(object, key)) return `[${key}]:${gap}${text}`;
    return `${/^[a-zA-Z_]\w*$/.test(key) ? key : this.paint(quote(key), "string")}:${gap}${text}`;
  }

  #object(value) {
    const shape = shapeOf(value, this);
    const { keys, list } = shape;
    if (keys.length === 0 && !list) return shape.base || shape.open + shape.close;
    if (this.#level > this.options.depth) {
      const isBare = constructorNameOf(value) === null;
      return this.paint(isBare ? shape.name : `[${shape.name}]`, "special");
    }
    this.#ancestors.push(value);
    this.#lastOpened = this.#level;
    let entries = list?.() ?? [];
    let properties = keys.map((key) => this.#property(value, key, shape.items));
    this.#ancestors.pop();

    const { sorted } = this.options;
    if (sorted && !shape.items) [entries, properties] = [[], [...entries, ...properties]];
    if (sorted) properties.sort(sorted === true ? undefined : sorted);
    if (this.#cycles.has(value)) {
      const mark = this.paint(`<ref *${this.#cycles.get(value)}>`, "special");
      shape.base = shape.base ? `${mark} ${shape.base}` : mark;
    }
    return joinEntries(entries.concat(properties), this, shape, this.#lastOpened - this.#level);
  }
}

function inspect(value, given, depth, colors) {
  refuseOptions("util.inspect", given, "getters", "showProxy");
  const options = { ...defaultOptions, ...given };
  if (typeof given === "boolean") options.showHidden = given;
  if (depth !== undefined) options.depth = depth;
  if (colors !== undefined) options.colors = colors;
  for (const limit of ["depth", "maxArrayLength", "maxStringLength"]) options[limit] ??= Infinity;
  return new Inspection(options).value(value);
}

Object.defineProperty(inspect, "defaultOptions", {
  get: () => defaultOptions,
  set: (changes) => void Object.assign(defaultOptions, changes),
});
inspect.custom = INSPECT;

module.exports = { inspect };
