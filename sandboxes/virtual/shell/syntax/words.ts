// Words: quotes, escapes and the substitutions inside them.
import { readList } from "./commands.ts";
import { decodeEscapes } from "../../lib/escapes.ts";
import { readBracedParameter } from "./parameters.ts";
import type { Scanner } from "./scanner.ts";
import { type Command, isList, type Part, type Word } from "./tree.ts";

/** How quotes and backslashes are read. `operand` is the word of `"${name:-word}"`. */
export type Context = "bare" | "double" | "operand" | "document";

const ESCAPABLE = { double: '$`"\\', operand: '$`"\\}', document: "$`\\" };
const ORDINARY = /[^\\'"`$<>()[\]{}|&;:?/ \t\n]+|./sy;
const SEPARATORS = " \t\n|&;()<>";

function addText(word: Word, text: string, quoted: boolean): void {
  const last = word.at(-1);
  if (last?.kind === "text" && last.quoted === quoted) last.text += text;
  else word.push({ kind: "text", text, quoted });
}

/** Ends at the first of `ends` that lies outside any pair of `open` and `close`. */
export function outside(open: string, close: string, ends = close): (next: string) => boolean {
  let depth = 0;
  return (next) => {
    if (depth === 0 && ends.includes(next)) return true;
    depth += +(next === open) - +(next === close);
    return false;
  };
}

/** Reads parts up to an unquoted character that `isEnd` accepts. */
export function readParts(
  scanner: Scanner,
  context: Context,
  isEnd: (next: string, word: Word) => boolean,
): Word {
  const word: Word = [];
  const quoted = context !== "bare";
  for (let next = scanner.next; next !== ""; next = scanner.next) {
    if (!quoted && (scanner.take("<(") || scanner.take(">("))) {
      const direction = next as "<" | ">";
      word.push({ kind: "process", quoted: true, direction, body: readSubstitution(scanner) });
    } else if (isEnd(next, word)) {
      break;
    } else if (scanner.take("\\")) {
      if (scanner.take("\n")) continue;
      const escapes = context === "bare" || ESCAPABLE[context].includes(scanner.next);
      addText(word, (escapes && scanner.match(/./suy)?.[0]) || "\\", true);
    } else if (!quoted && scanner.take("'")) {
      addText(word, scanner.match(/[^']*/y)![0], true);
      scanner.close("'");
    } else if ((!quoted || context === "operand") && scanner.take("$'")) {
      const start = scanner.at;
      while (scanner.match(/[^'\\]+|\\./sy));
      const text = decodeEscapes(scanner.source.slice(start, scanner.at), "quote");
      addText(word, text.split("\0")[0], true);
      scanner.close("'");
    } else if (context !== "document" && (scanner.take('"') || (!quoted && scanner.take('$"')))) {
      const inside = readParts(scanner, "double", (next) => next === '"');
      scanner.close('"');
      // An empty list takes only its own pair of quotes with it.
      const adjoinsList = word.at(-1)?.quoted && word.some(isList) !== inside.some(isList);
      if (inside.length === 0 || adjoinsList) addText(word, "", true);
      for (const part of inside) word.push(part);
    } else {
      const part = next === "$" || next === "`" ? readExpansion(scanner, quoted) : undefined;
      if (part) word.push(part);
      else addText(word, scanner.match(ORDINARY)![0], quoted);
    }
  }
  return word;
}

/** Reads a word of a command. It is empty when an operator comes first. */
export function readWord(scanner: Scanner): Word {
  let groups = 0;
  scanner.skipBlanks();
  return readParts(scanner, "bare", (next, word) => {
    const last = word.at(-1);
    const opensGroup = next === "(" && last?.kind === "text" && !last.quoted &&
      "?*+@!".includes(last.text.at(-1)!);
    if (groups === 0 && !opensGroup) return SEPARATORS.includes(next);
    groups += +(next === "(") - +(next === ")");
    return false;
  });
}

/** Reads a word that must be there. */
export function expectWord(scanner: Scanner): Word {
  const word = readWord(scanner);
  return word.length > 0 ? word : scanner.unexpected();
}

/** Reads an arithmetic expression up to one of `ends`. */
export function readExpression(scanner: Scanner, ends: string): Word {
  return readParts(scanner, "double", outside("(", ")", ends));
}

/** Reads `((expression))`. It moves nothing when the text turns out to be nested subshells. */
export function readDoubleParentheses(scanner: Scanner): Word | undefined {
  const start = scanner.at;
  const documents = [...scanner.documents];
  if (!scanner.take("((")) return undefined;
  const expression = readExpression(scanner, ")");
  if (scanner.take("))")) return expression;
  scanner.at = start;
  scanner.documents = documents;
}

/** Reads `[subscript]`. It moves nothing when the bracket never closes. */
export function readSubscript(scanner: Scanner): Word | undefined {
  const start = scanner.at;
  if (!scanner.take("[")) return undefined;
  const subscript = readParts(scanner, "bare", outside("[", "]", "]\n"));
  if (scanner.take("]")) return subscript;
  scanner.at = start;
}

/** Reads the commands of a substitution, and its closing parenthesis. */
function readSubstitution(scanner: Scanner): Command {
  const outer = scanner.documents.splice(0);
  scanner.substitutions++;
  const body = readList(scanner);
  scanner.substitutions--;
  if (scanner.next !== "" && scanner.next !== ")") scanner.unexpected();
  scanner.close(")");
  scanner.documents.unshift(...outer);
  return body;
}

function readBackquoted(scanner: Scanner, quoted: boolean): Command {
  const start = scanner.at;
  while (scanner.match(/[^`\\]+|\\./sy));
  const escapes = quoted ? /\\([$`\\"])/g : /\\([$`\\])/g;
  const inner = scanner.inner(scanner.source.slice(start, scanner.at).replace(escapes, "$1"));
  scanner.close("`");
  const body = readList(inner);
  return inner.next === "" ? body : inner.unexpected();
}

/** Reads what starts with `$` or a backquote, unless it is a lone `$`. */
function readExpansion(scanner: Scanner, quoted: boolean): Part | undefined {
  const name = scanner.match(/\$([A-Za-z_]\w*|[\d@*#?$!-])/y)?.[1];
  const all = name === "@" || name === "*" ? name : undefined;
  if (name) return { kind: "parameter", quoted, name, all, unbraced: /^[A-Za-z_]/.test(name) };
  return scanner.nested((): Part | undefined => {
    if (scanner.take("`")) {
      return { kind: "command", quoted, body: readBackquoted(scanner, quoted) };
    }
    if (scanner.take("${")) return readBracedParameter(scanner, quoted);
    if (scanner.take("$[")) {
      const expression = readParts(scanner, "double", outside("[", "]"));
      scanner.close("]");
      return { kind: "arithmetic", quoted, expression };
    }
    if (!scanner.match(/\$(?=\()/y)) return undefined;
    const expression = readDoubleParentheses(scanner);
    if (expression) return { kind: "arithmetic", quoted, expression };
    scanner.take("(");
    return { kind: "command", quoted, body: readSubstitution(scanner) };
  });
}
