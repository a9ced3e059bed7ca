// Measures and wraps text, with the widths of the font that the PNG is set in.
const vega = require("vega");

const [REGULAR, BOLD] = require("./native.js").advances.map((bytes) => new Float32Array(bytes));
/** Characters that are not drawn, and need no glyph. */
const INVISIBLE = /[\s\u200b-\u200f\ufe0f]/;

const advancesFor = ({ fontWeight }) =>
  /^bold/.test(fontWeight) || fontWeight > 500 ? BOLD : REGULAR;

/** The width of a line in the style of a text item. A character that the font lacks takes an em. */
function widthOf(item, value) {
  const [text, advances] = [String(value ?? ""), advancesFor(item)];
  let ems = 0;
  for (let i = 0; i < text.length; i++) ems += Math.abs(advances[text.charCodeAt(i)]);
  return ems * (item.fontSize ?? 11);
}

/** The characters of a text that the font cannot show. */
function lackingFrom(item, text) {
  const advances = advancesFor(item);
  return [...text].filter((one) => !(advances[one.codePointAt(0)] >= 0) && !INVISIBLE.test(one));
}

/** Breaks text into lines at spaces, hyphens and slashes. A word wider than `width` stays whole. */
function wrap(item, value, width) {
  return [value].flat().flatMap((text) => String(text).split("\n")).flatMap((text) => {
    const lines = [""];
    for (const word of text.split(/(?<=\s|\p{L}[-/_])(?=\S)/u)) {
      const line = lines.at(-1);
      if (line && widthOf(item, (line + word).trim()) > width) lines.push(word);
      else lines[lines.length - 1] += word;
    }
    return lines.map((line) => line.trim());
  });
}

vega.textMetrics.width = widthOf;

module.exports = { lackingFrom, widthOf, wrap };
