// Reads a glob pattern into the nodes that are matched one after another.

export type FixedNode = { kind: "text"; text: string } | { kind: "one"; set?: RegExp };
export type FlatNode = FixedNode | { kind: "star" };
export type Node = FlatNode | { kind: "group"; operator: string; branches: Node[][] };

const BLANKS = " \\t\\u1680\\u2000-\\u2006\\u2008-\\u200a\\u205f\\u3000";
const CLASSES: Record<string, string> = {
  alnum: "\\p{Alphabetic}\\p{Nd}",
  alpha: "\\p{Alphabetic}",
  ascii: "\\0-\\x7f",
  blank: BLANKS,
  cntrl: "\\p{Cc}",
  digit: "0-9",
  graph: "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}",
  lower: "\\p{Ll}",
  print: "\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Zs}\\p{Cf}\\p{Co}",
  punct: "\\p{P}\\p{S}\\xa0\\u2007\\u202f",
  space: `\\n-\\r\\u2028\\u2029${BLANKS}`,
  upper: "\\p{Lu}",
  word: "\\p{Alphabetic}\\p{Nd}_",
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

export function parse(source: string, options: PatternOptions): Node[] {
  const nodes: Node[] = [];
  // Once a bracket has found no end, no later one will.
  let mayClose = true;
  for (let at = 0; at < source.length;) {
    const character = source[at];
    const last = nodes.at(-1);
    const opens = options.extended && source[at + 1] === "(" && "?*+@!".includes(character);
    const group = opens ? branchesAt(source, at + 1) : undefined;
    BRACKET.lastIndex = at;
    const bracket: string[] | null = character === "[" && mayClose ? BRACKET.exec(source) : null;
    if (character === "[" && !bracket) mayClose = false;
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
