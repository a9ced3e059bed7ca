const { host, refuseOptions } = require("./host.js");

const escape = (text) => encodeURIComponent(text);
const unescape = (text) => host("percentDecode", String(text));

function parse(query, separator, equals, options) {
  refuseOptions("querystring.parse", options, "decodeURIComponent");
  const fields = Object.create(null);
  const pairs = typeof query === "string" ? query.split(separator || "&") : [];
  const most = options?.maxKeys ?? 1000;
  for (const pair of pairs.slice(0, most > 0 ? most : undefined).filter(Boolean)) {
    const [name, ...rest] = pair.replaceAll("+", " ").split(equals || "=");
    const [key, value] = [name, rest.join(equals || "=")].map(unescape);
    fields[key] = key in fields ? [fields[key], value].flat() : value;
  }
  return fields;
}

function stringify(fields, separator, equals, options) {
  const encode = options?.encodeURIComponent ?? escape;
  const isPrintable = (value) =>
    ["string", "bigint", "boolean"].includes(typeof value) || Number.isFinite(value);
  return Object.entries(fields ?? {}).flatMap(([key, values]) =>
    [values].flat().map((value) =>
      encode(key) + (equals || "=") + (isPrintable(value) ? encode(String(value)) : "")
    )
  ).join(separator || "&");
}

module.exports = { parse, stringify, decode: parse, encode: stringify, escape, unescape };
