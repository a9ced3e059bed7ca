// The glob matcher of the shell, the commands and the tools. Matching follows all the positions
// that a pattern can reach at once, so that no pattern backtracks, and every step is paid for.
//
// A lone surrogate, which stands for a byte, is one character without a class or a case. So for
// the C locale, a caller gives every high byte of the pattern and the text in that form.
import { type FixedNode, type FlatNode, type Node, parse, type PatternOptions } from "./parse.ts";
import { type Direction, type Extent, searchTexts, type StepBudget } from "./stars.ts";

function textsAroundStars(nodes: Node[]): string[] | undefined {
  const texts = [""];
  for (const node of nodes) {
    if (node.kind === "star") texts.push("");
    else if (node.kind === "text") texts[texts.length - 1] = node.text;
    else return undefined;
  }
  return texts;
}

/** The place one character on. */
export function stepOver(text: string, at: number, direction: Direction = 1): number {
  const wide = (text.codePointAt(direction === 1 ? at : at - 2) ?? 0) > 0xffff;
  return at + (wide ? 2 : 1) * direction;
}

/** A parsed glob pattern. */
export class Pattern {
  readonly #nodes: Node[];
  readonly #budget: StepBudget;
  readonly #foldCase: boolean;
  /** For a pattern of only text and stars, such as `*.csv`: the texts around the stars. */
  readonly #texts?: string[];
  /** The nodes, when {@linkcode Pattern.matches} can do without following every position. */
  readonly #flat?: FlatNode[];

  constructor(readonly source: string, budget: StepBudget, options: PatternOptions = {}) {
    budget.spend(source.length * 10);
    this.#nodes = parse(source, options);
    this.#budget = budget;
    this.#foldCase = options.foldCase ?? false;
    // A byte in the pattern must not match half of a character, as the shortcuts would let it.
    if (!source.isWellFormed()) return;
    if (!this.#foldCase) this.#texts = textsAroundStars(this.#nodes);
    // For a text between two stars, the host's search is quicker.
    const isSearch = this.#texts !== undefined && this.#texts.length > 2;
    if (!isSearch && this.#nodes.every((node) => node.kind !== "group")) this.#flat = this.#nodes;
  }

  /** The only text that matches, when there is just one. */
  get literal(): string | undefined {
    const [first = { kind: "text", text: "" }] = this.#nodes;
    const isText = first.kind === "text" && this.#nodes.length <= 1;
    return isText && !this.#foldCase ? first.text : undefined;
  }

  matches(text: string): boolean {
    if (this.#flat) return this.#matchesFlat(this.#flat, text);
    return this.end(text, 0, "longest") === text.length;
  }

  /** Where the shortest or the longest match that starts at `from` ends. */
  end(text: string, from: number, which: Extent, direction: Direction = 1): number | undefined {
    if (!this.#texts) return this.reach(text, from, direction).at(which === "longest" ? -1 : 0);
    return searchTexts(this.#texts, text, from, which, direction, this.#budget);
  }

  /** False only if no match starts at `from` or later. It spares a star a scan from each place. */
  mayOccur(text: string, from: number): boolean {
    const kinds = this.#nodes.map(({ kind }) => kind);
    return !kinds.includes("star") || kinds.includes("group") ||
      this.#follow([{ kind: "star" }, ...this.#nodes], text, [from], 1).length > 0;
  }

  /** Where the matches that start at `from` end, shortest first. They can also run backwards. */
  reach(text: string, from: number, direction: Direction = 1): number[] {
    return this.#follow(this.#nodes, text, [from], direction);
  }

  #follow(nodes: Node[], text: string, places: number[], direction: Direction): number[] {
    for (let i = 0; i < nodes.length && places.length > 0; i++) {
      places = this.#step(nodes.at(direction === 1 ? i : ~i)!, text, places, direction);
      this.#budget.spend(10 + places.length * 4);
    }
    return places;
  }

  #step(node: Node, text: string, places: number[], direction: Direction): number[] {
    if (node.kind === "group") return this.#group(node, text, places, direction);
    const edge = direction === 1 ? text.length : 0;
    const reached: number[] = [];
    if (node.kind === "star") {
      for (let at = places[0]; at !== edge; at = stepOver(text, at, direction)) reached.push(at);
      reached.push(edge);
      return reached;
    }
    for (const at of places) {
      const to = this.#advance(node, text, at, direction);
      if (to >= 0) reached.push(to);
    }
    return reached;
  }

  /** The place after a node of fixed width, or -1 when it does not match at `at`. */
  #advance(node: FixedNode, text: string, at: number, direction: Direction): number {
    const to = node.kind === "text"
      ? at + node.text.length * direction
      : stepOver(text, at, direction);
    if (to < 0 || to > text.length) return -1;
    const found = node.kind === "one"
      ? node.set?.test(text.substring(at, to)) ?? true
      : this.#foldCase
      ? text.substring(at, to).toLowerCase() === node.text
      : text.startsWith(node.text, Math.min(at, to));
    return found ? to : -1;
  }

  /**
   * Without groups, only the latest star ever needs to grow, so this takes at most nodes × characters
   * steps. It starts with the end, where most names that differ do so.
   */
  #matchesFlat(nodes: FlatNode[], text: string): boolean {
    this.#budget.spend(20 + this.source.length);
    let last = nodes.length;
    let end = text.length;
    for (let node; (node = nodes[last - 1]) && node.kind !== "star"; last--) {
      end = this.#advance(node, text, end, -1);
      if (end < 0) return false;
    }
    if (last === 0) return end === 0;
    for (let next = 0, at = 0, afterStar = -1, starEnd = 0; next < last;) {
      const node = nodes[next++];
      if (node.kind === "star") {
        afterStar = next;
        starEnd = at;
        continue;
      }
      at = this.#advance(node, text, at, 1);
      if (at >= 0 && at <= end) continue;
      if (afterStar < 0 || starEnd >= end) return false;
      this.#budget.spend(10 * (next - afterStar));
      next = afterStar;
      at = starEnd = stepOver(text, starEnd);
    }
    return true;
  }

  #group(
    { operator, branches }: Node & { kind: "group" },
    text: string,
    places: number[],
    direction: Direction,
  ): number[] {
    const once = (from: number): number[] =>
      branches.flatMap((branch) => this.#follow(branch, text, [from], direction));
    const others = (from: number): number[] => {
      const matched = new Set(once(from));
      const all = this.#follow([{ kind: "star" }], text, [from], direction);
      return all.filter((at) => !matched.has(at));
    };
    const reached = new Set(operator === "?" || operator === "*" ? places : []);
    const add = (at: number): unknown => reached.add(at);
    for (const from of places) (operator === "!" ? others(from) : once(from)).forEach(add);
    if (operator === "*" || operator === "+") {
      for (const from of reached) {
        once(from).forEach(add);
      }
    }
    return [...reached].sort((a, b) => (a - b) * direction);
  }
}
