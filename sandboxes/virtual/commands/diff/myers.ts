// Myers' difference algorithm in linear space ("An O(ND) Difference Algorithm", section 4b).
import type { Budget } from "../../process/budget.ts";

/** Past this many edits a search settles for its best split, which keeps the time near linear. */
const PATIENCE = 4096;

/** The part of the edit graph from (x0, y0) to (x1, y1). */
type Box = [x0: number, y0: number, x1: number, y1: number];

/** The furthest x reached on each diagonal, from one corner of a box. */
class Frontier {
  low = 0;
  high = 0;
  readonly reach: Int32Array;

  /** `shift` makes every diagonal a valid index. `unreached` loses against any real x. */
  constructor(size: number, readonly shift: number, readonly unreached: number) {
    this.reach = new Int32Array(size);
  }

  start(x: number, y: number): void {
    this.low = this.high = x - y + this.shift;
    this.reach[this.low] = x;
  }

  /** Moves to the diagonals that one more edit leads to. */
  widen([x0, y0, x1, y1]: Box): void {
    if (this.low > x0 - y1 + this.shift) this.reach[--this.low - 1] = this.unreached;
    else this.low++;
    if (this.high < x1 - y0 + this.shift) this.reach[++this.high + 1] = this.unreached;
    else this.high--;
  }

  covers(diagonal: number): boolean {
    return diagonal >= this.low && diagonal <= this.high;
  }
}

class Search {
  readonly #forward: Frontier;
  readonly #backward: Frontier;

  constructor(readonly a: Int32Array, readonly b: Int32Array) {
    const [size, shift] = [a.length + b.length + 3, b.length + 1];
    this.#forward = new Frontier(size, shift, -1);
    this.#backward = new Frontier(size, shift, 2 ** 31 - 1);
  }

  /** A point on a shortest path through a box. */
  async middle(box: Box, budget: Budget): Promise<[number, number]> {
    const [x0, y0, x1, y1] = box;
    const isOdd = (x0 - y0 + x1 - y1) % 2 !== 0;
    this.#forward.start(x0, y0);
    this.#backward.start(x1, y1);
    for (let edits = 1; edits <= PATIENCE; edits++) {
      const met = this.#advance(box, isOdd) ?? this.#retreat(box, !isOdd);
      if (met) return met;
      if (budget.spend(4 * edits)) await budget.pause();
    }
    return this.#furthest(box);
  }

  #advance(box: Box, mayMeet: boolean): [number, number] | undefined {
    const [{ a, b }, own, other, [, , x1, y1]] = [this, this.#forward, this.#backward, box];
    const { reach, shift } = own;
    own.widen(box);
    for (let k = own.high; k >= own.low; k -= 2) {
      let x = Math.max(reach[k - 1] + 1, reach[k + 1]);
      let y = x - k + shift;
      for (; x < x1 && y < y1 && a[x] === b[y]; y++) x++;
      reach[k] = x;
      if (mayMeet && other.covers(k) && other.reach[k] <= x) return [x, y];
    }
  }

  #retreat(box: Box, mayMeet: boolean): [number, number] | undefined {
    const [{ a, b }, own, other, [x0, y0]] = [this, this.#backward, this.#forward, box];
    const { reach, shift } = own;
    own.widen(box);
    for (let k = own.high; k >= own.low; k -= 2) {
      let x = Math.min(reach[k - 1], reach[k + 1] - 1);
      let y = x - k + shift;
      for (; x > x0 && y > y0 && a[x - 1] === b[y - 1]; y--) x--;
      reach[k] = x;
      if (mayMeet && other.covers(k) && x <= other.reach[k]) return [x, y];
    }
  }

  #furthest([x0, y0, x1, y1]: Box): [number, number] {
    const { reach, shift, low, high } = this.#forward;
    let best: [number, number] = [x0 + 1, y0];
    for (let k = high; k >= low; k -= 2) {
      const x = Math.min(reach[k], x1, y1 + k - shift);
      const y = x - k + shift;
      if (x + y > best[0] + best[1]) best = [x, y];
    }
    return best;
  }
}

/** For each of two sequences, a 1 at every item that is not in their common subsequence. */
export async function markEdits(
  a: Int32Array,
  b: Int32Array,
  budget: Budget,
): Promise<Uint8Array[]> {
  const [removed, added] = [new Uint8Array(a.length), new Uint8Array(b.length)];
  const search = new Search(a, b);
  const boxes: Box[] = [[0, 0, a.length, b.length]];
  for (let box; (box = boxes.pop());) {
    let [x0, y0, x1, y1] = box;
    for (; x0 < x1 && y0 < y1 && a[x0] === b[y0]; y0++) x0++;
    for (; x0 < x1 && y0 < y1 && a[x1 - 1] === b[y1 - 1]; y1--) x1--;
    if (x0 === x1 || y0 === y1) {
      removed.fill(1, x0, x1);
      added.fill(1, y0, y1);
    } else {
      const [x, y] = await search.middle([x0, y0, x1, y1], budget);
      boxes.push([x0, y0, x, y], [x, y, x1, y1]);
    }
  }
  return [removed, added];
}
