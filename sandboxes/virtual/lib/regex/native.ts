// The fast path: the runtime's own RegExp, for the texts on which it is sure to end soon.
import { Ambiguity, type Cost, greedIsLongest, hasOddRepeat, isAnchored } from "./analysis.ts";
import type { CharSets } from "./char_set.ts";
import { contains, type Edge, type Node, widthOf } from "./syntax.ts";

/** The moves for each character of the text that the worst case may take. */
const MAX_MOVES = 1000;
/** Past this length a loop can exhaust the native stack, which JavaScriptCore calls "no match". */
const MAX_LOOP_TEXT = 50_000;
/** Past this, as with a long list of words, our own engine is the faster. */
const MAX_SOURCE = 15_000;
/** The worst case is rare, so only a share of it is charged. */
const MOVES_PER_STEP = 32;

function edgeSource(edge: Edge, word: string): string {
  const [before, after] = [`(?<=[${word}])`, `(?=[${word}])`];
  const [noneBefore, noneAfter] = [`(?<![${word}])`, `(?![${word}])`];
  return {
    start: "^",
    end: "$",
    lineStart: "(?<![^\\n])",
    lineEnd: "(?![^\\n])",
    lastLineEnd: "(?=\\n?$)",
    boundary: `(?:${noneBefore}${after}|${before}${noneAfter})`,
    inside: `(?:${before}${after}|${noneBefore}${noneAfter})`,
    wordStart: noneBefore + after,
    wordEnd: before + noneAfter,
    noneBefore,
    noneAfter,
  }[edge];
}

function sourceOf(node: Node, word: string): string {
  const inner = (child: Node): string => sourceOf(child, word);
  switch (node.kind) {
    case "char":
      return node.source;
    case "sequence":
      return node.items.map(inner).join("");
    case "choice":
      return `(?:${node.items.map(inner).join("|")})`;
    case "group":
      return `(${inner(node.body)})`;
    case "repeat": {
      const max = node.max === Infinity ? "" : node.max;
      const body = node.body.kind === "char" ? node.body.source : `(?:${inner(node.body)})`;
      return `${body}{${node.min},${max}}${node.lazy ? "?" : ""}`;
    }
    case "edge":
      return edgeSource(node.edge, word);
    case "look":
      return `(?${node.behind ? "<" : ""}${node.negated ? "!" : "="}${inner(node.body)})`;
    default:
      // Only `\K` comes here. It moves the start of a match, but never decides whether there is one.
      return "";
  }
}

/** A native RegExp, with what has been proved about it. */
export class Native {
  readonly regExp: RegExp;
  /** The longest text that is safe to search. */
  readonly maxLength: number;
  /** Whether the end and the groups of a match are right. Its start always is. */
  readonly isExact: boolean;
  readonly #cost: Cost;

  private constructor(regExp: RegExp, node: Node, sets: CharSets, longest: boolean) {
    const branches = (node.kind === "choice" ? node.items : [node])
      .map((branch) => ({ branch, cost: new Ambiguity(branch, sets).cost }));
    this.#cost = {
      factor: branches.reduce((sum, { cost }) => sum + cost.factor, 0),
      // The moves for each character: an anchored branch makes one attempt, not one at each.
      degree: branches.reduce(
        (most, { branch, cost }) => Math.max(most, cost.degree - Number(isAnchored(branch))),
        0,
      ),
    };
    const room = Math.max(MAX_MOVES, branches.length * 2) / this.#cost.factor;
    const ceiling = contains(node, ({ kind }) => kind === "repeat") ? MAX_LOOP_TEXT : Infinity;
    const fits = this.#cost.degree === 0 ? Infinity : room ** (1 / this.#cost.degree);
    this.regExp = regExp;
    this.maxLength = room < 1 ? -1 : Math.min(ceiling, Math.floor(fits));
    this.isExact = !hasOddRepeat(node) && !contains(node, ({ kind }) => kind === "keep") &&
      (!longest || greedIsLongest(node) || new Ambiguity(node, sets).isDeterministic);
  }

  /** Translates a pattern, unless it uses what JavaScript lacks or does differently. */
  static of(node: Node, sets: CharSets, word: string, longest: boolean): Native | undefined {
    const folds = (fold: boolean): boolean =>
      contains(node, (part) => part.kind === "char" && part.fold === fold);
    const isForeign = contains(node, ({ kind }) => kind === "backreference" || kind === "atomic");
    if (isForeign || (folds(true) && folds(false))) return undefined;
    // V8 tries an empty match even between the halves of a surrogate pair.
    const looksAround = (part: Node): boolean =>
      part.kind === "look" ||
      (part.kind === "edge" && part.edge !== "start" && part.edge !== "end");
    if (widthOf(node)[0] === 0 && contains(node, looksAround)) return undefined;
    const source = sourceOf(node, word);
    if (source.length > MAX_SOURCE) return undefined;
    return new Native(new RegExp(source, folds(true) ? "giv" : "gv"), node, sets, longest);
  }

  /** The steps to charge for getting `distance` far in a text with `length` left. */
  steps(distance: number, length: number): number {
    const { factor, degree } = this.#cost;
    const moves = degree === 0 ? factor : degree === 1 ? factor * length : MAX_MOVES;
    return (8 + distance * (0.25 + moves / MOVES_PER_STEP)) | 0;
  }
}
