// The functions of `bc -l`. They work in fixed point with spare digits, which are cut at the end.
import type { Budget } from "../../../process/budget.ts";
import {
  abs,
  add,
  type Decimal,
  divide,
  multiply,
  negate,
  sizeOf,
  subtract,
  tenTo,
  unitsAt,
  whole,
  wholeRoot,
} from "./number.ts";

const SPARE_DIGITS = 16;
/** The spare digits that may be wrong. They are rounded away, so that 0.999… can become 1. */
const NOISE = 10n ** 8n;

/** Arithmetic on integers that stand for themselves divided by `one`. */
class FixedPoint {
  readonly one: bigint;

  constructor(readonly digits: number, readonly budget: Budget) {
    this.one = tenTo(digits);
  }

  times(a: bigint, b: bigint): bigint {
    this.budget.spend(40 + this.digits ** 2 / 200);
    return a * b / this.one;
  }

  /** The sum of the terms from `first` on, each divided by its `share`. */
  series(
    first: bigint,
    next: (term: bigint, n: bigint) => bigint,
    share = (_: bigint) => 1n,
  ): bigint {
    let sum = 0n;
    for (let term = first, n = 0n; term !== 0n; term = next(term, ++n)) sum += term / share(n);
    return sum;
  }

  root(x: bigint): bigint {
    this.budget.spend(400 + this.digits ** 2 / 20);
    return wholeRoot(x * this.one);
  }

  exp(x: bigint): bigint {
    if (x < 0n) return this.one * this.one / this.exp(-x);
    return this.series(this.one, (term, n) => this.times(term, x) / n);
  }

  /** x + sign x³/3 + x⁵/5 …: the inverse tangent, or with a sign of 1 its hyperbolic twin. */
  #oddSeries(x: bigint, sign: bigint): bigint {
    const square = sign * this.times(x, x);
    return this.series(x, (term) => this.times(term, square), (n) => 2n * n + 1n);
  }

  log(x: bigint): bigint {
    if (abs(x - this.one) > this.one / 4n) return 2n * this.log(this.root(x));
    return 2n * this.#oddSeries((x - this.one) * this.one / (x + this.one), 1n);
  }

  atan(x: bigint): bigint {
    if (abs(x) < this.one / 8n) return this.#oddSeries(x, -1n);
    return 2n * this.atan(x * this.one / (this.one + this.root(this.one + this.times(x, x))));
  }

  bessel(order: bigint, x: bigint): bigint {
    if (order < 0n) return this.bessel(-order, -x);
    let first = this.one;
    for (let n = 1n; n <= order && first !== 0n; n++) first = this.times(first, x) / (2n * n);
    const square = -this.times(x, x) / 4n;
    return this.series(first, (term, n) => this.times(term, square) / (n * (n + order)));
  }
}

type Formula = (math: FixedPoint, ...args: bigint[]) => bigint;

const FORMULAS: Record<string, Formula> = {
  a: (math, x) => math.atan(x),
  l: (math, x) => math.log(x),
  e: (math, x) => math.exp(x),
  j: (math, order, x) => math.bessel(order / math.one, x),
};

/** How many arguments each function takes. */
export const LIBRARY: ReadonlyMap<string, number> = new Map(
  Object.entries({ s: 1, c: 1, a: 1, l: 1, e: 1, j: 2 }),
);

/** The true value, cut to `scale` places. */
function exactly(name: string, args: Decimal[], scale: number, budget: Budget): Decimal {
  const x = args.at(-1)!;
  // bc has no minus infinity, and this is what its library gives in its place.
  if (name === "l" && x.units <= 0n) return { units: (1n - tenTo(scale)) * tenTo(scale), scale };
  const growth = "ej".includes(name) ? Math.ceil(Number(abs(unitsAt(x, 0))) / 2) : 0;
  const math = new FixedPoint(scale + SPARE_DIGITS + sizeOf(x) + growth, budget);
  const result = FORMULAS[name](math, ...args.map((arg) => unitsAt(arg, math.digits)));
  const spare = unitsAt({ units: result, scale: math.digits }, scale + SPARE_DIGITS);
  const rounded = spare + (spare < 0n ? -NOISE : NOISE) / 2n;
  return { units: rounded / tenTo(SPARE_DIGITS), scale };
}

/** GNU's sine has only two spare digits, and its errors show in the last place. So do ours. */
function sine(x: Decimal, scale: number, budget: Budget): Decimal {
  if (x.units < 0n) return negate(sine(negate(x), scale, budget));
  const eighthTurn = exactly("a", [whole(1)], Math.floor(scale * 11 / 10) + 2, budget);
  const halfTurns = (divide(x, eighthTurn, 0).units + 2n) / 4n;
  const rest = subtract(x, multiply(whole(4n * halfTurns), eighthTurn, 0));
  const angle = halfTurns % 2n ? negate(rest) : rest;
  const places = scale + 2;
  const square = multiply(negate(angle), angle, places);
  let sum = angle;
  for (let term = angle, n = 3; term.units !== 0n; n += 2) {
    budget.spend(200 + sizeOf(term) ** 2 / 100);
    term = multiply(term, divide(square, whole(n * (n - 1)), places), places);
    sum = add(sum, term);
  }
  return divide(sum, whole(1), scale);
}

/** As GNU does, this takes angles of atan(0.2) off, and sums the rest with three spare digits. */
function arctangent(x: Decimal, scale: number, budget: Budget): Decimal {
  if (x.units < 0n) return negate(arctangent(negate(x), scale, budget));
  if (x.units === tenTo(x.scale)) return exactly("a", [x], scale, budget);
  const fifth = { units: 2n, scale: 1 };
  const step = exactly("a", [fifth], scale + 5, budget);
  const places = scale + 3;
  let sum = whole(0);
  for (; subtract(x, fifth).units > 0n; sum = add(sum, step)) {
    x = divide(subtract(x, fifth), add(whole(1), multiply(x, fifth, places)), places);
  }
  const square = multiply(negate(x), x, places);
  for (let power = x, term = x, n = 3; term.units !== 0n; n += 2) {
    budget.spend(200 + sizeOf(term) ** 2 / 100);
    sum = add(sum, term);
    power = multiply(power, square, places);
    term = divide(power, whole(n), places);
  }
  return divide(sum, whole(1), scale);
}

/** Calls a function of the library, for a result with `scale` places. */
export function callLibrary(name: string, args: Decimal[], scale: number, budget: Budget): Decimal {
  if (name === "s") return sine(args[0], scale, budget);
  if (name === "a") return arctangent(args[0], scale, budget);
  if (name !== "c") return exactly(name, args, scale, budget);
  const places = Math.floor(scale * 12 / 10);
  const quarterTurn = multiply(exactly("a", [whole(1)], places, budget), whole(2), places);
  return divide(sine(add(args[0], quarterTurn), places, budget), whole(1), scale);
}
