// Finds room for the labels of an axis of categories.
const { Fault, show } = require("./faults.js");
const { widthOf, wrap } = require("./text.js");
const { isDateText, isNumeric } = require("./values.js");

/** With more, nobody could read the chart. */
const MAX_CATEGORIES = 200;
/** The most room that a category gets, and the least that one bar of a group does. */
const MAX_STEP = { width: 110, height: 40 };
const LEAST_BAR = 8;
const LEAST_WIDTH = 320;
/** How wide a label beside the plot may be, and how many lines one below it may have. */
const SIDE_WIDTH = 240;
const MAX_LINES = 4;
/** Up to so many dates or numbers are slanted to show them all. Of more, some go unlabelled. */
const FEW = 14;
const GAP = 8;

/** The ways to set the labels, the best first, each with the room that one label then takes. */
function* arrangements({ items, side, angle, mayResize }, step) {
  const line = items[0].fontSize + 2;
  const wrapped = (width) => {
    const labels = items.map((item) => wrap(item, item.text, width));
    const widths = labels.flatMap((lines, i) => lines.map((text) => widthOf(items[i], text)));
    return { width: Math.max(...widths), lines: Math.max(...labels.map(({ length }) => length)) };
  };
  if (side === "height") {
    yield { wrap: SIDE_WIDTH, room: wrapped(SIDE_WIDTH).lines * line, spare: 6 };
    if (!mayResize) yield { wrap: Infinity, room: line };
    return;
  }
  if (!angle) {
    const { width, lines } = wrapped(step - GAP);
    if (lines <= MAX_LINES || angle === 0) {
      yield { wrap: step - GAP, angle: 0, room: width + GAP / 2 };
    }
  }
  for (const slant of angle === undefined ? [-45, -90] : angle === 0 ? [] : [angle]) {
    const across = Math.abs(Math.sin(slant * Math.PI / 180));
    const room = Math.min(
      wrapped(SIDE_WIDTH).lines * line / across,
      wrapped(SIDE_WIDTH).width + GAP,
    );
    yield { wrap: SIDE_WIDTH, angle: slant, room, spare: 2 };
  }
}

/** Gives the axis's size, the labels' angle and width, and whether some may be left out. */
function fitLabels(axis) {
  const { items, count, title, side, offsets, mayResize } = axis;
  const most = mayResize
    ? Math.max(MAX_STEP[side], offsets * MAX_STEP.height * 0.6) * count
    : Infinity;
  const least = mayResize && offsets > 1 ? count * offsets * LEAST_BAR : 0;
  const shortest = side === "width" ? LEAST_WIDTH : 0;
  const size = Math.round(Math.max(least, Math.min(axis.size, Math.max(shortest, most))));
  const ways = [...arrangements(axis, size / count)];
  const fits = ({ room, spare = 0 }) => room + (mayResize ? spare : 0) <= size / count;
  const isSeries = axis.isTime ||
    items.every(({ datum: { value } }) => isNumeric(value) || isDateText(value));
  const way = ways.find(fits);
  if (isSeries && (!way || (count > FEW && way.angle && axis.angle === undefined))) {
    return { size, wrap: Infinity, angle: 0, thins: true };
  }
  // Upright text is the hardest to read, so the plot grows instead where it may.
  if (way && !(mayResize && way.angle === -90 && axis.angle === undefined)) {
    return { ...way, size, thins: false };
  }
  if (count > MAX_CATEGORIES) {
    throw new Fault(
      `${
        show(title)
      } has ${count} categories, and an axis can label ${MAX_CATEGORIES}. Draw only the ` +
        "largest, or group them",
    );
  }
  const chosen = !mayResize
    ? ways.at(-1)
    : ways.find(({ room }) => room <= ways[1]?.room + 4) ?? ways[0];
  const needed = Math.ceil((chosen.room + (mayResize ? chosen.spare ?? 0 : 0)) * count);
  if (mayResize) return { ...chosen, size: needed, thins: false };
  throw new Fault(
    `the ${count} labels of ${
      show(title)
    } would collide. Leave "${side}" out, or make it ${needed}` +
      (axis.angle === 0 ? `, or leave "labelAngle" out` : ""),
  );
}

module.exports = { fitLabels };
