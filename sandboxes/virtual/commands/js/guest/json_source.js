// JSON's access to source text, which QuickJS lacks. It is how a script keeps 64-bit ids exact.
const { parse } = require("./globals.js").replaced;
const { defineHidden } = require("./host.js");

const STRING_OR_LITERAL = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|[^\s"[\]{},:]+/g;
const { stringify } = JSON;

/** `JSON.parse` for a reviver that takes a third argument. */
function parseWithSource(text, reviver) {
  const root = { "": parse(text) };
  // The same document, with each primitive's source text in its place.
  const quoted = String(text)
    .replace(STRING_OR_LITERAL, (token, colon) => colon ? token : stringify(token));

  function revive(holder, key, sources) {
    const value = holder[key];
    if (Object(value) !== value) {
      const isUnchanged = typeof sources === "string" && Object.is(parse(sources), value);
      return reviver.call(holder, key, value, isUnchanged ? { source: sources } : {});
    }
    for (const name of Object.keys(value)) {
      const revived = revive(value, name, sources?.[name]);
      if (revived === undefined) delete value[name];
      else value[name] = revived;
    }
    return reviver.call(holder, key, value, {});
  }
  return revive(root, "", parse(quoted));
}

// Raw text goes through `stringify` as a marked string, and is then unquoted.
const MARK = `raw${Math.random()}`;
const MARKED = new RegExp(`"${MARK}((?:[^"\\\\]|\\\\.)*)"`, "g");

class RawJSON {
  constructor(text) {
    this.rawJSON = text;
  }

  toJSON() {
    return MARK + this.rawJSON;
  }
}

function rawJSON(value) {
  const text = String(value);
  const parsed = parse(text);
  if (Object(parsed) === parsed) throw new SyntaxError(`Invalid value for JSON.rawJSON: ${text}`);
  return Object.freeze(new RawJSON(text));
}

/** What a replacer returns is not asked for its `toJSON`. */
function marking(replacer) {
  return function (key, value) {
    const replaced = replacer.call(this, key, this[key] instanceof RawJSON ? this[key] : value);
    return replaced instanceof RawJSON ? replaced.toJSON() : replaced;
  };
}

defineHidden(JSON, {
  isRawJSON: (value) => value instanceof RawJSON,
  rawJSON,
  stringify: (value, replacer, space) =>
    stringify(value, typeof replacer === "function" ? marking(replacer) : replacer, space)
      ?.replace(MARKED, (_, escaped) => parse(`"${escaped}"`)),
});

module.exports = { parseWithSource };
