// The regular expressions of awk, sed, grep and rg. None can hang: a search either runs natively
// within a proved bound, or in our own engine, which spends from the budget.
import { isAnchored, requiredText } from "./analysis.ts";
import { namesBytes, spreadPattern } from "./bytes.ts";
import { CharSets } from "./char_set.ts";
import { wordClass } from "./classes.ts";
import { following, Matcher, type Resources } from "./matcher.ts";
import { Native } from "./native.ts";
import type { Groups } from "./parser.ts";
import { PerlParser } from "./perl_parser.ts";
import { PosixParser } from "./posix_parser.ts";
import { Program } from "./program.ts";
import {
  combine,
  contains,
  type Edge,
  literalNode,
  type Node,
  type RegexOptions,
} from "./syntax.ts";

export { RegexError, type RegexOptions } from "./syntax.ts";

const STEPS_PER_MATCH = 40;
const STEPS_TO_COMPILE = 4000;
const STEPS_PER_PATTERN_CHAR = 400;

function parse(source: string, options: RegexOptions, groups: Groups): Node {
  const { syntax, ignoreCase = false } = options;
  if (syntax === "fixed") {
    return combine("sequence", Array.from(source, (char) => literalNode(char, ignoreCase)));
  }
  const Parser = syntax === "perl" || syntax === "rust" ? PerlParser : PosixParser;
  return new Parser(source, options, groups).parse();
}

function enclose(node: Node, { whole, multiline }: RegexOptions): Node {
  if (!whole) return node;
  const line: Edge[] = multiline ? ["lineStart", "lineEnd"] : ["start", "end"];
  const [before, after]: Edge[] = whole === "word" ? ["noneBefore", "noneAfter"] : line;
  return combine("sequence", [{ kind: "edge", edge: before }, node, { kind: "edge", edge: after }]);
}

/** One match. Its offsets count UTF-16 units, and never split a character. */
export class Match {
  readonly #text: string;
  readonly #texts: ArrayLike<string | undefined> | undefined;
  #slots: number[] | ((text: string, start: number) => number[]);

  constructor(
    text: string,
    readonly start: number,
    readonly end: number,
    slots: number[] | ((text: string, start: number) => number[]),
    texts?: ArrayLike<string | undefined>,
  ) {
    this.#text = text;
    this.#slots = slots;
    this.#texts = texts;
  }

  /** What a group matched, or undefined when it took no part. Group 0 is the whole match. */
  group(index: number): string | undefined {
    if (index === 0) return this.#text.slice(this.start, this.end);
    if (this.#texts) return this.#texts[index];
    const span = this.span(index);
    return span && this.#text.slice(span[0], span[1]);
  }

  /** Where a group matched. */
  span(index: number): [start: number, end: number] | undefined {
    if (index === 0) return [this.start, this.end];
    if (typeof this.#slots === "function") this.#slots = this.#slots(this.#text, this.start);
    const [start, end] = [this.#slots[2 * index], this.#slots[2 * index + 1]];
    return start >= 0 && end >= start ? [start, end] : undefined;
  }
}

/** A compiled pattern. The POSIX dialects find the leftmost-longest match. */
export class Regex {
  /** The number of capture groups. */
  readonly groups: number;
  /** The numbers of the named groups. */
  readonly names: ReadonlyMap<string, number>;
  /** Text that is present wherever there is a match. It may be empty. */
  readonly required: string;
  /** Whether the pattern matches `required` and nothing else. */
  readonly isLiteral: boolean;
  /** Whether a text must go through `spread` first. Only a pattern of sed can ask for that. */
  readonly needsSpread: boolean;
  readonly #node: Node;
  readonly #resources: Resources;
  readonly #sets = new CharSets();
  readonly #word: string;
  readonly #longest: boolean;
  readonly #anchored: boolean;
  readonly #native: Native | undefined;
  #matcher: Matcher | undefined;

  /**
   * With several sources, it matches where any of them does.
   * @throws {RegexError} When a source is not valid.
   */
  constructor(source: string | readonly string[], options: RegexOptions, resources: Resources) {
    const sources = typeof source === "string" ? [source] : source;
    const groups: Groups = { count: 0, names: new Map() };
    const branches = sources.map((one) => {
      resources.budget.spend(STEPS_TO_COMPILE + one.length * STEPS_PER_PATTERN_CHAR);
      return parse(one, options, groups);
    });
    if (branches.length === 0) branches.push({ kind: "char", source: "[]", fold: false });
    const node = enclose(combine("choice", branches), options);
    this.needsSpread = options.sed === true && namesBytes(node);
    this.#node = this.needsSpread ? spreadPattern(node) : node;
    this.#resources = resources;
    this.#word = wordClass(options.syntax);
    this.#longest = options.syntax !== "perl" && options.syntax !== "rust";
    this.#anchored = isAnchored(this.#node);
    this.groups = groups.count;
    this.names = groups.names;
    const { text, isAll } = requiredText(this.#node);
    this.required = text;
    this.isLiteral = isAll && !contains(this.#node, ({ kind }) => kind === "group");
    this.#native = this.isLiteral
      ? undefined
      : Native.of(this.#node, this.#sets, this.#word, this.#longest);
  }

  /** Whether there is a match anywhere in `text`. */
  test(text: string): boolean {
    const native = this.#native;
    if (native !== undefined && text.length <= native.maxLength) {
      this.#resources.budget.spend(native.steps(text.length, text.length));
      native.regExp.lastIndex = 0;
      return native.regExp.test(text);
    }
    if (this.#findRequired(text, 0) < 0) return false;
    return this.isLiteral || this.#search(text, 0, text.length, false) !== null;
  }

  /** The same, but a long search gives undefined when it is time to pause. Then ask it again. */
  tryTest(text: string): boolean | undefined {
    if (this.isLiteral || text.length <= (this.#native?.maxLength ?? -1)) return this.test(text);
    if (!this.#matcher?.isPaused && this.#findRequired(text, 0) < 0) return false;
    return this.#ownMatcher().test(text, this.#anchored ? 0 : text.length);
  }

  /** The first match that starts at or after `from`. */
  exec(text: string, from = 0): Match | null {
    if (from > text.length) return null;
    const native = this.#native;
    const left = text.length - from;
    if (native !== undefined && left <= native.maxLength) {
      native.regExp.lastIndex = from;
      const found = native.regExp.exec(text);
      const end = found === null ? text.length : native.regExp.lastIndex;
      this.#resources.budget.spend(native.steps(end - from, left));
      if (found === null) return null;
      if (native.isExact) return new Match(text, found.index, end, this.#slotsAt, found);
      from = found.index;
    } else {
      const at = this.#findRequired(text, from);
      if (at < 0) return null;
      if (this.isLiteral) return new Match(text, at, at + this.required.length, this.#slotsAt);
    }
    const slots = this.#search(text, from, text.length, this.#longest);
    return slots && new Match(text, slots[0], slots[1], slots.slice(0, 2 * this.groups + 2));
  }

  /** The match after `last`. An empty match that touches `last` does not count. */
  next(text: string, last: Match): Match | null {
    this.#resources.budget.spend(STEPS_PER_MATCH);
    if (this.#anchored) return null;
    const match = last.start < last.end ? this.exec(text, last.end) : undefined;
    if (match === null || (match !== undefined && match.end > last.end)) return match;
    return this.exec(text, following(text, last.end));
  }

  /** Every match, as a global substitution finds them. */
  *all(text: string): Generator<Match> {
    for (let match = this.exec(text); match; match = this.next(text, match)) yield match;
  }

  /** Replaces the `nth` match, counted from 1, or with 0 every match. */
  replace(text: string, replacement: (match: Match) => string, nth = 0): string {
    let result = "";
    let copied = 0;
    let count = 0;
    for (let match = this.exec(text); match; match = this.next(text, match)) {
      if (++count < nth) continue;
      result += text.slice(copied, match.start) + replacement(match);
      copied = match.end;
      if (nth > 0) break;
    }
    return count === 0 ? text : result + text.slice(copied);
  }

  #findRequired(text: string, from: number): number {
    const at = text.indexOf(this.required, from);
    this.#resources.budget.spend(4 + (((at < 0 ? text.length : at) - from) >> 3));
    return at;
  }

  readonly #slotsAt = (text: string, start: number): number[] =>
    this.#search(text, start, start, this.#longest)!.slice(0, 2 * this.groups + 2);

  #search(text: string, from: number, lastStart: number, longest: boolean): number[] | null {
    return this.#ownMatcher().search(text, from, this.#anchored ? 0 : lastStart, longest);
  }

  #ownMatcher(): Matcher {
    return this.#matcher ??= new Matcher(
      new Program(this.#node, this.groups, this.#sets),
      this.#sets.of({ source: `[${this.#word}]`, fold: false }),
      this.#resources,
    );
  }
}
