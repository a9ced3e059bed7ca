// bash's arithmetic: signed 64-bit integers, evaluated while the text is read.
import { ShellError } from "../errors.ts";
import type { Shell } from "../state/shell.ts";
import { assign, keyOf, type Reference, textOf, unbound, valueOf } from "../state/values.ts";

const TOKEN = /\s*(\d[\w#@]*|[A-Za-z_]\w*|<<=?|>>=?|\*\*|\+\+|--|&&|\|\||[-+*/%&|^<>=!]=|\S|$)/y;
const SMALL_DECIMAL = /^-?(?:0|[1-9]\d{0,17})$/;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_";
const MAX_NESTING = 200;

const PRECEDENCE = new Map(
  ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %", "**"]
    .flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank + 1])),
);
const ASSIGNMENTS = new Set("= += -= *= /= %= <<= >>= &= |= ^=".split(" "));

const wrap = (value: bigint): bigint => BigInt.asIntN(64, value);
const truth = (value: boolean): bigint => value ? 1n : 0n;
const startsName = (token: string): boolean => /^[A-Za-z_]/.test(token);

function power(base: bigint, exponent: bigint): bigint {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n, base = wrap(base * base)) {
    if (exponent & 1n) result = wrap(result * base);
  }
  return result;
}

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "**": power,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<": (a, b) => truth(a < b),
  "<=": (a, b) => truth(a <= b),
  ">": (a, b) => truth(a > b),
  ">=": (a, b) => truth(a >= b),
  "==": (a, b) => truth(a === b),
  "!=": (a, b) => truth(a !== b),
  "&&": (a, b) => truth(a !== 0n && b !== 0n),
  "||": (a, b) => truth(a !== 0n || b !== 0n),
};

class Evaluation {
  #token = "";
  #start = 0;
  #end = 0;
  /** Above zero in a branch that is read but not taken. */
  #skipping = 0;

  constructor(readonly shell: Shell, readonly text: string) {}

  run(): bigint {
    this.#next();
    const value = this.#token === "" ? 0n : this.#sequence();
    if (this.#token === ".") this.#fail("only integers are possible; use awk or bc for decimals");
    if (this.#token !== "") this.#fail("syntax error in expression");
    return value;
  }

  #next(): string {
    const taken = this.#token;
    TOKEN.lastIndex = this.#start = this.#end;
    this.#token = TOKEN.exec(this.text)![1];
    this.#end = TOKEN.lastIndex;
    return taken;
  }

  #fail(reason: string): never {
    const rest = this.text.slice(this.#start).trim().slice(0, 80);
    const token = rest && ` (error token is "${rest}")`;
    throw new ShellError(`${this.text.trim().slice(0, 200)}: ${reason}${token}`);
  }

  #expect(token: string): void {
    if (this.#token !== token) this.#fail(`\`${token}' expected`);
    this.#next();
  }

  #unless(skip: boolean, read: () => bigint): bigint {
    this.#skipping += +skip;
    const value = read();
    this.#skipping -= +skip;
    return value;
  }

  #sequence(): bigint {
    let value = this.#choice();
    while (this.#token === ",") {
      this.#next();
      value = this.#choice();
    }
    return value;
  }

  #choice(): bigint {
    const test = this.#binary(1);
    if (this.#token !== "?") return test;
    this.#next();
    const yes = this.#unless(test === 0n, () => this.#sequence());
    this.#expect(":");
    const no = this.#unless(test !== 0n, () => this.#choice());
    return test === 0n ? no : yes;
  }

  #binary(lowest: number): bigint {
    let left = this.#unary();
    while (true) {
      // After an operand, as in `5--3`, the first sign is the operator.
      if (this.#token === "++" || this.#token === "--") this.#splitSigns();
      const rank = PRECEDENCE.get(this.#token) ?? 0;
      if (rank < lowest) return left;
      const operator = this.#next();
      const decided = operator === "&&" ? left === 0n : operator === "||" && left !== 0n;
      const right = this.#unless(decided, () => this.#binary(operator === "**" ? rank : rank + 1));
      left = this.#apply(operator, left, right);
    }
  }

  #splitSigns(): void {
    this.#token = this.#token[0];
    this.#end--;
  }

  #apply(operator: string, left: bigint, right: bigint): bigint {
    if (this.#skipping) return 0n;
    if (right === 0n && (operator === "/" || operator === "%")) this.#fail("division by 0");
    if (right < 0n && operator === "**") this.#fail("exponent less than 0");
    return wrap(OPERATIONS[operator](left, right));
  }

  #unary(): bigint {
    try {
      if (++this.shell.arithmeticDepth > MAX_NESTING) {
        this.#fail("expression recursion level exceeded");
      }
      return this.#operand();
    } finally {
      this.shell.arithmeticDepth--;
    }
  }

  #operand(): bigint {
    if (startsName(this.#token)) return this.#variable();
    if (this.#token[0] >= "0" && this.#token[0] <= "9") return this.#number();
    if (this.#token === "++" || this.#token === "--") {
      if (startsName(this.text.slice(this.#end).trimStart())) {
        const step = this.#next() === "++" ? 1n : -1n;
        const reference = this.#reference();
        return this.#store(reference, wrap(this.#load(reference) + step));
      }
      this.#splitSigns();
    }
    if (!/^[-+!~(]$/.test(this.#token)) this.#fail("syntax error: operand expected");
    const operator = this.#next();
    const value = operator === "(" ? this.#sequence() : this.#unary();
    if (operator === "(") this.#expect(")");
    if (operator === "!") return truth(value === 0n);
    return operator === "-" ? wrap(-value) : operator === "~" ? ~value : value;
  }

  #variable(): bigint {
    const reference = this.#reference();
    if (ASSIGNMENTS.has(this.#token)) {
      const operator = this.#next().slice(0, -1);
      const old = operator ? this.#load(reference) : 0n;
      const value = this.#choice();
      return this.#store(reference, operator ? this.#apply(operator, old, value) : value);
    }
    const value = this.#load(reference);
    if (this.#token === "++" || this.#token === "--") {
      this.#store(reference, wrap(value + (this.#next() === "++" ? 1n : -1n)));
    }
    return value;
  }

  #number(): bigint {
    const token = this.#token;
    if (SMALL_DECIMAL.test(token)) return BigInt(this.#next());
    const [, radix, prefix, digits] = /^(?:(\d+)#|(0[xX]?))?(.*)$/.exec(token)!;
    const base = radix ? Number(radix) : !prefix ? 10 : prefix === "0" ? 8 : 16;
    if (base < 2 || base > 64 || (radix && !digits)) this.#fail("invalid integer constant");
    let value = 0n;
    for (const character of base <= 36 ? digits.toLowerCase() : digits) {
      const digit = DIGITS.indexOf(character);
      if (digit < 0 || digit >= base) this.#fail("value too great for base");
      value = wrap(value * BigInt(base) + BigInt(digit));
    }
    this.#next();
    return value;
  }

  /** Reads a name and its subscript, which is evaluated once. */
  #reference(): Reference {
    const { text, shell } = this;
    const name = this.#token;
    let subscript: string | undefined;
    if (text[this.#end] === "[") {
      const open = this.#end;
      let depth = 0;
      do {
        const character = text[this.#end++] ?? this.#fail("bad array subscript");
        if (character === "\\") this.#end++;
        depth += character === "[" ? 1 : character === "]" ? -1 : 0;
      } while (depth > 0);
      subscript = text.slice(open + 1, this.#end - 1);
      subscript = /(?<!\\)\$/.test(subscript) && !this.#skipping
        ? shell.call.expandSubscript(shell, subscript)
        : subscript.replace(/\\(.)|['"]/gs, "$1");
      if (!this.#skipping) subscript = String(keyOf(shell, valueOf(shell, name), subscript));
    }
    this.#next();
    return { name, subscript };
  }

  #load({ name, subscript }: Reference): bigint {
    if (this.#skipping) return 0n;
    const text = textOf(this.shell, name, subscript);
    if (text === undefined && valueOf(this.shell, name) === undefined) unbound(this.shell, name);
    return evaluate(this.shell, text ?? "");
  }

  #store({ name, subscript }: Reference, value: bigint): bigint {
    if (!this.#skipping) assign(this.shell, { name, subscript, value: String(value) });
    return value;
  }
}

/** The value of an expression whose `$` expansions are already done. */
export function evaluate(shell: Shell, text: string): bigint {
  if (text === "" || SMALL_DECIMAL.test(text)) return BigInt(text);
  shell.budget.spend(100 + text.length * 10);
  return new Evaluation(shell, text).run();
}
