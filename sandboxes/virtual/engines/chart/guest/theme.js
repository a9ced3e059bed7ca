// How a chart looks where its spec does not say.

/** Okabe and Ito's seven colours, and three that also stay apart under each kind of colour blindness. */
const COLOURS = "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #f0e442 #332288 #661100 #cccccc"
  .split(" ");
const [INK, SOFT_INK, RULE, GRID] = ["#1f2430", "#4b5260", "#9aa0ab", "#e7e9ed"];

/** The size of a chart's only plot, and of one of several. */
const PLOT = { width: 640, height: 340 };
const PANEL = { width: 280, height: 180 };
const MAX_SIDE = 8000;
const MAX_PIXELS = 8e6;

const sizeFor = (hasPanels) => hasPanels ? PANEL : PLOT;

function themeFor(hasPanels, allowsNulls) {
  const { width, height } = sizeFor(hasPanels);
  const guide = {
    labelColor: SOFT_INK,
    labelFontSize: 12,
    labelLimit: 0,
    titleColor: INK,
    titleFontSize: 13,
    titleFontWeight: "normal",
    titleLimit: 0,
  };
  return {
    aria: false,
    background: "white",
    countTitle: "Count",
    // A viewer of the SVG may lack the first. The others are no wider.
    font: "DejaVu Sans Condensed, Helvetica, Arial, sans-serif",
    padding: 16,
    view: {
      continuousWidth: width,
      continuousHeight: height,
      discreteWidth: width,
      discreteHeight: height,
      stroke: null,
    },
    facet: { columns: 3, spacing: 24 },
    concat: { spacing: 32 },
    title: {
      anchor: "start",
      color: INK,
      fontSize: 16,
      offset: 16,
      subtitleColor: SOFT_INK,
      subtitleFontSize: 13,
      subtitlePadding: 6,
    },
    axis: {
      ...guide,
      domainColor: RULE,
      gridColor: GRID,
      labelPadding: 5,
      labelSeparation: 8,
      maxExtent: 1000,
      tickColor: RULE,
      titlePadding: 10,
    },
    axisDiscrete: { ticks: false, labelPadding: 8 },
    axisYQuantitative: { domain: false, ticks: false, labelPadding: 8 },
    legend: {
      ...guide,
      offset: 20,
      rowPadding: 4,
      symbolLimit: 0,
      symbolOpacity: 1,
      titlePadding: 8,
    },
    header: {
      ...guide,
      labelColor: INK,
      labelFontSize: 13,
      labelFontWeight: "bold",
      labelPadding: 6,
    },
    range: { category: COLOURS, heatmap: { scheme: "blues" }, diverging: { scheme: "blueorange" } },
    scale: { zero: false, barBandPaddingInner: 0.2 },
    // With "show", rows that lack a value reach the marks, where they are found.
    mark: { color: COLOURS[0], ...allowsNulls ? {} : { invalid: "show" } },
    // A month's bar stands over its label, and not between two.
    bar: { timeUnitBandPosition: 0, timeUnitBandSize: 0.8 },
    arc: { stroke: "white" },
    line: { strokeWidth: 2, strokeCap: "round", strokeJoin: "round" },
    point: { filled: true, size: 40 },
    circle: { size: 40 },
    rule: { color: SOFT_INK },
    text: { color: INK, fontSize: 12 },
    boxplot: { size: 28 },
  };
}

module.exports = { COLOURS, MAX_PIXELS, MAX_SIDE, sizeFor, themeFor };
