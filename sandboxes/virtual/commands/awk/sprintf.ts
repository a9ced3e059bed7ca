import { decodeText } from "../../process/text.ts";
import {
  formatFloat,
  formatInteger,
  pad,
  type Spec,
  specOf,
} from "../../lib/printf/conversions.ts";
import type { Runtime } from "./runtime.ts";
import { fatal, nonFiniteText, toNumber, type Value } from "./values.ts";

/** A parsed format, ready for its arguments. */
export type Formatter = (args: readonly Value[]) => string;

const CONVERSION =
  /%(?:([1-9]\d*)\$)?([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?[hlLjzt]?([cdiouxXeEfFgGaAs%])/g;

function character(value: Value, asByte: boolean): string {
  if (typeof value === "string") return String.fromCodePoint(value.codePointAt(0) ?? 0);
  const code = Math.trunc(toNumber(value));
  const isCharacter = code >= 0 && code <= (asByte ? 0x7f : 0x10ffff);
  return isCharacter ? String.fromCodePoint(code) : decodeText(Uint8Array.of(code));
}

function convertNumber(spec: Spec, number: number): string {
  if (!Number.isFinite(number)) {
    const text = nonFiniteText(number);
    return pad(spec, spec.letter < "a" ? text.toUpperCase() : text);
  }
  switch (spec.letter) {
    case "d":
    case "i":
      return formatInteger(spec, Math.trunc(number));
    case "o":
    case "u":
    case "x":
    case "X":
      if (number >= -(2 ** 63) && number < 2 ** 64) return formatInteger(spec, Math.trunc(number));
      return convertNumber({ ...spec, letter: "g" }, number);
    default:
      return formatFloat(spec, number < 0 || Object.is(number, -0), Math.abs(number));
  }
}

function convert(runtime: Runtime, spec: Spec, value: Value): string {
  if (spec.letter === "c") {
    return pad(spec, runtime.characters.admit(character(value, runtime.mode.bytes)), 1);
  }
  if (spec.letter !== "s") return convertNumber(spec, toNumber(value));
  let text = runtime.text(value);
  if (spec.precision >= 0) text = runtime.characters.slice(text, 0, spec.precision);
  return spec.width > 0 ? pad(spec, text, runtime.characters.length(text)) : text;
}

/** Parses a format. What is no conversion is printed as it stands. */
export function parseFormat(runtime: Runtime, format: string): Formatter {
  const pieces: { before: string; spec: (args: readonly Value[]) => Spec; at: number }[] = [];
  const admitted = (spec: Spec): Spec => {
    runtime.memory.admit(spec.width + (spec.letter === "s" ? 0 : spec.precision));
    return spec;
  };
  let text = "";
  let copied = 0;
  let taken = 0;
  let needed = 0;
  for (const found of format.matchAll(CONVERSION)) {
    const [whole, position, flags, width, precision = "-1", letter] = found;
    text += format.slice(copied, found.index);
    copied = found.index + whole.length;
    if (letter === "%") {
      text += "%";
      continue;
    }
    const [widthAt, precisionAt] = [width, precision].map((size) => size === "*" ? taken++ : -1);
    const build = (args: readonly Value[]): Spec => {
      const size = (written: string, at: number): number =>
        at < 0 ? Number(written) : Math.trunc(toNumber(args[at])) || 0;
      return admitted(specOf(flags, size(width, widthAt), size(precision, precisionAt), letter));
    };
    const fixed = widthAt < 0 && precisionAt < 0 ? build([]) : undefined;
    const at = position ? Number(position) - 1 : taken++;
    needed = Math.max(needed, taken, at + 1);
    pieces.push({ before: text, spec: fixed ? () => fixed : build, at });
    text = "";
  }
  const after = text + format.slice(copied);
  return (args) => {
    if (args.length < needed) {
      throw fatal(`not enough arguments to satisfy format string ${JSON.stringify(format)}`);
    }
    let result = "";
    for (const { before, spec, at } of pieces) {
      const piece = convert(runtime, spec(args), args[at]);
      // A text that goes in as it is has not been copied.
      runtime.budget.spend(piece === args[at] ? 30 : 30 + (piece.length >> 2));
      result = runtime.join(runtime.join(result, before), piece);
    }
    return runtime.join(result, after);
  };
}
