import {
  command,
  CommandError,
  countsBytes,
  type Process,
  type Program,
} from "../../command/mod.ts";
import { Regex, RegexError } from "../../lib/regex/regex.ts";
import { asBytes } from "../../process/text.ts";

/** The binary operators, from the loosest binding to the tightest. */
const LEVELS = ["|", "&", "< <= = == != >= >", "+ -", "* / %", ":"].map((row) => row.split(" "));
const MAX_NESTING = 200;
const MAX_DIGITS = 10_000;

/** A value that is worked out only if it is needed, since `|` and `&` may skip an error. */
type Lazy = () => string;

const isInteger = (text: string): boolean => /^-?\d+$/.test(text);
const isNull = (text: string): boolean => /^(-?0+)?$/.test(text);

function integer(text: string): bigint {
  if (!isInteger(text)) throw new CommandError("non-integer argument", 2);
  if (text.length > MAX_DIGITS) throw new CommandError("the number is too large; use python3", 2);
  return BigInt(text);
}

function calculate(op: string, a: bigint, b: bigint): bigint {
  if (op === "+" || op === "-") return op === "+" ? a + b : a - b;
  if (op === "*") return a * b;
  if (b === 0n) throw new CommandError("division by zero", 2);
  return op === "/" ? a / b : a % b;
}

function compare(op: string, left: string, right: string): boolean {
  const [a, b] = isInteger(left) && isInteger(right)
    ? [integer(left), integer(right)]
    : [left, right];
  return op === "!=" ? a !== b : op.includes(a < b ? "<" : a > b ? ">" : "=");
}

function substring(text: string, from: string, count: string): string {
  const [start, length] = [from, count].map((word) => isInteger(word) ? Number(word) : 0);
  return start > 0 && length > 0 ? [...text].slice(start - 1, start - 1 + length).join("") : "";
}

class Parser {
  #at = 0;

  constructor(readonly process: Process, readonly words: readonly string[]) {}

  parse(): Lazy {
    const value = this.#binary(0, 0);
    const extra = this.words[this.#at];
    if (extra !== undefined) {
      throw new CommandError(`syntax error: unexpected argument '${extra}'`, 2);
    }
    return value;
  }

  #next(): string {
    if (this.#at < this.words.length) return this.words[this.#at++];
    throw new CommandError(
      `syntax error: missing argument after '${this.words.at(-1) ?? "expr"}'`,
      2,
    );
  }

  #binary(level: number, depth: number): Lazy {
    if (level === LEVELS.length) return this.#operand(depth + 1);
    const first = this.#binary(level + 1, depth);
    const rest: [string, Lazy][] = [];
    while (LEVELS[level].includes(this.words[this.#at])) {
      rest.push([this.#next(), this.#binary(level + 1, depth)]);
    }
    return () => rest.reduce((left, [op, right]) => this.#apply(op, left, right), first());
  }

  #apply(op: string, left: string, right: Lazy): string {
    if (op === ":") return this.#match(left, right());
    if (op === "|") return isNull(left) ? right().replace(/^-?0*$/, "0") : left;
    if (op === "&") return isNull(left) || isNull(right()) ? "0" : left;
    if (/[<=>]/.test(op)) return compare(op, left, right()) ? "1" : "0";
    return String(calculate(op, integer(left), integer(right())));
  }

  #operand(depth: number): Lazy {
    if (depth > MAX_NESTING) throw new CommandError("the expression is nested too deeply", 2);
    const word = this.#next();
    const calling = (count: number, apply: (...values: string[]) => string | number): Lazy => {
      const operands = Array.from({ length: count }, () => this.#operand(depth + 1));
      return () => String(apply(...operands.map((operand) => operand())));
    };
    switch (word) {
      case "length":
        return calling(1, (text) => [...text].length);
      case "match":
        return calling(2, (text, pattern) => this.#match(text, pattern));
      case "index":
        return calling(2, (text, chars) => {
          const wanted = new Set(chars);
          return [...text].findIndex((char) => wanted.has(char)) + 1;
        });
      case "substr":
        return calling(3, substring);
      case "(": {
        const inner = this.#binary(0, depth);
        if (this.#next() !== ")") throw new CommandError("syntax error: expecting ')'", 2);
        return inner;
      }
      case ")":
        throw new CommandError("syntax error: unexpected ')'", 2);
      default: {
        const text = word === "+" ? this.#next() : word;
        return () => text;
      }
    }
  }

  #match(text: string, pattern: string): string {
    const regex = new Regex(
      pattern,
      { syntax: "basic", bytes: countsBytes(this.process) },
      this.process,
    );
    const found = regex.exec(text);
    const match = found?.start === 0 ? found : undefined;
    return regex.groups > 0 ? match?.group(1) ?? "" : String([...match?.group(0) ?? ""].length);
  }
}

export const expr: Program = command({
  summary: "Print the value of an expression.",
  usage: "EXPRESSION",
  notes: "Operators: | & < <= = != >= > + - * / % : match substr index length ( )",
}, (ctx) => {
  const { process, operands } = ctx;
  const args = countsBytes(process) ? operands.map(asBytes) : operands;
  try {
    const value = new Parser(process, args[0] === "--" ? args.slice(1) : args).parse()();
    ctx.printLine(`${value}`);
    ctx.status = +isNull(value);
  } catch (error) {
    throw error instanceof RegexError ? new CommandError(error.message, 2) : error;
  }
});
