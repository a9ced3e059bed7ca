// How the inspector shows what is not an object.

const STYLES = {
  special: [36, 39],
  number: [33, 39],
  bigint: [33, 39],
  boolean: [33, 39],
  undefined: [90, 39],
  null: [1, 22],
  string: [32, 39],
  symbol: [32, 39],
  date: [35, 39],
  regexp: [31, 39],
};
const ESCAPES = { "\b": "b", "\t": "t", "\n": "n", "\f": "f", "\r": "r", "\\": "\\", "'": "'" };

function paint(text, style, { colors }) {
  const codes = colors && STYLES[style];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

const more = (count, noun) => `... ${count} more ${noun}${count > 1 ? "s" : ""}`;

/** Quotes text with the first kind of quote that it does not hold. */
function quote(text) {
  const isFree = (mark) => !text.includes(mark) && !(mark === "`" && text.includes("${"));
  const mark = ["'", '"', "`"].find(isFree) ?? "'";
  const escaped = text.replace(/[^ -&(-[\]-~\xa0-\ud7ff\ue000-\u{10ffff}]/gu, (character) => {
    if (character === "'" && mark !== "'") return character;
    const hex = character.charCodeAt(0).toString(16).padStart(2, "0");
    return `\\${ESCAPES[character] ?? (hex.length > 2 ? `u${hex}` : `x${hex.toUpperCase()}`)}`;
  });
  return mark + escaped + mark;
}

function formatString(whole, { options, indent }) {
  const text = whole.slice(0, options.maxStringLength);
  const rest = text.length < whole.length ? more(whole.length - text.length, "character") : "";
  const isLong = options.compact !== true && text.length > 16 &&
    text.length > options.breakLength - indent - 4;
  const lines = isLong ? text.split(/(?<=\n)/) : [text];
  const quoted = lines.map((line) => paint(quote(line), "string", options));
  return quoted.join(` +\n${" ".repeat(indent + 2)}`) + rest;
}

function separate(digits) {
  const [whole, fraction] = digits.split(".");
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, "_");
  return fraction ? `${grouped}.${fraction.replace(/\d{3}(?=\d)/g, "$&_")}` : grouped;
}

function formatPrimitive(value, context) {
  const type = value === null ? "null" : typeof value;
  if (type === "string") return formatString(value, context);
  let text = Object.is(value, -0) ? "-0" : String(value);
  if (context.options.numericSeparator && /^[-\d.]+$/.test(text)) text = separate(text);
  return paint(type === "bigint" ? `${text}n` : text, type, context.options);
}

module.exports = { formatPrimitive, more, paint, quote };
