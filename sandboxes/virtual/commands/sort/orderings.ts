// Each ordering reduces a key to a number, which decides most comparisons, and says how to break
// the ties that the number is too coarse for. Lines stay in one buffer, and are never strings.
import { toLatin1 } from "../../../../src/core/bytes.ts";
import { compareText, foldAscii } from "../../command/mod.ts";
import { isBlank } from "./key.ts";
import { versionKey } from "./version.ts";

/** What tells apart keys that have the same rank. */
export interface TieBreaker {
  /** Orders two lines of equal rank. */
  refine(a: number, b: number): number;
  /** Whether keys that tie with this rank are equal. Ask once all keys have been taken in. */
  isFinal?(rank: number): boolean;
  /** The rank of one part of a line's key, which breaks the ties of the part before it. */
  rankAt?(line: number, depth: number): number;
}

/** One way to order the keys of all lines. */
export interface Ordering extends TieBreaker {
  /** Takes in a line's key. A lower rank means a lower key. */
  rank(line: number, start: number, end: number): number;
}

/** How many bytes, of 257 values each with "none", fit exactly in a double. */
const RANKED_BYTES = 6;
const EXACT_DIGITS = 15;
const [MINUS, POINT, ZERO] = [45, 46, 48];

/** Orders stretches of `bytes`, of which each ends `gap` bytes before its entry in `ends`. */
export function byStretches(
  bytes: Uint8Array,
  starts: Uint32Array,
  ends: Uint32Array,
  gap = 0,
): TieBreaker {
  return {
    rankAt(line, depth) {
      const [start, end] = [starts[line] + depth * RANKED_BYTES, ends[line] - gap];
      let rank = 0;
      for (let at = start; at < start + RANKED_BYTES; at++) {
        rank = rank * 257 + (at < end ? bytes[at] + 1 : 0);
      }
      return rank;
    },
    refine(a, b) {
      const [first, second] = [starts[a], starts[b]];
      const length = Math.min(ends[a] - first, ends[b] - second) - gap;
      for (let at = 0; at < length; at++) {
        if (bytes[first + at] !== bytes[second + at]) return bytes[first + at] - bytes[second + at];
      }
      return (ends[a] - first) - (ends[b] - second);
    },
    isFinal: (rank) => rank % 257 === 0,
  };
}

function byBytes(bytes: Uint8Array, count: number): Ordering {
  const [starts, ends] = [new Uint32Array(count), new Uint32Array(count)];
  const stretches = byStretches(bytes, starts, ends);
  return {
    ...stretches,
    rank(line, start, end) {
      starts[line] = start;
      ends[line] = end;
      return stretches.rankAt!(line, 0);
    },
  };
}

function compareDecimals(a: string, b: string): number {
  const [[aWhole, aPart = ""], [bWhole, bPart = ""]] = [a.split("."), b.split(".")];
  const places = Math.max(aPart.length, bPart.length);
  const scaled = (whole: string, part: string): bigint =>
    BigInt(`${whole.replace(/^-?/, "$&0")}${part.padEnd(places, "0")}`);
  return Math.sign(Number(scaled(aWhole, aPart) - scaled(bWhole, bPart)));
}

/** `-n`: decimal numbers of any length, exactly. */
function byNumber(bytes: Uint8Array, count: number): Ordering {
  const [starts, ends] = [new Uint32Array(count), new Uint32Array(count)];
  const textOf = (line: number): string => toLatin1(bytes.subarray(starts[line], ends[line]));
  const isLong = (line: number): boolean => ends[line] - starts[line] > EXACT_DIGITS;
  let hasLong = false;
  return {
    rank(line, at, end) {
      while (at < end && isBlank(bytes[at])) at++;
      starts[line] = at;
      const sign = at < end && bytes[at] === MINUS ? -1 : 1;
      let [digits, scale] = [0, 0];
      for (at += sign < 0 ? 1 : 0; at < end; at++) {
        const digit = bytes[at] - ZERO;
        if (digit >= 0 && digit <= 9) {
          digits = digits * 10 + digit;
          scale *= 10;
        } else if (bytes[at] === POINT && scale === 0) scale = 1;
        else break;
      }
      ends[line] = at;
      if (!isLong(line)) return sign * digits / (scale || 1);
      hasLong = true;
      return Number(textOf(line));
    },
    refine: (a, b) => isLong(a) || isLong(b) ? compareDecimals(textOf(a), textOf(b)) : 0,
    isFinal: () => !hasLong,
  };
}

/** `-h`: by unit first, and by number within a unit. */
function byHumanSize(bytes: Uint8Array, count: number, ignoresCase: boolean): Ordering {
  const numbers = byNumber(bytes, count);
  const values = new Float64Array(count);
  return {
    rank(line, start, end) {
      values[line] = numbers.rank(line, start, end);
      const text = toLatin1(bytes.subarray(start, end));
      const [, unit = " "] = /^[ \t\n]*-?\d*(?:\.\d*)?(.)?/.exec(text)!;
      const letter = ignoresCase || unit === "k" ? unit.toUpperCase() : unit;
      return ("KMGTPEZY".indexOf(letter) + 1) * Math.sign(values[line]);
    },
    refine: (a, b) => values[a] - values[b] || numbers.refine(a, b),
  };
}

const [TEXT, NAN, FLOAT, DECIMAL] = [0, 1, 2, 3];

/** The size of a number as `strtod` reads it, such as `1e3`, `0x1.8p3` or `inf`. */
function magnitudeOf(number: string): number {
  if (!/[xi]/i.test(number)) return Number(number);
  const [, whole, fraction = "", power = 0] = /^0x(\w*?)(?:\.(\w*?))?(?:p(.+))?$/i.exec(number) ??
    [];
  if (whole === undefined) return Infinity;
  return parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length);
}

/** `-g`: text first, then NaN, then the numbers that C's `strtod` reads. */
function byFloat(
  decimals: Ordering,
  count: number,
  keyText: (start: number, end: number) => string,
): Ordering {
  const kinds = new Uint8Array(count);

  return {
    rank(line, start, end) {
      const [, sign, number] =
        /^[\t-\r ]*([+-]?)(0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|inf|nan)/i
          .exec(keyText(start, end)) ?? [];
      kinds[line] = !number ? TEXT : /nan/i.test(number) ? NAN : FLOAT;
      if (kinds[line] < FLOAT) return -Infinity;
      // GNU's long double tells apart decimals, such as 64-bit ids, that a double does not.
      if (/^[\d.]+$/.test(number) && Number(sign + number) === decimals.rank(line, start, end)) {
        kinds[line] = DECIMAL;
      }
      return (sign === "-" ? -1 : 1) * magnitudeOf(number);
    },
    refine: (a, b) =>
      kinds[a] === DECIMAL && kinds[b] === DECIMAL
        ? decimals.refine(a, b)
        : Math.min(kinds[a], FLOAT) - Math.min(kinds[b], FLOAT),
  };
}

const MONTHS = "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC".split(" ");

function byText(keyText: (start: number, end: number) => string): Ordering {
  const keys: string[] = [];
  return {
    rank(line, start, end) {
      keys[line] = keyText(start, end);
      return 0;
    },
    refine: (a, b) => compareText(keys[a], keys[b]),
  };
}

/** `-R`: a key's lot is a hash of it, so that equal keys draw the same in every batch. */
function byLot(keyText: (start: number, end: number) => string, seed: number): Ordering {
  let lot = 0;
  const texts = byText((start, end) => {
    const key = keyText(start, end);
    lot = seed;
    for (let at = 0; at <= key.length; at++) {
      lot = Math.imul(lot ^ key.charCodeAt(at), 0x9e3779b1);
      lot ^= lot >>> 15;
    }
    return key;
  });
  return { ...texts, rank: (line, start, end) => texts.rank(line, start, end) + lot };
}

/** The ordering that a key's letters ask for, over `count` lines of `bytes`. */
export function orderingOf(
  letters: string,
  bytes: Uint8Array,
  count: number,
  seed: number,
): Ordering {
  const has = (letter: string): boolean => letters.includes(letter);
  const ignored = has("d") ? /[^a-z\d \t\n]/gi : has("i") ? /[^ -~]/g : undefined;
  const ignoresCase = has("f") || has("M");
  const keyText = (start: number, end: number): string => {
    const whole = toLatin1(bytes.subarray(start, end));
    const text = ignored ? whole.replace(ignored, "") : whole;
    return ignoresCase ? foldAscii(text) : text;
  };
  if (has("n")) return byNumber(bytes, count);
  if (has("h")) return byHumanSize(bytes, count, ignoresCase);
  if (has("g")) return byFloat(byNumber(bytes, count), count, keyText);
  if (has("M")) {
    const month = (text: string): number => MONTHS.indexOf(/^[ \t\n]*(.{0,3})/.exec(text)![1]);
    return { rank: (_line, start, end) => month(keyText(start, end)), refine: () => 0 };
  }
  if (has("R")) return byLot(keyText, seed);
  if (has("V")) return byText((start, end) => versionKey(keyText(start, end)));
  return ignored || ignoresCase ? byText(keyText) : byBytes(bytes, count);
}
