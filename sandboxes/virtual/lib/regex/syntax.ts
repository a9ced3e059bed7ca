// The tree that every dialect is parsed into.

/** A pattern that is not valid in its dialect. */
export class RegexError extends Error {
  override readonly name = "RegexError";
}

/** How to read a pattern. */
export interface RegexOptions {
  /** `perl` is that of `grep -P`, and `rust` that of `rg`, where `\w` and `\d` know Unicode. */
  syntax: "basic" | "extended" | "awk" | "perl" | "rust" | "fixed";
  /** Read `\n`, `\t`, `\xHH` and the like as sed does, inside brackets too. */
  sed?: boolean;
  /** The text is as `asBytes` gives it, so escapes such as `\xc3\xa9` stay separate bytes. */
  bytes?: boolean;
  ignoreCase?: boolean;
  /** `^` and `$` match at each newline, and `.` does not match one. */
  multiline?: boolean;
  /** What a match must cover, as with grep's `-w` and `-x`. */
  whole?: "word" | "line";
}

/** Matches one character. `source` does so in a RegExp with the `v` flag. */
export interface CharNode {
  kind: "char";
  source: string;
  fold: boolean;
  /** Set when the character is written out, rather than a class. */
  literal?: string;
}

/** A place between characters. */
export type Edge = "start" | "end" | "lineStart" | "lineEnd" | "lastLineEnd" | WordEdge;

/** A place that depends on which of its neighbours are word characters. */
export type WordEdge = "boundary" | "inside" | "wordStart" | "wordEnd" | "noneBefore" | "noneAfter";

/** `body`, from `min` to `max` times. */
export interface RepeatNode {
  kind: "repeat";
  body: Node;
  min: number;
  max: number;
  lazy: boolean;
}

/** A part of a pattern. */
export type Node =
  | CharNode
  | RepeatNode
  | { kind: "sequence"; items: Node[] }
  | { kind: "choice"; items: Node[] }
  | { kind: "group"; body: Node; index: number }
  | { kind: "edge"; edge: Edge }
  | { kind: "look"; body: Node; behind: boolean; negated: boolean }
  | { kind: "atomic"; body: Node }
  | { kind: "backreference"; index: number; fold: boolean }
  | { kind: "keep" };

/** Writes one character so that it stands for itself anywhere in a RegExp. */
export function escapeChar(char: string): string {
  return /^[a-z0-9]$/i.test(char) ? char : `\\u{${char.codePointAt(0)!.toString(16)}}`;
}

/** The node for a character that is written out. */
export function literalNode(literal: string, fold: boolean): CharNode {
  return { kind: "char", source: escapeChar(literal), fold, literal };
}

/** A sequence or a choice, or its only item. */
export function combine(kind: "sequence" | "choice", items: Node[]): Node {
  return items.length === 1 ? items[0] : { kind, items };
}

/** The nodes directly below one. */
export function childrenOf(node: Node): Node[] {
  return "items" in node ? node.items : "body" in node ? [node.body] : [];
}

/** Whether `test` holds for a node or for any below it. */
export function contains(node: Node, test: (node: Node) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** The fewest and the most characters that a node matches. */
export function widthOf(node: Node): [min: number, max: number] {
  switch (node.kind) {
    case "char":
      return [1, 1];
    case "sequence":
      return node.items.map(widthOf).reduce((a, b) => [a[0] + b[0], a[1] + b[1]], [0, 0]);
    case "choice":
      return node.items.map(widthOf)
        .reduce((a, b) => [Math.min(a[0], b[0]), Math.max(a[1], b[1])], [Infinity, 0]);
    case "repeat": {
      const [min, max] = widthOf(node.body);
      return [node.min && min * node.min, max && node.max && max * node.max];
    }
    case "group":
    case "atomic":
      return widthOf(node.body);
    case "backreference":
      return [0, Infinity];
    default:
      return [0, 0];
  }
}

/** The items of a sequence, with groups and inner sequences opened. */
export function flatten(node: Node): Node[] {
  if (node.kind === "group") return flatten(node.body);
  return node.kind === "sequence" ? node.items.flatMap(flatten) : [node];
}
