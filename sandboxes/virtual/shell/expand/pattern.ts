// Glob patterns. Matching follows all the positions that a pattern can reach at once, so that no
// pattern backtracks, and every step is paid for.
import type { Budget } from "../../process/budget.ts";
import { type Direction, type Extent, searchTexts } from "./stars.ts";

type Node =
  | { kind: "text"; text: string }
  | { kind: "one"; set?: RegExp }
  | { kind: "star" }
  | { kind: "group"; operator: string; branches: Node[][] };

const CLASSES: Record<string, string> = {
  alnum: "\\p{L}\\p{Nd}",
  alpha: "\\p{L}",
  ascii: "\\0-\\x7f",
  blank: " \\t",
  cntrl: "\\p{Cc}",
  digit: "0-9",
  graph: "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}",
  lower: "\\p{Ll}",
  print: "\\P{Cc}",
  punct: "\\p{P}\\p{S}",
  space: "\\t-\\r \\u2000-\\u2006\\u2008-\\u200a\\u2028\\u2029\\u3000",
  upper: "\\p{Lu}",
  word: "\\p{L}\\p{Nd}_",
  xdigit: "0-9A-Fa-f",
};
const BRACKET = /\[([!^]?)((?:\]|(?!\]))(?:\[:\w+:\]|\\.|[^\]\\])*)\]/suy;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;

/** Makes text match itself alone. */
export function escapePattern(text: string): string {
  return text.replace(/[\\*?[\]()|!@+^-]/g, "\\$&");
}

function setOf(negated: string, members: string, flags: string): RegExp {
  const code = (character: string): string => `\\u{${character.codePointAt(0)!.toString(16)}}`;
  const source = members.replace(MEMBER, (_, name?: string, low = "", high = low) => {
    if (name) return Object.hasOwn(CLASSES, name) ? CLASSES[name] : "";
    return low.codePointAt(0) <= high.codePointAt(0) ? `${code(low)}-${code(high)}` : "";
  });
  return new RegExp(`[${negated && "^"}${source}]`, flags);
}

/** The branches of the group that opens at `open`, and the place after it. */
function branchesAt(source: string, open: number): [string[], number] | undefined {
  const branches: string[] = [];
  for (let at = open + 1, start = at, depth = 0; at < source.length; at++) {
    const character = source[at];
    if (character === "\\") at++;
    else if (character === "(") depth++;
    else if (depth > 0) depth -= +(character === ")");
    else if (character === "|" || character === ")") {
      branches.push(source.slice(start, at));
      start = at + 1;
      if (character === ")") return [branches, start];
    }
  }
}

function parse(source: string, options: PatternOptions): Node[] {
  const nodes: Node[] = [];
  for (let at = 0; at < source.length;) {
    const character = source[at];
    const last = nodes.at(-1);
    const opens = options.extended && source[at + 1] === "(" && "?*+@!".includes(character);
    const group = opens ? branchesAt(source, at + 1) : undefined;
    BRACKET.lastIndex = at;
    const bracket = character === "[" ? BRACKET.exec(source) : null;
    if (group) {
      const branches = group[0].map((branch) => parse(branch, options));
      nodes.push({ kind: "group", operator: character, branches });
      at = group[1];
    } else if (bracket?.[2]) {
      nodes.push({
        kind: "one",
        set: setOf(bracket[1], bracket[2], options.foldCase ? "ui" : "u"),
      });
      at += bracket[0].length;
    } else if (character === "*" || character === "?") {
      if (character === "?") nodes.push({ kind: "one" });
      else if (last?.kind !== "star") nodes.push({ kind: "star" });
      at++;
    } else {
      if (character === "\\" && at + 1 < source.length) at++;
      const text = options.foldCase ? source[at++].toLowerCase() : source[at++];
      if (last?.kind === "text") last.text += text;
      else nodes.push({ kind: "text", text });
    }
  }
  return nodes;
}

export interface PatternOptions {
  /** Whether `@(a|b)` and its relatives are groups. */
  extended?: boolean;
  foldCase?: boolean;
}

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
  readonly #budget: Budget;
  readonly #foldCase: boolean;
  /** For a pattern of only text and stars, such as `*.csv`: the texts around the stars. */
  readonly #texts?: string[];

  constructor(readonly source: string, budget: Budget, options: PatternOptions = {}) {
    budget.spend(source.length * 10);
    this.#nodes = parse(source, options);
    this.#budget = budget;
    this.#foldCase = options.foldCase ?? false;
    if (!this.#foldCase && source.isWellFormed()) this.#texts = textsAroundStars(this.#nodes);
  }

  /** The only text that matches, when there is just one. */
  get literal(): string | undefined {
    const [first = { kind: "text", text: "" }] = this.#nodes;
    const isText = first.kind === "text" && this.#nodes.length <= 1;
    return isText && !this.#foldCase ? first.text : undefined;
  }

  matches(text: string): boolean {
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
      if (at === edge) break;
      const to = node.kind === "text"
        ? at + node.text.length * direction
        : stepOver(text, at, direction);
      const start = Math.min(at, to);
      const found = node.kind === "one"
        ? node.set?.test(text.substring(at, to)) ?? true
        : this.#foldCase
        ? text.substring(at, to).toLowerCase() === node.text
        : start >= 0 && text.startsWith(node.text, start);
      if (found) reached.push(to);
    }
    return reached;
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
