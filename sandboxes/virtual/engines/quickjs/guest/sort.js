// Scripts often sort with a comparator that is no true order: `a < b ? -1 : 1` calls no two items
// equal, and `a.x - b.x` gives NaN for a missing value. The result then depends on which pairs are
// compared. So this is TimSort, which compares the same pairs as in Node.
const { sort: nativeSort } = require("./globals.js").replaced;

/** After so many items in a row from one run, a merge searches for the end of the streak. */
const STREAK = 7;

/** The items from `start` on, in order: as many as are so already, and `least` if there are. */
function makeRun(items, compare, start, least) {
  const isFalling = start + 1 < items.length && compare(items[start + 1], items[start]) < 0;
  let end = Math.min(start + 2, items.length);
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === isFalling) end++;
  const run = items.slice(start, end);
  if (isFalling) run.reverse();
  for (const last = Math.min(start + least, items.length); end < last; end++) {
    const item = items[end];
    let low = 0;
    for (let high = run.length; low < high;) {
      const middle = (low + high) >> 1;
      if (compare(item, run[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    run.splice(low, 0, item);
  }
  return run;
}

/** The first place from `low` to `high` whose item fails `isBefore`. It looks near one end first. */
function search(run, isBefore, low, high, isForward) {
  const from = isForward ? low : high - 1;
  for (let distance = 0;; distance = 2 * distance + 1) {
    const at = isForward ? from + distance : from - distance;
    if (at < low || at >= high) break;
    if (isBefore(run[at])) low = at + 1;
    else high = at;
  }
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(run[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Merges two neighbouring runs, from the end at which the shorter one lies. */
function merge(a, b, state) {
  const { compare } = state;
  const placeInA = (key, ...range) => search(a, (item) => !(compare(key, item) < 0), ...range);
  const placeInB = (key, ...range) => search(b, (item) => compare(item, key) < 0, ...range);
  const aStart = placeInA(b[0], 0, a.length, true);
  const bEnd = aStart < a.length ? placeInB(a.at(-1), 0, b.length, false) : 0;
  if (bEnd === 0) return a.concat(b);

  const isForward = a.length - aStart <= bEnd;
  const step = isForward ? 1 : -1;
  // The searches have shown which item comes first and which last, so those are not compared.
  let [i, j, iStop, jStop] = isForward
    ? [aStart, 1, a.length - 1, bEnd]
    : [a.length - 2, bEnd - 1, aStart - 1, 0];
  const merged = [isForward ? b[0] : a.at(-1)];
  let size = 1;
  const isOpen = () => (iStop - i) * step > 0 && (jStop - j) * step > 0;

  while (isOpen()) {
    let [aWins, bWins] = [0, 0];
    for (const { streak } = state; i !== iStop && j !== jStop && aWins + bWins < streak;) {
      if (compare(b[j], a[i]) < 0 === isForward) {
        merged[size++] = b[j];
        j += step;
        bWins++;
        aWins = 0;
      } else {
        merged[size++] = a[i];
        i += step;
        aWins++;
        bWins = 0;
      }
    }
    if (!isOpen()) break;
    state.streak++;
    do {
      state.streak = Math.max(1, state.streak - 1);
      aWins = isForward
        ? placeInA(b[j], i, a.length, true) - i
        : i + 1 - placeInA(b[j], aStart, i + 1, false);
      for (let n = 0; n < aWins; n++, i += step) merged[size++] = a[i];
      if (!isOpen()) break;
      merged[size++] = b[j];
      j += step;
      if (!isOpen()) break;
      bWins = isForward
        ? placeInB(a[i], j, bEnd, true) - j
        : j + 1 - placeInB(a[i], 0, j + 1, false);
      for (let n = 0; n < bWins; n++, j += step) merged[size++] = b[j];
      if (!isOpen()) break;
      merged[size++] = a[i];
      i += step;
    } while (isOpen() && Math.max(aWins, bWins) >= STREAK);
    if (isOpen()) state.streak++;
  }
  const middle = isForward
    ? [merged, b.slice(j, bEnd), a.slice(i)]
    : [b.slice(0, j + 1), a.slice(aStart, i + 1), merged.reverse()];
  return a.slice(0, aStart).concat(...middle, b.slice(bEnd));
}

function sorted(items, compare) {
  let least = items.length;
  while (least >= 64) least /= 2;
  if (least === items.length) return makeRun(items, compare, 0, least);
  const state = { compare, streak: STREAK };
  const runs = [];
  const size = (back) => runs.at(-back)?.length ?? Infinity;
  for (let start = 0; start < items.length;) {
    runs.push(makeRun(items, compare, start, Math.ceil(least)));
    start += size(1);
    while (runs.length > 1) {
      const isLopsided = size(3) <= size(2) + size(1) ||
        size(4) <= size(3) + size(2) && runs.length > 3;
      if (!isLopsided && size(2) > size(1) && start < items.length) break;
      const at = runs.length - (size(3) < size(1) ? 3 : 2);
      runs.splice(at, 2, merge(runs[at], runs[at + 1], state));
    }
  }
  return runs[0];
}

function sort(compare) {
  if (typeof compare !== "function") return nativeSort.call(this, compare);
  const items = Array.from(this).filter((item) => item !== undefined);
  // Puts what is undefined or missing last.
  if (items.length < this.length) nativeSort.call(this, () => 0);
  const ordered = sorted(items, compare);
  for (let i = 0; i < ordered.length; i++) this[i] = ordered[i];
  return this;
}

function toSorted(compare) {
  return sort.call(Array.from(this), compare);
}

module.exports = { sort, toSorted };
