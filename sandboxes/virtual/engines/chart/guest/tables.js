// The data that the host has sent.

/** Each table's rows, and the names of all its columns, even those that the rows go without. */
const tables = new Map();

function addTable(id, columns, sent) {
  tables.set(id, { columns, sent, rows: [] });
}

function addColumns(id, length, json) {
  const { sent, rows } = tables.get(id);
  const columns = JSON.parse(json);
  for (let i = 0; i < length; i++) {
    const row = {};
    for (let j = 0; j < sent.length; j++) row[sent[j]] = columns[j][i];
    rows.push(row);
  }
}

function addRows(id, json) {
  const rows = JSON.parse(json);
  const columns = new Set();
  for (const row of rows) if (typeof row === "object") { for (const key in row) columns.add(key); }
  tables.set(id, { columns: [...columns], sent: [...columns], rows });
}

const tableWith = (column) => [...tables.values()].find(({ sent }) => sent.includes(column));

/** The first value in a column of this name, in any table. */
function sampleOf(column) {
  return tableWith(column)?.rows.find((row) => (row?.[column] ?? null) !== null)?.[column];
}

/** To Vega, `Sepal.Length` is a path into an object, unless the dot has a backslash. */
const pathOf = (name) => name.replace(/[.[\]'"\\]/g, "\\$&");
const escaped = (field) => tableWith(field) ? pathOf(field) : field;
const unescaped = (field) => field.replace(/\\(.)/g, "$1");

module.exports = {
  addColumns,
  addRows,
  addTable,
  escaped,
  pathOf,
  sampleOf,
  tables,
  tableWith,
  unescaped,
};
