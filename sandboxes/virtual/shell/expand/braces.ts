import { ENTRY_BYTES } from "../state/arrays.ts";
import type { Shell } from "../state/shell.ts";
import { checkSize } from "../state/variables.ts";
import type { Part, Word } from "../syntax/tree.ts";

/** A string is unquoted text, in which each brace and comma stands alone. */
type Token = string | Part;

const RANGE = /^(?:([-+]?\d+)\.\.([-+]?\d+)|([A-Za-z])\.\.([A-Za-z]))(?:\.\.[-+]?(\d+))?$/;

/** Pays for `count` more words before they are made. */
function reserve(shell: Shell, count: number, length = 1): void {
  checkSize(count * (ENTRY_BYTES + length * 8), shell.system.limits);
  shell.budget.spend(count * length * 20);
}

function rangeOf(shell: Shell, inside: Token[]): Token[][] | undefined {
  const match = inside.length === 1 && typeof inside[0] === "string" && RANGE.exec(inside[0]);
  if (!match) return undefined;
  const [, first, last, firstLetter, lastLetter, stride] = match;
  const from = BigInt(first ?? firstLetter.charCodeAt(0));
  const to = BigInt(last ?? lastLetter.charCodeAt(0));
  const step = (BigInt(stride ?? 1) || 1n) * (to < from ? -1n : 1n);
  const count = Number((to - from) / step) + 1;
  const padded = [first, last].some((end) => /^-?0\d/.test(end));
  const width = padded ? Math.max(first.length, last.length) : 0;
  reserve(shell, count);
  return Array.from({ length: count }, (_, i) => {
    const n = from + BigInt(i) * step;
    if (firstLetter) return [{ kind: "text", text: String.fromCharCode(Number(n)), quoted: true }];
    return [n < 0n ? `-${String(-n).padStart(width - 1, "0")}` : String(n).padStart(width, "0")];
  });
}

/** The alternatives of the braces that open at `open`, and where they close. */
function alternativesAt(
  shell: Shell,
  tokens: Token[],
  open: number,
  held: number,
): [Token[][], number] | void {
  const alternatives: Token[][] = [];
  shell.budget.spend(tokens.length - open);
  for (let at = open + 1, start = at, depth = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (token === "{") depth++;
    else if (depth > 0) depth -= +(token === "}");
    else if (token === "," || token === "}") {
      alternatives.push(tokens.slice(start, at));
      start = at + 1;
      if (token === ",") continue;
      if (alternatives.length === 1) {
        const range = rangeOf(shell, alternatives[0]);
        return range && [range, at];
      }
      const all: Token[][] = [];
      for (const alternative of alternatives) {
        for (const word of expandTokens(shell, alternative, held)) all.push(word);
        checkSize(all.length * ENTRY_BYTES, shell.system.limits);
      }
      return [all, at];
    }
  }
}

/** `outer` counts the tokens that the calls around this one hold, as each has its own copy. */
function expandTokens(shell: Shell, tokens: Token[], outer = 0): Token[][] {
  const held = outer + tokens.length;
  checkSize(held * 8, shell.system.limits);
  for (let open = tokens.indexOf("{"); open >= 0; open = tokens.indexOf("{", open + 1)) {
    const found = alternativesAt(shell, tokens, open, held);
    if (!found) continue;
    const [middles, close] = found;
    const start = tokens.slice(0, open);
    const ends = expandTokens(shell, tokens.slice(close + 1), held);
    if (start.length === 0 && close === tokens.length - 1) return middles;
    reserve(shell, middles.length * ends.length, start.length + 1 + ends[0].length);
    return middles.flatMap((middle) => ends.map((end) => [...start, ...middle, ...end]));
  }
  return [tokens];
}

function append(word: Word, token: Token): void {
  const last = word.at(-1);
  if (typeof token !== "string") {
    word.push(token);
  } else if (last?.kind === "text" && !last.quoted) {
    last.text += token;
  } else if (last?.kind === "parameter" && last.unbraced && !last.quoted && /^\w/.test(token)) {
    const [, more, rest] = /^(\w+)(.*)$/s.exec(token)!;
    word[word.length - 1] = { ...last, name: last.name + more };
    if (rest) append(word, rest);
  } else {
    word.push({ kind: "text", text: token, quoted: false });
  }
}

/** The words that `{a,b}` and `{1..9}` make of one word. */
export function* expandBraces(shell: Shell, word: Word): Generator<Word> {
  const tokens = word.flatMap((part): Token[] =>
    part.kind === "text" && !part.quoted ? part.text.split(/([{},])/).filter(Boolean) : [part]
  );
  for (const expanded of expandTokens(shell, tokens)) {
    const parts: Word = [];
    for (const token of expanded) append(parts, token);
    yield parts;
  }
}
