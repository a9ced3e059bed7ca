// Mends what Vega-Lite would draw badly or not at all in a view, before it compiles the spec.
const { escaped, unescaped } = require("./tables.js");
const { COLOURS } = require("./theme.js");

const VIEWS = ["layer", "concat", "hconcat", "vconcat", "spec"];
const SERIES = /^(bar|line|area|trail|point|circle|square)$/;
const COMPOSITE = /^(boxplot|errorbar|errorband)$/;
const PAINTS = ["color", "fill", "stroke"];

const markOf = (view) => view.mark?.type ?? view.mark ?? (view.layer?.[0] && markOf(view.layer[0]));
const innerViews = (view) => VIEWS.flatMap((key) => view[key] ?? []);

/** Each layer has the first colour, so a line would vanish in the bars below it. */
function colourLayers({ layer, encoding: shared = {}, resolve }, config = {}) {
  const isPainted = (part = {}) => PAINTS.some((key) => key in part);
  const series = layer.filter((view) => view.mark && SERIES.test(markOf(view)));
  const parts = series.flatMap((view) => [view.encoding, Object(view.mark), config[markOf(view)]]);
  if ([shared, config.mark, ...parts].some(isPainted)) return;
  const shown = series.map((view) => {
    const { x, y } = { ...shared, ...view.encoding };
    const fields = [x, y].map((def) => [def?.field, def?.aggregate]);
    return JSON.stringify([markOf(view) === "bar", fields, view.data, view.transform]);
  });
  const kinds = [...new Set(shown)];
  if (kinds.length < 2) return;
  series.forEach((view, i) => {
    const color = COLOURS[kinds.indexOf(shown[i]) % COLOURS.length];
    view.mark = { type: markOf(view), ...view.mark.type && view.mark, color };
    if (view.mark.point === true) view.mark.point = { color };
    // With an axis on each side, the titles tell which is whose.
    const y = resolve?.scale?.y === "independent" && view.encoding?.y;
    if (y && y.axis !== null && !y.datum) y.axis = { titleColor: color, ...y.axis };
  });
}

/** These marks build other names from their field's, and lose the backslash before its dot. */
function copyDottedFields(view) {
  for (const def of [view.encoding?.x, view.encoding?.y]) {
    if (typeof def?.field !== "string" || def.type !== "quantitative") continue;
    const name = unescaped(def.field);
    if (escaped(name) === name) continue;
    def.field = name.replace(/\W/g, "_") + "_";
    if (!("title" in def)) def.title = name;
    (view.transform ??= []).push({ calculate: `datum[${JSON.stringify(name)}]`, as: def.field });
  }
}

function mendViews(view, config = view.config) {
  if (view.layer) colourLayers(view, config);
  if (view.mark && COMPOSITE.test(markOf(view))) copyDottedFields(view);
  // On a time scale, only Sunday may get a label.
  for (const def of [view.encoding?.x, view.encoding?.y]) {
    if (/^(utc)?day$/.test(def?.timeUnit) && !def.scale) def.type = "ordinal";
  }
  for (const step of view.transform ?? []) {
    const fitted = step.regression ?? step.loess;
    if (fitted && !step.params) step.as ??= [step.on, fitted].map(unescaped);
  }
  for (const inner of innerViews(view)) mendViews(inner, config);
}

module.exports = { innerViews, markOf, mendViews };
