// Fits sizes, ticks and labels to the data. Before Vega runs, each open choice in the compiled spec
// becomes a signal. Once the data is known they are set, and Vega redoes only what depends on them.
const vega = require("vega");
const { fitLabels } = require("./labels.js");
const { dataMarksOf, definitionsOf, isDiscrete, marksOf, scaleOf } = require("./scene.js");
const { widthOf, wrap } = require("./text.js");
const { sizeFor } = require("./theme.js");
const { DAY } = require("./values.js");

/** The room that a tick's label gets along a continuous axis. */
const TICK_SPACE = { width: 80, height: 50 };
/** How large the panels of a facet are together, and how small one may get. */
const GRID = { width: 960, height: 720 };
const LEAST_PANEL = { width: 110, height: 70 };
/** The extent of a plot along a side that has no axis. */
const STRIP = 48;
/** From here on, an axis says 20M for 20,000,000. */
const LARGE = 1e7;
const LEGEND_WIDTH = 220;
const TIME_FORMATS = { week: "%b %d", date: "%b %d", hours: "%H:%M", minutes: "%H:%M" };
const MONTHS =
  "january february march april may june july august september october november december";
const WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday";

vega.expressionFunction(
  "wrap",
  (text, fontSize, fontWeight, width) => wrap({ fontSize, fontWeight }, text, width),
);
vega.expressionFunction(
  "compact",
  (value) => vega.defaultLocale().format(".12~s")(value).replace("G", "B"),
);

const sideOf = ({ orient }) => orient === "left" || orient === "right" ? "height" : "width";
const sizeSignalOf = ({ range }) =>
  Array.isArray(range) ? range.find((end) => end?.signal)?.signal : undefined;

/** Makes the labels of an axis or a legend break into lines. `width` is an expression. */
function wrapLabels(guide, width) {
  const update = (((guide.encode ??= {}).labels ??= {}).update ??= {});
  if (update.text && !update.text.signal) return;
  update.text = { signal: `wrap(${update.text?.signal ?? "datum.label"}, 12, 0, ${width})` };
}

/** Names of months or of days in their own order, or nothing if the values are others. */
function inCalendarOrder(values) {
  for (const names of [MONTHS.split(" "), WEEKDAYS.split(" ")]) {
    const rank = (value) =>
      value?.length > 2
        ? names.findIndex((name) => name.startsWith(String(value).toLowerCase()))
        : -1;
    if (values.every((value) => rank(value) >= 0)) {
      return values.toSorted((a, b) => rank(a) - rank(b));
    }
  }
}

/** The least distance between two of the numbers. */
function leastGap(numbers) {
  const sorted = Float64Array.from(new Set(numbers)).sort();
  return sorted.reduce(
    (gap, value, i) => i > 0 ? Math.min(gap, value - sorted[i - 1]) : gap,
    Infinity,
  );
}

function numberTicks(values, field) {
  const [low, high] = vega.extent(values);
  if (Math.max(-low, high) >= LARGE) return { isLarge: true };
  if (!values.every(Number.isInteger)) return {};
  const isYears = low >= 1000 && high <= 2200 && /year|yr|jahr|ann[eéo]|año|date/i.test(field);
  return { step: 1, format: isYears ? "d" : undefined };
}

function timeTicks(values) {
  const [low, high] = vega.extent(values);
  const step = values.every((value) => value % DAY === 0)
    ? Math.min(leastGap(values), 28 * DAY)
    : undefined;
  const isMonthly = step === 28 * DAY;
  const month = high - low < 70 * DAY && !isMonthly ? "%b %d" : "%b";
  const year = isMonthly && high - low < 700 * DAY ? "%b %Y" : "%Y";
  return { step, format: { ...TIME_FORMATS, month, quarter: month, year } };
}

class Layout {
  #spec;
  #facts;
  /** What sets each signal, in order. */
  #steps = [];
  #view;
  #uses;

  constructor(spec, facts) {
    this.#spec = spec;
    this.#facts = facts;
    const axes = definitionsOf(spec, "axes");
    const scales = definitionsOf(spec, "scales");
    this.#steps.push(() => this.#sizePlots(scales));
    for (const scale of scales) {
      const own = axes.filter((axis) => axis.scale === scale.name);
      if (isDiscrete(scale)) {
        this.#openCategories(
          scale,
          own.find(({ labels }) => labels !== false),
        );
      } else if (sizeSignalOf(scale)) this.#openTicks(scale, own);
    }
    for (const mark of definitionsOf(spec, "marks")) this.#openBars(mark, scales);
    for (const legend of definitionsOf(spec, "legends")) wrapLabels(legend, LEGEND_WIDTH);
    this.#wrapTitle();
  }

  async fit(view, uses) {
    this.#view = view;
    this.#uses = Map.groupBy(uses, ({ name }) => name);
    for (const step of this.#steps) step();
    await view.resize().runAsync();
  }

  /** Adds a signal. After the first run, it gets what `decide` gives, unless that is nothing. */
  #signal(value, decide) {
    const name = `fitted_${this.#steps.length}`;
    (this.#spec.signals ??= []).unshift({ name, value });
    this.#steps.push(() => this.#view.signal(name, decide() ?? value));
    return name;
  }

  #usesOf(scale) {
    return this.#uses.get(scale.name) ?? [];
  }

  #valuesOf(scale) {
    return this.#usesOf(scale).flatMap(({ rows, read }) => rows.map((row) => +read(row)));
  }

  /** Shrinks the panels of a large facet, squares a pie, and flattens a side without an axis. */
  #sizePlots(scales) {
    const view = this.#view;
    const { root } = view.scenegraph();
    const cells = [...marksOf(root)].find(({ name }) => name === "cell")?.items ?? [];
    const marks = dataMarksOf(root, this.#spec).map(({ mark }) => mark.marktype);
    const usual = sizeFor(this.#facts.hasPanels);
    for (const [side, axis] of [["width", "x"], ["height", "y"]]) {
      const signal = cells.length > 0 ? `child_${side}` : side;
      const isOpen = !this.#facts.sizes.has(side) && !this.#spec.projections &&
        (signal in this.#spec ||
          this.#spec.signals?.some(({ name, value }) => name === signal && value));
      if (!isOpen) continue;
      const count = new Set(cells.map((cell) => cell[axis])).size || 1;
      const share = Math.max(LEAST_PANEL[side], GRID[side] / count);
      const hasAxis = scales.some((scale) => sizeSignalOf(scale) === signal);
      const alone = cells.length > 0 && count === 1 && side === "width"
        ? sizeFor(false).width
        : usual[side];
      const wanted = hasAxis
        ? alone
        : marks.includes("arc")
        ? usual.height
        : marks.includes("text")
        ? usual[side]
        : STRIP;
      view.signal(signal, Math.round(Math.min(wanted, share)));
    }
  }

  #openCategories(scale, axis) {
    const domains = () =>
      [...new Set(this.#usesOf(scale).map((use) => use.scale))].map((one) => one.domain());
    if (scale.domain.sort === true && !scale.domainRaw && this.#spec.scales?.includes(scale)) {
      scale.domainRaw = {
        signal: this.#signal(null, () => domains()[0] && inCalendarOrder(domains()[0])),
      };
    }
    if (!axis) return;
    const side = sideOf(axis);
    const size = sizeSignalOf(scale);
    const angle = this.#facts.angles.has(axis.labelAngle) ? axis.labelAngle : undefined;
    const isTime = axis.formatType === "time" || axis.formatType === "utc";
    const fitted = this.#signal({ wrap: Infinity, angle: 0, thins: false }, () => {
      const view = this.#view;
      const labels = [...marksOf(view.scenegraph().root)].filter((mark) =>
        mark.role === "axis-label" && mark.group.datum.scale === scale.name
      );
      if (labels.length === 0) return undefined;
      const shown = scaleOf(labels[0].group.mark, scale.name);
      const [start, end] = shown.range();
      const offsets = this.#uses.get(scale.name.replace(/[xy]$/, "$&Offset"))?.[0].scale.domain()
        .length;
      const fit = fitLabels({
        items: labels.flatMap(({ items }) => items),
        count: Math.max(...labels.map(({ items }) => items.length)),
        title: axis.title ?? this.#usesOf(scale)[0]?.field,
        side,
        angle,
        isTime,
        offsets: offsets ?? 1,
        size: size ? view.signal(size) : Math.abs(end - start),
        mayResize: size !== undefined && !this.#facts.sizes.has(side),
      });
      if (size) view.signal(size, fit.size);
      return fit;
    });
    wrapLabels(axis, `${fitted}.wrap`);
    axis.labelOverlap = { signal: `${fitted}.thins` };
    axis.labelSeparation ??= side === "width" ? 8 : 0;
    if (side === "height") {
      // Vega would put the first line of a label beside the bar, and the others below.
      axis.encode.labels.update.dy = {
        signal: `(1 - length(${axis.encode.labels.update.text.signal})) * 7`,
      };
    } else if (angle === undefined) {
      const [align, baseline] = axis.orient === "top" ? ["left", "bottom"] : ["right", "top"];
      axis.labelAngle = { signal: `${fitted}.angle` };
      axis.labelAlign = { signal: `${fitted}.angle ? '${align}' : 'center'` };
      axis.labelBaseline = { signal: `${fitted}.angle ? 'middle' : '${baseline}'` };
    }
  }

  /** Spaces the ticks out, and puts none between two whole numbers or two days. */
  #openTicks(scale, axes) {
    const isTime = scale.type === "time" || scale.type === "utc";
    const fitted = this.#signal({}, () => {
      const values = this.#valuesOf(scale);
      if (isTime) return timeTicks(values);
      const isShare = axes.some(({ format }) => /%/.test(format));
      return isShare ? undefined : numberTicks(values, this.#usesOf(scale)[0]?.field);
    });
    for (const axis of axes) {
      const side = sideOf(axis);
      const count = axis.tickCount?.signal?.replace(/\/40\)$/, `/${TICK_SPACE[side]}) + 1`);
      if (count) axis.tickCount = { signal: count };
      // With no more ticks than powers of ten, only those get one.
      const powers = `abs(log(peek(domain('${scale.name}')) / domain('${scale.name}')[0]) / LN10)`;
      if (scale.type === "log") {
        axis.tickCount ??= { signal: `${powers} < 1.9 ? 5 : min(8, floor(${powers} + 0.01))` };
      }
      axis.tickMinStep ??= { signal: `${fitted}.step` };
      if (!isTime && !axis.format && !axis.encode?.labels) {
        const text = {
          signal: `${fitted}.isLarge && datum.label ? compact(datum.value) : datum.label`,
        };
        axis.encode = { ...axis.encode, labels: { update: { text } } };
      }
      axis.format ??= { signal: `${fitted}.format` };
      if (side === "width" && axis.labelFlush) axis.labelFlush = false;
    }
  }

  /** Lines through the middle of bars only distract. */
  #hideGrid(scale) {
    for (const axis of definitionsOf(this.#spec, "axes")) {
      if (axis.scale === scale) axis.grid = false;
    }
  }

  /** On a continuous axis a bar is 5 pixels wide, however near or far the next one is. */
  #openBars(mark, scales) {
    const update = mark.encode?.update ?? {};
    const scaleAt = (channel) =>
      scales.find(({ name }) => name === [update[channel]].flat().at(-1)?.scale);
    // Where the axis starts above zero, so does the foot of a bar or an area.
    for (
      const scale of /^(rect|area)$/.test(mark.type) && !mark.clip ? ["x2", "y2"].map(scaleAt) : []
    ) {
      const isRaised = scale && !isDiscrete(scale) && (scale.domainMin ?? scale.domain[0]) > 0;
      if (isRaised) scale.clamp ??= { signal: this.#signal(false, () => true) };
    }
    for (
      const { signal } of mark.type === "rect" ? [update.x, update.y].flat().filter(Boolean) : []
    ) {
      const name = /^scale\("(\w+)",.*_offsetted_rect_/.exec(signal)?.[1];
      if (name) this.#hideGrid(name);
    }
    for (const [centre, side] of [["xc", "width"], ["yc", "height"]]) {
      const scale = scaleAt(centre);
      if (update[side]?.value !== 5 || scale?.padding !== 5) continue;
      const step = this.#signal(8, () => {
        const values = this.#valuesOf(scale);
        const [low, high] = vega.extent(values);
        const steps = high > low ? (high - low) / leastGap(values) + 1.4 : 1;
        return Math.min(80, this.#view.signal(sizeSignalOf(scale)) / steps);
      });
      this.#hideGrid(scale.name);
      update[side] = { signal: `max(1, ${step} * 0.8)` };
      Object.assign(scale, { padding: { signal: `${step} * 0.7` }, nice: false });
    }
  }

  /** A title in one long line would make the picture wider than the plot. */
  #wrapTitle() {
    const { title } = this.#spec;
    for (const [key, fontSize, fontWeight] of [["text", 16, "bold"], ["subtitle", 13, "normal"]]) {
      if (typeof title?.[key] !== "string") continue;
      const style = {
        fontSize: title[key === "text" ? "fontSize" : "subtitleFontSize"] ?? fontSize,
        fontWeight,
      };
      const most = Math.max(680, this.#spec.width || 0);
      if (widthOf(style, title[key]) > most || title[key].includes("\n")) {
        title[key] = wrap(style, title[key], most);
      }
    }
  }
}

module.exports = { Layout };
