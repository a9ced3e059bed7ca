// The built-in functions that never wait, by the type that they give.
import { AwkArray } from "./array.ts";
import { constant, type Expr, wholeRecord } from "./ast.ts";
import { changeCase, lowerCase, upperCase } from "./characters.ts";
import type { Expressions, Thunk } from "./expressions.ts";
import { match, patsplit, split, substitute } from "./pattern_builtins.ts";
import { mktime, strftime } from "./time_builtins.ts";
import { fatal, NumericText, parseNumber } from "./values.ts";

/** Compiles one call of a built-in function. */
export type Builtin<T> = (compiler: Expressions, args: Expr[]) => Thunk<T>;

function math(apply: (...operands: number[]) => number): Builtin<number> {
  return (compiler, args) => {
    const [x, y] = args.map((arg) => compiler.number(arg));
    return y ? () => apply(x(), y()) : () => apply(x());
  };
}

/** Works on 64 bits, then drops the highest until a double can hold the rest, as gawk does. */
function bitwise(name: string, apply: (a: bigint, b: bigint) => bigint): Builtin<number> {
  return (compiler, args) => {
    const operands = args.map((arg) => compiler.number(arg));
    compiler.size += 20;
    return () => {
      const [first, ...rest] = operands.map((operand) => {
        const number = Math.trunc(operand());
        if (number >= 0 && number < Infinity) return BigInt(number);
        throw fatal(`${name}: the value ${number} is not allowed`);
      });
      const bits = BigInt.asUintN(64, rest.length > 0 ? rest.reduce(apply, first) : ~first);
      return Number(bits & ((bits & -bits) << 53n) - 1n);
    };
  };
}

const length: Builtin<number> = (compiler, [arg = wholeRecord()]) => {
  const { runtime } = compiler;
  const content = arg.kind === "field" ? compiler.text(arg) : compiler.content(arg);
  return () => {
    const value = content();
    return value instanceof AwkArray ? value.size : runtime.characters.length(runtime.text(value));
  };
};

const index: Builtin<number> = (compiler, args) => {
  const { runtime } = compiler;
  const [whole, part] = args.map((arg) => compiler.text(arg));
  return () => {
    const text = runtime.folded(runtime.scanned(whole()));
    const at = text.indexOf(runtime.folded(part()));
    return at <= 0 ? at + 1 : runtime.characters.before(text, at) + 1;
  };
};

const substr: Builtin<string> = (compiler, [whole, from, count = constant(Infinity)]) => {
  const { characters } = compiler.runtime;
  const [text, first, size] = [compiler.text(whole), compiler.number(from), compiler.number(count)];
  return () => {
    const subject = text();
    const start = Math.max(Math.trunc(first()) || 1, 1) - 1;
    const length = Math.trunc(size());
    return length > 0 ? characters.slice(subject, start, start + length) : "";
  };
};

function recase(change: (text: string) => string): Builtin<string> {
  return (compiler, [arg]) => {
    const text = compiler.text(arg);
    const { runtime } = compiler;
    return () => {
      const whole = runtime.scanned(text());
      // The text, its changed pieces, and those joined.
      runtime.memory.admit(3 * whole.length);
      return changeCase(whole, change);
    };
  };
}

/** `sprintf`, and the text of a `printf` statement. */
export const sprintf: Builtin<string> = (compiler, [first, ...rest]) => {
  const { runtime } = compiler;
  const format = compiler.text(first);
  const values = rest.map((arg) => compiler.value(arg));
  return () => runtime.formatter(format())(values.map((value) => value()));
};

const strtonum: Builtin<number> = (compiler, [arg]) => {
  const value = compiler.value(arg);
  return () => {
    const given = value();
    if (typeof given === "number") return given;
    const text = compiler.runtime.scanned(compiler.runtime.text(given));
    const [, hex, octal] = /^\s*0(?:x([\da-f]+)|([0-7]+)(?![\d.e]))/i.exec(text) ?? [];
    return hex ? parseInt(hex, 16) : octal ? parseInt(octal, 8) : parseNumber(text);
  };
};

const typeName: Builtin<string> = (compiler, [arg]) => {
  const { record } = compiler.runtime;
  const content = compiler.content(arg);
  const field = arg.kind === "field" ? compiler.number(arg.args[0]) : undefined;
  return () => {
    const value = content();
    if (value === "" && field && field() > record.count) return "unassigned";
    if (value === undefined) return "untyped";
    return value instanceof AwkArray
      ? "array"
      : value instanceof NumericText
      ? "strnum"
      : typeof value;
  };
};

export const NUMERIC_BUILTINS: Readonly<Record<string, Builtin<number>>> = {
  and: bitwise("and", (a, b) => a & b),
  atan2: math(Math.atan2),
  compl: bitwise("compl", (a) => ~a),
  cos: math(Math.cos),
  exp: math(Math.exp),
  fflush: (compiler, [arg = constant("")]) => {
    const name = compiler.text(arg);
    return () => compiler.runtime.io.flush(name());
  },
  gsub: substitute(0),
  index,
  int: math(Math.trunc),
  isarray: (compiler, [arg]) => {
    const content = compiler.content(arg);
    return () => Number(content() instanceof AwkArray);
  },
  length,
  log: math(Math.log),
  lshift: bitwise("lshift", (a, b) => b < 64n ? a << b : 0n),
  match,
  mktime,
  or: bitwise("or", (a, b) => a | b),
  patsplit,
  rand: ({ runtime }) => () => runtime.random.next(),
  rshift: bitwise("rshift", (a, b) => a >> b),
  sin: math(Math.sin),
  split,
  sqrt: math(Math.sqrt),
  srand: (compiler, [arg]) => {
    const seed = arg ? compiler.number(arg) : () => Date.now() / 1000;
    return () => compiler.runtime.random.reseed(Math.trunc(seed()));
  },
  strtonum,
  sub: substitute(1),
  systime: () => () => Math.floor(Date.now() / 1000),
  xor: bitwise("xor", (a, b) => a ^ b),
};

export const TEXT_BUILTINS: Readonly<Record<string, Builtin<string>>> = {
  sprintf,
  strftime,
  substr,
  tolower: recase(lowerCase),
  toupper: recase(upperCase),
  typeof: typeName,
};
