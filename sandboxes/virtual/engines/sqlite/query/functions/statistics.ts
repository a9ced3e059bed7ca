// The statistics that SQLite lacks. It has the median and percentiles.
import type { Budget } from "../../../../process/budget.ts";
import type { Value } from "../../binding/api.ts";
import type { Accumulator, Definitions } from "./define.ts";

/** Sums of products around the means, by Welford's method, counted from the first row. */
class Moments {
  count = 0;
  xx = 0;
  yy = 0;
  xy = 0;
  #meanX = 0;
  #meanY = 0;
  #first?: [number, number];

  add(givenX: number, givenY: number): void {
    const [baseX, baseY] = this.#first ??= [givenX, givenY];
    const [x, y] = [givenX - baseX, givenY - baseY];
    const [dx, dy] = [x - this.#meanX, y - this.#meanY];
    this.#meanX += dx / ++this.count;
    this.#meanY += dy / this.count;
    this.xx += dx * (x - this.#meanX);
    this.yy += dy * (y - this.#meanY);
    this.xy += dx * (y - this.#meanY);
  }
}

/** With too few rows each gives NaN, which SQLite takes for NULL. */
const SPREADS: Record<string, [arity: number, of: (moments: Moments) => number]> = {
  var_pop: [1, ({ xx, count }) => xx / count],
  var_samp: [1, ({ xx, count }) => xx / (count - 1)],
  stddev_pop: [1, ({ xx, count }) => Math.sqrt(xx / count)],
  stddev_samp: [1, ({ xx, count }) => Math.sqrt(xx / (count - 1))],
  covar_pop: [2, ({ xy, count }) => xy / count],
  covar_samp: [2, ({ xy, count }) => xy / (count - 1)],
  corr: [2, ({ xx, yy, xy }) => Math.max(-1, Math.min(1, xy / Math.sqrt(xx) / Math.sqrt(yy)))],
};

/** Taking a row out of the sums would leave its rounding error behind, so a window keeps its rows. */
function moving(of: (moments: Moments) => number, budget: Budget): Accumulator {
  const pairs: number[] = [];
  let moments: Moments | undefined = new Moments();
  return {
    get bytes() {
      return 12 * pairs.length;
    },
    add([x, y = x], sign) {
      if (sign > 0) {
        pairs.push(Number(x), Number(y));
        return moments?.add(Number(x), Number(y));
      }
      budget.spend(pairs.length);
      pairs.splice(0, 2);
      moments = undefined;
    },
    result() {
      if (!moments) {
        moments = new Moments();
        for (let at = 0; at < pairs.length; at += 2) moments.add(pairs[at], pairs[at + 1]);
      }
      return moments.count > 0 ? of(moments) : null;
    },
  };
}

/** Of values that are equally frequent, the one that came first. */
function mode(budget: Budget): Accumulator {
  const tallies = new Map<unknown, { value: Value; count: number }>();
  const self = {
    bytes: 0,
    add([value]: Value[], sign: number) {
      // To SQL, 2 and 2.0 are one value.
      const key = Number.isInteger(value)
        ? BigInt(value as number)
        : typeof value === "object"
        ? `${value}`
        : value;
      const tally = tallies.get(key) ?? { value, count: 0 };
      const size = 100 + (typeof key === "string" ? 2 * key.length : 0);
      if (tally.count === 0) self.bytes += size;
      if ((tally.count += sign) > 0) return void tallies.set(key, tally);
      self.bytes -= size;
      tallies.delete(key);
    },
    result() {
      budget.spend(4 * tallies.size);
      let best = { value: null as Value, count: 0 };
      for (const tally of tallies.values()) if (tally.count > best.count) best = tally;
      return best.value;
    },
  };
  return self;
}

export function defineStatistics({ aggregate }: Definitions, budget: Budget): void {
  for (const [name, [arity, of]] of Object.entries(SPREADS)) {
    aggregate(name, arity, () => {
      const moments = new Moments();
      return { add: ([x, y = x]) => moments.add(Number(x), Number(y)), result: () => of(moments) };
    });
    aggregate(`moving_${name}`, arity, () => moving(of, budget));
  }
  aggregate("mode", 1, () => mode(budget));
}
