const { host, INSPECT } = require("./host.js");

const encode = (text) =>
  encodeURIComponent(text.toWellFormed()).replace(
    /%20|[!'()~]/g,
    (found) => found === "%20" ? "+" : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** Ties parameters to a URL: gives a function that loads a query, and reports their changes. */
let bindParams;

class URLSearchParams {
  #pairs;
  #onChange;

  static {
    bindParams = (params, onChange) => {
      params.#onChange = onChange;
      return (query) => params.#pairs = host("parseQuery", query);
    };
  }

  constructor(init = "") {
    if (typeof init !== "object" || init === null) {
      this.#pairs = host("parseQuery", String(init));
    } else {
      const pairs = init[Symbol.iterator] ? [...init] : Object.entries(init);
      this.#pairs = pairs.map(([name, value]) => [String(name), String(value)]);
    }
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.toString());
  }

  get size() {
    return this.#pairs.length;
  }

  append(name, value) {
    this.#update([...this.#pairs, [String(name), String(value)]]);
  }

  delete(name, value) {
    const matches = (pair) =>
      pair[0] === `${name}` && (value === undefined || pair[1] === `${value}`);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name) {
    return this.#pairs.filter(([key]) => key === String(name)).map(([, value]) => value);
  }

  has(name, value) {
    return this.getAll(name).some((one) => value === undefined || one === String(value));
  }

  set(name, value) {
    const at = this.#pairs.findIndex(([key]) => key === String(name));
    const others = this.#pairs.filter(([key]) => key !== String(name));
    this.#update(others.toSpliced(at < 0 ? Infinity : at, 0, [String(name), String(value)]));
  }

  sort() {
    this.#update(this.#pairs.toSorted(([a], [b]) => a < b ? -1 : Number(a > b)));
  }

  forEach(visit, self) {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  keys() {
    return this.#pairs.map(([name]) => name).values();
  }

  values() {
    return this.#pairs.map(([, value]) => value).values();
  }

  entries() {
    return this.#pairs.map((pair) => [...pair]).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encode).join("=")).join("&");
  }

  [INSPECT](_depth, options, inspect) {
    const entries = this.#pairs.map((pair) => pair.map((text) => inspect(text)).join(" => "));
    if (entries.length === 0) return "URLSearchParams {}";
    return entries.join(", ").length + 2 > options.breakLength
      ? `URLSearchParams {\n  ${entries.join(",\n  ")} }`
      : `URLSearchParams { ${entries.join(", ")} }`;
  }
}

module.exports = { URLSearchParams, bindParams };
