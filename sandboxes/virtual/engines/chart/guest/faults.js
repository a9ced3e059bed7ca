// The reasons for which a chart is not drawn.

/** Its message names the cause and the way round. */
class Fault extends Error {}

const clip = (text, most) => text.length > most ? `${text.slice(0, most)}...` : text;

/** A value from the data, short and on one line. */
function show(value) {
  return typeof value === "number" ? String(value) : clip(JSON.stringify(value) ?? "nothing", 60);
}

function listed(items, most) {
  const more = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A field as an expression names it. */
function datum(field) {
  return /^[a-z_]\w*$/i.test(field)
    ? `datum.${field}`
    : `datum['${field.replace(/['\\]/g, "\\$&")}']`;
}

/** The words for adding a filter. */
const filtering = (test) => `add ${JSON.stringify({ filter: test })} to "transform"`;

module.exports = { counted, datum, Fault, filtering, listed, show };
