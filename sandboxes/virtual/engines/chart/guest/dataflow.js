// Checks the rows that reach each of Vega's transforms and encoders. By then every layer, facet and
// composite mark has been spelt out, and the columns are those that earlier transforms really left.
const vega = require("vega");
const { Fault, listed, show } = require("./faults.js");
const { tables, unescaped } = require("./tables.js");
const { requireNumbers } = require("./values.js");

/** The parameters whose fields must hold numbers, by transform. */
const NUMERIC = {
  bin: ["field"],
  extent: ["field"],
  geopoint: ["fields"],
  kde: ["field"],
  loess: ["x", "y"],
  quantile: ["field"],
  regression: ["x", "y"],
  stack: ["field"],
  timeunit: ["field"],
};
/** The operations that add numbers up, and so pass over nulls and text. */
const NUMERIC_OPERATION =
  /^(sum|product|mean|average|variancep?|stdevp?|stderr|median|q[13]|ci[01])$/;

/** The path in the spec of each field that it names. */
let paths = new Map();
/** Those of them that a row was found to have. */
const found = new Set();

function has(row, field) {
  if (Object.hasOwn(row, field)) return row[field] !== undefined;
  const keys = /[.[\\]/.test(field) ? vega.splitAccessPath(field) : [field];
  return keys.every((key) =>
    row instanceof Object && Object.hasOwn(row, key) && (row = row[key], true)
  );
}

/** The columns of a row as the spec knows them: without Vega's own, and with those not sent. */
function columnsOf(row) {
  const keys = Object.keys(row).filter((key) => row[key] !== undefined);
  const table = [...tables.values()].find(({ sent }) => sent.every((name) => keys.includes(name)));
  return [
    ...new Set([...table?.columns ?? [], ...keys.filter((key) => !/^_|_(start|end)$/.test(key))]),
  ];
}

function unknownField(name, columns) {
  const list = listed(columns.map(show), 60);
  return new Fault(
    `${paths.get(name)}: there is no field ${show(name)}. The fields there are ${list}`,
  );
}

/** Throws if the spec names one of these fields, and no row has it. */
function requireFields(rows, fields) {
  for (const field of fields) {
    const name = unescaped(field);
    if (!paths.has(name) || rows.length === 0) continue;
    if (!rows.some((row) => has(row, field))) throw unknownField(name, columnsOf(rows[0]));
    found.add(name);
  }
}

/** Throws for a field that Vega never read, as it does not for a count, if no table has it. */
function requireUnread(derived) {
  const columns = [...tables.values()].flatMap((table) => table.columns);
  for (const [name, path] of paths) {
    const isKnown = found.has(name) || derived.has(name) || columns.includes(name.split(/[.[]/)[0]);
    if (path.endsWith(".field") && !isKnown && !columns.includes(name)) {
      throw unknownField(name, columns);
    }
  }
}

const fieldsOf = (parameter) => [parameter].flat().flatMap((one) => one?.fields ?? []);

function numericAccessors(name, parameters) {
  if (name === "pivot") {
    return NUMERIC_OPERATION.test(parameters.op ?? "sum") ? [parameters.value] : [];
  }
  if (parameters.ops) {
    return parameters.fields?.filter((_, i) => NUMERIC_OPERATION.test(parameters.ops[i])) ?? [];
  }
  return NUMERIC[name]?.flatMap((key) => parameters[key] ?? []) ?? [];
}

function requireInExtent(rows, { field: read, extent: [low, high] }) {
  const stray = rows.find((row) => read(row) !== null && (read(row) < low || read(row) > high));
  if (!stray) return;
  throw new Fault(
    `${show(read.fields[0])} reaches ${
      read(stray)
    }, outside the bins' extent of ${low} to ${high}. ` +
      "Widen the extent, or filter the rows",
  );
}

function check(name, parameters, pulse) {
  const added = [];
  pulse.visit(pulse.ADD, (row) => void added.push(name === "encode" ? row.datum : row));
  // A lookup's values are fields of the other table.
  const { values, index, ...others } = parameters;
  if (name === "lookup") {
    requireFields([...Object.values(index.object)].filter(Boolean), fieldsOf(values));
  }
  const accessors = name === "encode" ? Object.values(parameters.encoders) : Object.values(others);
  requireFields(added.filter(Boolean), accessors.flat().filter(vega.isFunction).flatMap(fieldsOf));
  for (const read of numericAccessors(name, parameters)) {
    const field = unescaped(fieldsOf(read)[0] ?? "");
    if (paths.has(field)) requireNumbers(added, read, field);
  }
  if (name === "bin") requireInExtent(added, parameters);
}

for (const [name, { prototype }] of Object.entries(vega.transforms)) {
  const { transform } = prototype;
  prototype.transform = function (parameters, pulse) {
    check(name, parameters, pulse);
    return transform.call(this, parameters, pulse);
  };
}

function watchFields(named) {
  paths = named;
}

module.exports = { requireFields, requireUnread, watchFields };
