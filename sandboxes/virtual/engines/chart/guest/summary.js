// Says in one line what a chart shows, for a reader who cannot see it.
const { counted, listed } = require("./faults.js");
const { definitionsOf, isDiscrete } = require("./scene.js");
const { DAY } = require("./values.js");

const NOUNS = {
  arc: "slice",
  rect: "cell",
  circle: "point",
  square: "point",
  text: "label",
  geoshape: "shape",
  "boxplot-outliers": "outlier",
};

function say(value, isTime) {
  if (!isTime) return String(Math.abs(value) >= 1e4 ? Math.round(value) : +value.toPrecision(4));
  return new Date(value).toISOString().slice(0, value % DAY === 0 ? 10 : 16);
}

function describeMarks(dataMarks) {
  const counts = new Map();
  for (const { mark: { marktype, items }, definition: { style } } of dataMarks) {
    const kind = style.at(-1);
    if (/^(boxplot-(rule|median|ticks)|errorbar-ticks|errorband-borders)$/.test(kind)) continue;
    const isPath = marktype === "line" || marktype === "area" || marktype === "trail";
    const noun = NOUNS[kind] ?? kind.split("-")[0];
    counts.set(noun, (counts.get(noun) ?? 0) + (isPath ? Math.min(items.length, 1) : items.length));
  }
  return [...counts].filter(([, count]) => count > 0).map(([noun, count]) => counted(count, noun))
    .join(", ");
}

function describeScale(uses, label) {
  const [{ scale }] = uses;
  if (isDiscrete(scale)) {
    const values = [...new Set(uses.flatMap((use) => use.scale.domain()))];
    const names = values.map((value) =>
      value instanceof Date ? say(+value, true) : String(value).slice(0, 30)
    );
    if (values[0] instanceof Date) return counted(values.length, "period");
    return values.length > 4
      ? `${values.length}: ${names[0]} ... ${names.at(-1)}`
      : listed(names, 4);
  }
  // A month of no year in particular has no date.
  if (/\([a-z]+\)$/.test(label) && /time|utc/.test(scale.type)) {
    return counted(new Set(uses[0].rows.map((row) => +uses[0].read(row))).size, "period");
  }
  let [low, high] = [Infinity, -Infinity];
  const isTime = scale.type === "time" || scale.type === "utc";
  // The foot of a stack and the end of a period are no values of the data's.
  for (
    const { rows, read } of uses.filter(({ field }) => !field.endsWith(isTime ? "_end" : "_start"))
  ) {
    for (const row of rows) {
      const value = +(read(row) ?? NaN);
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low > high ? "none" : `${say(low, isTime)} to ${say(high, isTime)}`;
}

/** Whether a line goes up and down at one x, as it does when a series has no color. */
function zigzags({ mark: { marktype, items }, definition }) {
  if (marktype !== "line" || !definition.sort?.field?.includes?.("x")) return false;
  return items.some((item, i) => i > 0 && item.x === items[i - 1].x && item.y !== items[i - 1].y);
}

const rank = (scale) => /x$/.test(scale) ? 0 : /y$/.test(scale) ? 1 : 2;

function summarise(dataMarks, uses, spec) {
  const guides = [...definitionsOf(spec, "axes"), ...definitionsOf(spec, "legends")];
  const scales = [...Map.groupBy(uses, ({ name }) => name)].sort(([a], [b]) => rank(a) - rank(b))
    .map(([name, group]) => {
      const title = guides.find((guide) => guide.title && Object.values(guide).includes(name))
        ?.title;
      const label = typeof title === "string"
        ? title
        : group[0].field.replace(/^_+|_(start|end)$/g, "").replace(/^(sum|mean)_/, "$1 of ");
      return `${name.split("_").at(-1)} ${label} (${describeScale(group, label)})`;
    });
  const parts = [describeMarks(dataMarks), listed([...new Set(scales)], 6)].filter(Boolean);
  if (dataMarks.some(zigzags)) {
    parts.push("a line has several rows at one x, so it may need a color or an aggregate");
  }
  return parts.join("; ").replace(/\s+/g, " ");
}

module.exports = { summarise };
