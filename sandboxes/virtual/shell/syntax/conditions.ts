// The inside of `[[ ... ]]`.
import type { Scanner } from "./scanner.ts";
import { skipNewlines } from "./simple.ts";
import type { Condition, Word } from "./tree.ts";
import { expectWord, outside, readParts } from "./words.ts";

export const UNARY_TEST = /^-[abcdefghknoprstuvwxzGLNORS]$/;
export const BINARY_TEST = /^(?:==?|!=|<|>|-(?:eq|ne|lt|le|gt|ge|nt|ot|ef))$/;

function readOperand(scanner: Scanner): Word {
  return scanner.peekWord() === "]]" ? scanner.unexpected() : expectWord(scanner);
}

function readPrimary(scanner: Scanner): Condition {
  skipNewlines(scanner);
  if (scanner.takeWord("!")) {
    return { kind: "not", operand: scanner.nested(() => readPrimary(scanner)) };
  }
  if (scanner.take("(")) {
    const inner = scanner.nested(() => readCondition(scanner));
    return scanner.take(")") ? inner : scanner.unexpected();
  }
  const first = scanner.peekWord();
  if (UNARY_TEST.test(first) && scanner.take(first)) {
    return { kind: "unary", operator: first, operand: readOperand(scanner) };
  }
  const left = readOperand(scanner);
  const operator = scanner.peekWord() || scanner.next;
  if (operator !== "=~" && !BINARY_TEST.test(operator)) {
    return { kind: "unary", operator: "-n", operand: left };
  }
  scanner.take(operator);
  scanner.skipBlanks();
  const right = operator === "=~"
    ? readParts(scanner, "bare", outside("(", ")", " \t\n&;<>)"))
    : readOperand(scanner);
  return { kind: "binary", operator, left, right };
}

/** Reads tests joined by `||`, or by `&&`, which binds more tightly. */
export function readCondition(scanner: Scanner, kind: "||" | "&&" = "||"): Condition {
  const left = kind === "||" ? readCondition(scanner, "&&") : readPrimary(scanner);
  skipNewlines(scanner);
  if (!scanner.take(kind)) return left;
  return { kind, left, right: scanner.nested(() => readCondition(scanner, kind)) };
}
