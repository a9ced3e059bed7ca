// What can be proved about a pattern: how much a backtracking engine may have to do, and whether
// the first match that it finds is the one that we owe.
import type { CharSets } from "./char_set.ts";
import { childrenOf, contains, flatten, type Node, type RepeatNode, widthOf } from "./syntax.ts";

/** One attempt at a text of length n makes at most about `factor * n ** degree` moves. */
export interface Cost {
  factor: number;
  degree: number;
}

/** What may come after a node. */
interface Follow {
  /** The characters that the rest can start with. */
  mask: bigint;
  canFail: boolean;
  inLoop: boolean;
}

const END: Follow = { mask: 0n, canFail: false, inLoop: false };
const NODES_PER_MOVE = 48;

const isNullable = (node: Node): boolean => widthOf(node)[0] === 0;

function sizeOf(node: Node): number {
  const size = childrenOf(node).reduce((sum, child) => sum + sizeOf(child), 1);
  return node.kind === "repeat" ? size * Math.max(1, node.min) : size;
}

function mayFail(node: Node): boolean {
  if (node.kind === "repeat" && node.min === 0) return false;
  return childrenOf(node).some(mayFail) || !["sequence", "group", "repeat"].includes(node.kind);
}

/** Finds the choices that the next character does not settle. Only those multiply the work. */
export class Ambiguity {
  /** Whether there is never more than one way to go on, and going on is tried before ending. */
  isDeterministic = true;
  readonly cost: Cost = { factor: 1, degree: 0 };
  readonly #sets: CharSets;
  /** Whether a settled loop can run far and then fail. All such loops together cost n once. */
  #scans = false;

  constructor(node: Node, sets: CharSets) {
    this.#sets = sets;
    this.#visit(node, END);
    if (this.#scans) this.cost.degree++;
    this.cost.factor *= Math.ceil(sizeOf(node) / NODES_PER_MOVE);
  }

  #first(node: Node): bigint {
    if (node.kind === "char") return this.#sets.of(node).mask;
    let mask = 0n;
    for (const child of childrenOf(node)) {
      mask |= this.#first(child);
      if (node.kind === "sequence" && !isNullable(child)) break;
    }
    return mask;
  }

  #visit(node: Node, follow: Follow): void {
    if (node.kind === "sequence") {
      node.items.reduceRight((after, item) => {
        this.#visit(item, after);
        const mask = this.#first(item) | (isNullable(item) ? after.mask : 0n);
        return { ...after, mask, canFail: after.canFail || mayFail(item) };
      }, follow);
    } else if (node.kind === "choice") this.#visitChoice(node.items, follow);
    else if (node.kind === "repeat") this.#visitRepeat(node, follow);
    else if (node.kind === "group") this.#visit(node.body, follow);
    else if (node.kind === "look") {
      // A look that runs far does so again wherever it is reached.
      if (widthOf(node.body)[1] > NODES_PER_MOVE) this.cost.degree++;
      if (node.behind && contains(node.body, ({ kind }) => kind === "repeat")) {
        this.cost.factor = Infinity;
      }
      this.#visit(node.body, { ...END, mask: node.behind ? -1n : 0n });
    }
  }

  #visitChoice(items: Node[], follow: Follow): void {
    let seen = 0n;
    let ways = 1;
    items.forEach((item, index) => {
      const mask = this.#first(item) | (isNullable(item) ? follow.mask : 0n);
      if (mask & seen || (isNullable(item) && index < items.length - 1)) ways++;
      seen |= mask;
      this.#visit(item, follow);
    });
    if (ways > 1) this.#branch(ways, follow);
  }

  #visitRepeat({ body, min, max }: RepeatNode, follow: Follow): void {
    const first = this.#first(body);
    const isLong = max > NODES_PER_MOVE;
    const isSingle = body.kind === "char";
    if (isNullable(body)) this.#branch(2, { ...follow, inLoop: follow.inLoop || max > 1 });
    else if (min < max && first & follow.mask) {
      this.#branch(isLong ? 1 : max - min + 1, follow);
      if (isLong && follow.canFail) this.cost.degree++;
    } else if (isLong && follow.canFail) this.#scans = true;
    if (isSingle) return;
    const again = { mask: follow.mask | first, canFail: follow.canFail || min > 1, inLoop: true };
    this.#visit(body, max > 1 ? again : follow);
  }

  #branch(ways: number, follow: Follow): void {
    this.isDeterministic = false;
    this.cost.factor *= follow.inLoop ? Infinity : ways;
  }
}

/**
 * Whether the match that greed finds first is also the longest.
 *
 * In a row of single characters, each perhaps repeated, a longer match would have to overtake the
 * greedy one inside some repeat, and greed would have taken those characters too.
 */
export function greedIsLongest(node: Node): boolean {
  const items = flatten(node);
  const last = items.at(-1);
  if (last?.kind === "edge" && last.edge === "end") return true;
  return items.every((item) =>
    item.kind === "char" || item.kind === "edge" ||
    (item.kind === "repeat" && item.body.kind === "char")
  );
}

/** Whether JavaScript treats a repeat differently: it forgets groups, and refuses empty turns. */
export function hasOddRepeat(node: Node): boolean {
  return contains(node, (part) => {
    if (part.kind !== "repeat") return false;
    const inner = part.body.kind === "group" ? part.body.body : part.body;
    return isNullable(inner) || (part.max > 1 && contains(inner, ({ kind }) => kind === "group"));
  });
}

/** Whether a match can only begin at the start of the text. */
export function isAnchored(node: Node): boolean {
  if (node.kind === "choice") return node.items.every(isAnchored);
  const [first] = flatten(node);
  if (first?.kind === "choice") return isAnchored(first);
  return first?.kind === "edge" && first.edge === "start";
}

/** The longest run of characters that every match holds, and whether it is the whole pattern. */
export function requiredText(node: Node): { text: string; isAll: boolean } {
  const runs = [""];
  for (const item of flatten(node)) {
    // A lone surrogate stands for a raw byte, and indexOf would find it inside a pair.
    if (item.kind === "char" && item.literal?.isWellFormed() && !item.fold) {
      runs[runs.length - 1] += item.literal;
    } else runs.push("");
  }
  return { text: runs.reduce((a, b) => b.length > a.length ? b : a), isAll: runs.length === 1 };
}
