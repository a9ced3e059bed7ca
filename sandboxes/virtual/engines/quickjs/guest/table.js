// `console.table`.
const { wrongType } = require("./host.js");
const { inspect } = require("./inspect.js");
const { widthOf } = require("./layout.js");

function cell(value) {
  const isWide = typeof value === "object" && value !== null && !Array.isArray(value) &&
    Object.keys(value).length > 2;
  return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

/** Draws `[heading, cells]` columns. The first has a cell in every row. */
function draw(columns) {
  const padded = columns.map(([heading, cells]) => {
    const texts = [heading, ...Array.from(columns[0][1], (_, row) => cells[row] ?? "")];
    const widths = texts.map(widthOf);
    const width = widths.reduce((a, b) => Math.max(a, b));
    return { width, texts: texts.map((text, row) => text + " ".repeat(width - widths[row])) };
  });
  const rule = (left, middle, right) =>
    left + padded.map(({ width }) => "─".repeat(width + 2)).join(middle) + right;
  const [head, ...rows] = padded[0].texts.map((_, row) =>
    `│ ${padded.map(({ texts }) => texts[row]).join(" │ ")} │`
  );
  return [rule("┌", "┬", "┐"), head, rule("├", "┼", "┤"), ...rows, rule("└", "┴", "┘")].join("\n");
}

function formatTable(data, properties) {
  if (properties !== undefined && !Array.isArray(properties)) {
    throw wrongType("properties", "an instance of Array", properties);
  }
  if (data instanceof Map || data instanceof Set) {
    const values = Array.from(data.values(), cell);
    const keys = data instanceof Map ? [["Key", Array.from(data.keys(), cell)]] : [];
    return draw([["(iteration index)", values.map((_, i) => `${i}`)], ...keys, ["Values", values]]);
  }
  const index = Object.keys(data);
  const columns = Object.create(null);
  const values = [];
  index.forEach((name, row) => {
    const item = data[name];
    const isObject = Object(item) === item;
    if (!isObject && !properties) values[row] = cell(item);
    for (const key of properties ?? (isObject ? Object.keys(item) : [])) {
      (columns[key] ??= [])[row] = isObject && Object.hasOwn(item, key) ? cell(item[key]) : "";
    }
  });
  const loose = values.length > 0 ? [["Values", values]] : [];
  return draw([["(index)", index], ...Object.entries(columns), ...loose]);
}

module.exports = { formatTable };
