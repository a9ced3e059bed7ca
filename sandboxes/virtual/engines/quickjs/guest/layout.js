// How the inspector's entries are laid out in lines and columns.
const { host } = require("./host.js");

const COLOUR = new RegExp(`${"\x1b"}\\[[0-9;?]*[a-zA-Z]`, "g");
const stripColours = (text) => text.includes("\x1b") ? text.replace(COLOUR, "") : text;

/** The columns that text takes in a terminal. */
function widthOf(text) {
  if (!/[^ -~]/.test(text)) return text.length;
  // Node gives each half of a flag two columns.
  return host("displayWidth", stripColours(text).normalize("NFC").replace(/\p{RI}/gu, "  "));
}

/** Arranges an array's short entries in a rough square. Numbers are aligned to the right. */
function inColumns(entries, { options, indent }, items, hasRemainder) {
  const cells = hasRemainder ? entries.slice(0, -1) : entries;
  const widths = cells.map(widthOf);
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const total = widths.reduce((sum, width) => sum + width + 2, 0);
  const slot = widest + 2;
  const isEven = total / slot > 5 || widest <= 6;
  if (slot * 3 + indent >= options.breakLength || !isEven) return entries;

  const weighted = Math.max(slot - 3 - Math.sqrt(slot - total / entries.length), 1);
  const count = Math.min(
    Math.round(Math.sqrt(2.5 * weighted * cells.length) / weighted),
    Math.floor((options.breakLength - indent) / slot),
    options.compact * 4,
    15,
  );
  if (count <= 1) return entries;

  const columns = Array(count).fill(0);
  widths.forEach((width, i) => columns[i % count] = Math.max(columns[i % count], width));
  const isNumeric = entries.every((_, i) => ["number", "bigint"].includes(typeof items[i]));
  const rows = [];
  for (let start = 0; start < cells.length; start += count) {
    const row = cells.slice(start, start + count).map((cell, i, { length }) => {
      const padding = " ".repeat(columns[i] - widths[start + i]);
      const isLast = i === length - 1;
      if (isNumeric) return isLast ? padding + cell : `${padding}${cell}, `;
      return isLast ? cell : `${cell}, ${padding}`;
    });
    rows.push(row.join(""));
  }
  return hasRemainder ? [...rows, entries.at(-1)] : rows;
}

function fitsOnALine(entries, used, { breakLength }) {
  const length = entries.reduce((sum, entry) => sum + stripColours(entry).length + 1, used);
  return length <= breakLength;
}

/** The layout of `compact: true`, which fills each line. */
function joinTightly(entries, { options, indent }, { base, open, close }) {
  const label = base && ` ${base}`;
  if (fitsOnALine(entries, 0, options) && !base.includes("\n")) {
    return `${open}${label} ${entries.join(", ")} ${close}`;
  }
  const margin = `\n${" ".repeat(indent)}  `;
  const gap = base === "" && open.length === 1 ? " " : label + margin;
  return `${open}${gap}${entries.join(`,${margin}`)} ${close}`;
}

/** Joins an object's entries, on one line if it has few levels below it and they fit. */
function joinEntries(entries, context, shape, levelsBelow) {
  const { options, indent } = context;
  const { base, open, close, items, hasRemainder } = shape;
  if (options.compact === true) return joinTightly(entries, context, shape);
  const head = base ? `${base} ${open}` : open;
  const lines = options.compact >= 1 && items && entries.length > 6
    ? inColumns(entries, context, items, hasRemainder)
    : entries;
  if (levelsBelow < options.compact && lines.length === entries.length) {
    const used = lines.length + indent + open.length + base.length + 10;
    const line = fitsOnALine(lines, used, options) && `${head} ${lines.join(", ")} ${close}`;
    if (line && !line.includes("\n")) return line;
  }
  const margin = `\n${" ".repeat(indent)}`;
  return `${head}${margin}  ${lines.join(`,${margin}  `)}${margin}${close}`;
}

module.exports = { joinEntries, stripColours, widthOf };
