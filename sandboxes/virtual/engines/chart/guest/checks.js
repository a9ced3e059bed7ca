// Looks at the finished scene for whatever is missing from it, or misleads.
const vega = require("vega");
const { requireFields } = require("./dataflow.js");
const { datum, Fault, filtering, listed, show } = require("./faults.js");
const { definitionsOf, isDiscrete, marksOf, scaleOf } = require("./scene.js");
const { tableWith } = require("./tables.js");
const { lackingFrom } = require("./text.js");
const { MAX_PIXELS, MAX_SIDE } = require("./theme.js");
const { isNumeric, requireNumbers, settings } = require("./values.js");

const POSITION = /^[xy][c2]?$/;
/** What a discrete scale can run out of, and how to get more. */
const SUPPLIES = {
  fill: ["colours", `"scale": {"scheme": "tableau20"} for up to 20`],
  stroke: ["colours", `"scale": {"scheme": "tableau20"} for up to 20`],
  shape: ["shapes", "color"],
  strokeDash: ["dashes", "color"],
};

const rgb = vega.expressionFunction("rgb");

/** The spec's own field behind one of Vega-Lite's, such as `max_price_end`. */
const origin = (field) =>
  tableWith(field)
    ? field
    : field.replace(/^(sum|mean|average|median|min|max)_|_(start|end)$/g, "");

function checkRange({ mark, channel, scale, field, rows, read }, definition) {
  const domain = scale.domain().map(Number);
  const [low, high] = [Math.min(...domain), Math.max(...domain)];
  const margin = (high - low) * 1e-9;
  // The foot of a bar or an area may lie below the axis, where it is cut off.
  const mayLeave = !POSITION.test(channel) || /_start$/.test(field) || definition.clamp === true ||
    mark.clip;
  for (const row of rows) {
    const value = read(row) ?? NaN;
    if (scale.type === "log" && (value === 0 || value < 0 !== high < 0) && isNumeric(value)) {
      const isStack = /_(start|end)$/.test(field);
      throw new Fault(
        `${show(origin(field))} reaches ${value}, which a log scale cannot show. ` +
          `Use "scale": {"type": "symlog"}, or ` +
          (isStack ? `"stack": null` : filtering(`${datum(origin(field))} > 0`)),
      );
    }
    if (!mayLeave && (value < low - margin || value > high + margin)) {
      const say = (number) => /time|utc/.test(scale.type) ? new Date(number).toISOString() : number;
      throw new Fault(
        `${show(origin(field))} reaches ${say(value)}, outside the scale's domain of ` +
          `${say(low)} to ${
            say(high)
          }. Widen the domain, filter the rows, or give the mark "clip": true`,
      );
    }
  }
  if (scale.type !== "log" || low * high > 0) return;
  throw new Fault(
    `the log scale of ${show(origin(field))} cannot reach zero. Start its domain above that`,
  );
}

function checkCategories({ channel, scale, field, rows, read }, isLabelled, facts) {
  const domain = new Set(scale.domain().map(String));
  const stray = rows.find((row) => !domain.has(String(read(row))));
  if (stray) {
    throw new Fault(
      `${show(field)} has ${
        show(read(stray))
      }, which the scale's domain leaves out. Add it there, ` +
        `or ${filtering(`${datum(field)} != ${show(read(stray)).replaceAll('"', "'")}`)}`,
    );
  }
  if (facts.untyped.has(field) && scale.domain().every((value) => typeof value === "number")) {
    throw new Fault(`${show(field)} holds numbers. Give it "type": "quantitative" or "ordinal"`);
  }
  const [supply, more] = SUPPLIES[channel] ?? [];
  if (!supply || isLabelled || domain.size <= scale.range().length) return;
  throw new Fault(
    `${
      show(field)
    } has ${domain.size} categories, and there are ${scale.range().length} ${supply}. ` +
      `Keep the largest and call the rest "Other", put it on an axis or in a facet, or use ${more}`,
  );
}

/** Checks each value that goes through a scale. */
function checkValues(uses, spec, facts) {
  const scales = new Map(definitionsOf(spec, "scales").map((one) => [one.name, one]));
  const inLegends = new Set(definitionsOf(spec, "legends").flatMap(Object.values));
  const onAxes = new Set(
    uses.filter(({ channel }) => POSITION.test(channel)).map(({ field }) => field),
  );
  for (const use of uses) {
    const { name, scale, path, field, rows, read } = use;
    requireFields(rows, [path]);
    if (isDiscrete(scale)) {
      checkCategories(use, onAxes.has(field) && !inLegends.has(name), facts);
    } else {
      if (/_end$/.test(field) && rows.some((row) => Number.isNaN(read(row)))) {
        throw new Fault(
          `a stack of ${show(origin(field))} adds up to zero, so it has no shares. Filter it out`,
        );
      }
      requireNumbers(rows, read, origin(field));
      checkRange(use, scales.get(name));
    }
  }
}

/** How many of the bars before it in its row or column a bar is compared with. */
const NEIGHBOURS = 50;

/** Whether one of two opaque boxes in a row or a column cannot be made out. `top` is drawn last. */
function hides(top, under, start, length) {
  const covers = (a, b) =>
    a[start] <= b[start] + 1e-6 && a[start] + a[length] >= b[start] + b[length] - 1e-6;
  // Rows that give the very same box lose nothing.
  return top.fill === under.fill ? covers(top, under) !== covers(under, top) : covers(top, under);
}

function checkShapes({ marktype, items }) {
  const lanes = new Map();
  for (const item of items) {
    if (!settings.allowsNulls && Number.isNaN((item.x ?? 0) + (item.y ?? 0))) {
      throw new Fault(`a ${marktype} has no position. Check each "datum", "value" and "domain"`);
    }
    const isOpaque = (item.opacity ?? 1) * (item.fillOpacity ?? 1) === 1;
    if (marktype !== "rect" || !(item.width > 0.01 && item.height > 0.01 && isOpaque)) continue;
    const ways = [[`x ${item.x} ${item.width}`, "y", "height"], [
      `y ${item.y} ${item.height}`,
      "x",
      "width",
    ]];
    for (const [key, start, length] of ways) {
      const lane = lanes.get(key) ?? lanes.set(key, []).get(key);
      if (lane.some((under) => hides(item, under, start, length))) {
        throw new Fault(
          "several rows fall on one cell or bar, and only the last would be seen whole. Use an " +
            `"aggregate", tell the rows apart with xOffset or a facet, or give the mark an "opacity"`,
        );
      }
      if (lane.push(item) > NEIGHBOURS) lane.shift();
    }
  }
}

/** Checks that each layer shows something, and shows all of it. */
function checkMarks(dataMarks, uses) {
  const byName = Map.groupBy(dataMarks, ({ mark }) => mark.name);
  // A box plot need not have outliers.
  const isOptional = ([{ definition }]) => definition.style?.includes("boxplot-outliers");
  const empty = [...byName.values()]
    .filter((marks) => !isOptional(marks) && marks.every(({ mark }) => mark.items.length === 0));
  if (empty.length > 0 || byName.size === 0) {
    const layer = empty.length < byName.size
      ? ` for the ${empty[0][0].definition.style[0]} mark`
      : "";
    throw new Fault(
      `there are no rows to draw${layer}. Check that the data has rows, and that the filters' values ` +
        "are spelt as in the data",
    );
  }
  for (const { mark, field, rows, read } of uses) {
    if (mark.marktype !== "arc" || !rows.some((row) => read(row) < 0)) continue;
    throw new Fault(
      `${show(origin(field))} has negative values, which a pie cannot show. Use a bar mark`,
    );
  }
  const isDots = ({ mark: { marktype, items } }) =>
    /line|area|trail/.test(marktype) &&
    !items.some((item, i) => i > 0 && item.defined !== false && items[i - 1].defined !== false);
  if (dataMarks.every(isDots)) {
    throw new Fault(
      `no line has two points to join. Give the mark "point": true, use a bar, or check its color and detail`,
    );
  }
  for (const { mark, rules } of dataMarks) {
    checkShapes(mark);
    for (const { scale, value } of rules.map(([, rule]) => rule)) {
      if (scale === undefined || value === undefined || scaleOf(mark, scale)(value) !== undefined) {
        continue;
      }
      throw new Fault(
        `the datum ${show(value)} has no place on its scale. Give a value of the field's type`,
      );
    }
  }
}

function checkColour(colour) {
  if (typeof colour !== "string") return colour?.stops?.forEach(({ color }) => checkColour(color));
  if (
    colour === "none" || colour === "transparent" ||
    !Number.isNaN(rgb(colour).opacity + rgb(colour).r)
  ) return;
  if (rgb(colour).opacity === 0) return;
  throw new Fault(
    `${show(colour)} is not a colour. Use a CSS name such as "teal", or one like "#3f90da"`,
  );
}

/** Checks every colour and every text, in the axes, legends and titles too. */
function checkInk(scene, background, format) {
  const colours = new Set([background]);
  const lacking = new Set();
  for (const { marktype, items } of marksOf(scene)) {
    for (const item of items) {
      colours.add(item.fill).add(item.stroke);
      if (marktype !== "text" || item.opacity === 0) continue;
      const text = [item.text ?? ""].flat().join(" ");
      if (/\bNaN\b|^undefined$|\[object Object\]/.test(text)) {
        throw new Fault(
          `a label would read ${show(text)}. Check its field's values, type and format`,
        );
      }
      if (format === "png") {
        for (const character of lackingFrom(item, text)) lacking.add(character);
      }
    }
  }
  colours.forEach(checkColour);
  if (lacking.size === 0) return;
  throw new Fault(
    `the font lacks ${listed([...lacking].map(show), 8)}. Replace them, or write an .svg, which ` +
      "its viewer sets in other fonts",
  );
}

function checkSize(width, height) {
  if (Math.max(width, height) <= MAX_SIDE && width * height <= MAX_PIXELS) return;
  throw new Fault(
    `the chart would be ${width} by ${height} pixels, and the most is ${MAX_SIDE} a side and ` +
      `${
        MAX_PIXELS / 1e6
      } million in all. Lower "width" and "height", or draw fewer categories or panels`,
  );
}

module.exports = { checkInk, checkMarks, checkSize, checkValues };
