import type { Scanner } from "./scanner.ts";
import { type Parameter, type Part, plainText } from "./tree.ts";
import { outside, readExpression, readParts, readSubscript } from "./words.ts";

// In `${#}` and `${#:-0}` the sign is the name.
const HEAD = /([#!](?=\w|[@*#?$!-]\}|[@*]))?([A-Za-z_]\w*|\d+|[@*#?$!-])/y;
const OPERATOR = /:?[-=?+]|##?|%%?|\/[/#%]?|\^\^?|,,?|~~?|@[A-Za-z]|:(?!\})/y;

const atBrace = (next: string): boolean => next === "}";

function readOperands(scanner: Scanner, parameter: Parameter, operator: string): void {
  if (operator === ":") {
    parameter.operand = readParts(scanner, "double", outside("?", ":", ":}"));
    if (scanner.take(":")) parameter.second = readExpression(scanner, "}");
  } else if (operator[0] === "/") {
    const start = scanner.at;
    // After `//`, a slash is still part of the pattern.
    const isEnd = (next: string): boolean =>
      next === "}" || (next === "/" && (operator !== "//" || scanner.at > start));
    parameter.operand = readParts(scanner, "bare", isEnd);
    if (scanner.take("/")) parameter.second = readParts(scanner, "bare", atBrace);
  } else if (operator[0] !== "@") {
    const keepsQuotes = parameter.quoted && /[-=?+]/.test(operator);
    parameter.operand = readParts(scanner, keepsQuotes ? "operand" : "bare", atBrace);
  }
}

function readParameter(scanner: Scanner, quoted: boolean): Parameter | undefined {
  const head = scanner.match(HEAD);
  if (!head) return undefined;
  const name = head[2];
  const prefix = head[1] as Parameter["prefix"];
  const subscript = /^[A-Za-z_]/.test(name) ? readSubscript(scanner) : undefined;
  const names = prefix === "!" && !subscript ? scanner.match(/[@*](?=\})/y)?.[0] : undefined;
  const all = [name, plainText(subscript), names].find((text) => text === "@" || text === "*");
  const operator = names ? "names" : prefix === "#" ? undefined : scanner.match(OPERATOR)?.[0];
  const parameter: Parameter = { kind: "parameter", quoted, name, prefix, all, operator };
  if (!all) parameter.subscript = subscript;
  if (operator && !names) readOperands(scanner, parameter, operator);
  return subscript?.length === 0 ? undefined : parameter;
}

/** Reads what follows `${`. As in bash, a malformed one fails only when it is expanded. */
export function readBracedParameter(scanner: Scanner, quoted: boolean): Part {
  const start = scanner.at - 2;
  const parameter = readParameter(scanner, quoted);
  if (parameter && scanner.take("}")) return parameter;
  readParts(scanner, "bare", atBrace);
  scanner.close("}");
  return { kind: "invalid", quoted, source: scanner.source.slice(start, scanner.at) };
}
