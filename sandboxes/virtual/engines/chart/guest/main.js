// What the host calls: it adds the data, asks for a drawing, and then takes the outcome.
const vega = require("vega");
const { compile } = require("vega-lite");
const { checkInk, checkMarks, checkSize, checkValues } = require("./checks.js");
const { requireUnread, watchFields } = require("./dataflow.js");
const { Fault } = require("./faults.js");
const { Layout } = require("./layout.js");
const { dataMarksOf, definitionsOf, usesOf } = require("./scene.js");
const { Facts } = require("./spec.js");
const { summarise } = require("./summary.js");
const { addColumns, addRows, addTable, tables, unescaped } = require("./tables.js");
const { themeFor } = require("./theme.js");
const { settings } = require("./values.js");
require("./svg.js");

/** Warnings after which the chart still shows what the spec says. */
const HARMLESS = [
  /^Conflicting (axis|legend) property|Using the union of the two domains|^Unioning discrete legend/,
  /^Infinite extent|^Dropping "fit|^Setting the scale to be independent|not usually used with/,
  /^Using discrete channel|should be discrete|^Stack(ing)? is applied|We will use the rule mark/,
  /project a selection|"nearest" transform|^(Scale|Legend) bindings|event source/,
];

let outcome = ["Vega did not finish. Leave out params that wait for events"];

/** Keeps what Vega and Vega-Lite would print before they carry on. */
class Log {
  errors = [];
  warnings = [];
  level = () => this;
  info = this.level;
  debug = this.level;
  error = (error) => (this.errors.push(error), this);
  warn = (...words) => (this.warnings.push(words.join(" ")), this);

  throwErrors() {
    if (this.errors.length > 0) throw this.errors[0];
  }

  throwWarnings(spec) {
    // Of a bar and its label with one sort, Vega-Lite warns, and then keeps the sort.
    const isSorted = definitionsOf(spec, "scales").some(({ domain }) => domain?.sort?.op);
    const warning = this.warnings
      .find((text) =>
        !HARMLESS.some((pattern) => pattern.test(text)) &&
        !(isSorted && text.includes("conflicting sort"))
      );
    if (!warning) return;
    const wayRound = /\bsort\b/.test(warning)
      ? "Put the channel and its sort in an encoding that the layers share, or sort by a list of values"
      : "Change that part, or leave it out";
    throw new Fault(
      `Vega-Lite would not draw this as written: ${warning.replace(/\.?$/, ".")} ${wayRound}`,
    );
  }
}

/** Vega-Lite's own title for a field, without the backslashes that its name may need. */
function fieldTitle({ field = "", aggregate, timeUnit }, config) {
  const name = unescaped(field);
  if (aggregate === "count") return config.countTitle;
  const unit = (timeUnit?.unit ?? timeUnit)?.replace?.("utc", "");
  if (/^(quarter|month|week|day|date|hours|minutes)$/.test(unit)) return `${name} (${unit})`;
  if (!aggregate) return name;
  if (typeof aggregate === "string") {
    return `${aggregate[0].toUpperCase()}${aggregate.slice(1)} of ${name}`;
  }
  return `${name} for ${aggregate.argmax ? "max" : "min"} ${aggregate.argmax ?? aggregate.argmin}`;
}

/** Puts the data into a compiled spec, has its dates read strictly, and takes its tooltips out. */
function complete(spec) {
  for (const data of definitionsOf(spec, "data")) {
    if (tables.has(data.name)) data.values = tables.get(data.name).rows;
    for (const step of data.transform ?? []) {
      if (step.type !== "formula") continue;
      const field = JSON.stringify(step.as);
      step.expr = step.expr.replace(
        /^toDate\((datum\[.*\])\)$/,
        (_, value) => `toTime(${value}, ${field})`,
      )
        .replace(/^toNumber\((datum\[.*\])\)$/, (_, value) => `toFigure(${value})`)
        .replace(
          /^(?:time|utc)Parse\((datum\[.*\]),.*\)$/,
          (call, value) => `parsedTime(${call}, ${value}, ${field})`,
        );
    }
  }
  for (const { encode } of definitionsOf(spec, "marks")) {
    const { update = {} } = encode ?? {};
    // A tooltip's fields are still looked for, though it is never worked out.
    if (update.tooltip?.signal) update.tooltip.signal = `false && (${update.tooltip.signal})`;
    // A value that is missing will be refused, so no mark has to test for one.
    for (const rules of settings.allowsNulls ? [] : Object.values(update)) {
      if (rules.length > 1 && /^!isValid\(.*\) \|\| !isFinite/.test(rules[0].test)) rules.shift();
    }
  }
}

async function render(root, format) {
  const log = new Log();
  const facts = new Facts(root);
  watchFields(facts.fields);
  const { spec } = compile(root, {
    config: themeFor(facts.hasPanels, settings.allowsNulls),
    fieldTitle,
    logger: log,
  });
  complete(spec);
  const layout = new Layout(spec, facts);
  const view = new vega.View(vega.parse(spec), { renderer: "none", logger: log });
  await view.runAsync();
  log.throwErrors();

  const { root: scene } = view.scenegraph();
  const dataMarks = dataMarksOf(scene, spec);
  const uses = dataMarks.flatMap((one) => [...usesOf(one)]);
  checkValues(uses, spec, facts);
  checkMarks(dataMarks, uses);
  requireUnread(facts.derived);
  log.throwWarnings(spec);
  if (uses.length === 0 && facts.fields.size === 0 && !spec.projections) {
    throw new Fault(
      `the spec shows no field. Add "encoding": {"x": {"field": NAME}, "y": {"field": NAME}}`,
    );
  }
  await layout.fit(view, uses);
  log.throwErrors();
  checkInk(scene, view.background(), format);

  const svg = await view.toSVG();
  const [width, height] = ["width", "height"].map((side) =>
    +new RegExp(` ${side}="(.*?)"`).exec(svg)[1]
  );
  checkSize(width, height);
  return [undefined, svg, Math.ceil(width), Math.ceil(height), summarise(dataMarks, uses, spec)];
}

function draw(json, format) {
  render(JSON.parse(json), format).then((result) => outcome = result, (error) => {
    const message = error?.message ?? String(error);
    outcome = [error instanceof Fault ? message : `Vega cannot draw this spec: ${message}`];
  });
}

module.exports = { addColumns, addRows, addTable, draw, outcome: () => outcome };
