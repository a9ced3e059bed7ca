// Scripts often compare with `a < b ? -1 : 1`, which calls no two items equal. QuickJS then
// scrambles the ties. V8 only ever asks whether a later item goes before an earlier one, so the
// same is asked here, and the order is Node's.
const { sort: nativeSort } = require("./globals.js").replaced;

function sort(compare) {
  if (typeof compare !== "function") return nativeSort.call(this, compare);
  const items = Array.from(this).filter((item) => item !== undefined);
  // Puts what is undefined or missing last.
  if (items.length < this.length) nativeSort.call(this, () => 0);
  const order = nativeSort.call(
    items.map((_, i) => i),
    (a, b) =>
      a > b
        ? (compare(items[a], items[b]) < 0 ? -1 : 1)
        : (compare(items[b], items[a]) < 0 ? 1 : -1),
  );
  for (let i = 0; i < order.length; i++) this[i] = items[order[i]];
  return this;
}

function toSorted(compare) {
  return sort.call(Array.from(this), compare);
}

module.exports = { sort, toSorted };
