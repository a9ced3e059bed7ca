// What awk's variables hold.
import { CommandError } from "../../command/mod.ts";
import { POWERS_OF_TEN } from "../../lib/printf/decimal.ts";
import type { AwkArray } from "./array.ts";

/** Input that looks like a number: it compares as one, and prints as it came. */
export class NumericText {
  constructor(readonly text: string, readonly number: number) {}
}

/** A scalar. `undefined` has never been assigned, and is both "" and 0. */
export type Value = number | string | NumericText | undefined;

/** A parameter whose argument had no value. If it becomes an array, so does the argument. */
export class Unbound {
  constructor(readonly origin: Cell) {}
}

/** What a {@linkcode Cell} can hold. */
export type Content = Value | AwkArray | Unbound;

/** A variable or an element. A field or a special variable stands in for one with accessors. */
export interface Cell {
  value: Content;
}

/** An error that ends the program. */
export function fatal(message: string): CommandError {
  return new CommandError(`fatal: ${message}`, 2);
}

const LEADING_NUMBER = /^[ \t-\r]*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?[ \t-\r]*/;
const NOT_FINITE = /^[ \t]*([-+])(inf|nan)[ \t]*$/i;
const MAX_EXACT_DIGITS = 15;
const [MINUS, POINT, ZERO, NINE] = [45, 46, 48, 57];

/** Reads the usual kind of number, such as -12.50, without a regex. Anything else gives NaN. */
function plainNumber(text: string): number {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let digits = 0;
  let point = -1;
  if (text.length > MAX_EXACT_DIGITS) return NaN;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= NINE) digits = digits * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else return NaN;
  }
  if (text.length === start + (point < 0 ? 0 : 1)) return NaN;
  const size = point < 0 ? digits : digits / POWERS_OF_TEN[text.length - 1 - point];
  return start === 0 ? size : -size;
}

function otherNumber(text: string, mustBeWhole: boolean): number | undefined {
  const found = LEADING_NUMBER.exec(text);
  if (found) return mustBeWhole && found[0].length < text.length ? undefined : Number(found[0]);
  const special = NOT_FINITE.exec(text);
  if (!special) return undefined;
  return special[2].toLowerCase() === "nan" ? NaN : special[1] === "-" ? -Infinity : Infinity;
}

/** The number that a text starts with, or 0. */
export function parseNumber(text: string): number {
  if (text === "" || text.charCodeAt(0) > NINE) return 0;
  const number = plainNumber(text);
  return Number.isNaN(number) ? otherNumber(text, false) ?? 0 : number;
}

/** The value of a text that came from outside the program. */
export function fromInput(text: string): string | NumericText {
  if (text === "" || text.charCodeAt(0) > NINE) return text;
  const plain = plainNumber(text);
  const number = Number.isNaN(plain) ? otherNumber(text, true) : plain;
  return number === undefined ? text : new NumericText(text, number);
}

export function toNumber(value: Value): number {
  if (typeof value === "number") return value;
  return typeof value === "string" ? parseNumber(value) : value === undefined ? 0 : value.number;
}

export function isTrue(value: Value): boolean {
  return typeof value === "string" ? value !== "" : toNumber(value) !== 0;
}

/** How gawk prints a number that is not finite. */
export function nonFiniteText(number: number): string {
  return Number.isNaN(number) ? "-nan" : number < 0 ? "-inf" : "+inf";
}
