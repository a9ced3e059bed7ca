// SQLite takes about a microsecond for each row that it groups. So where a query only aggregates a
// file, the rows that it cannot tell apart are folded into one first, with their count and their
// sums. This rewrites the aggregates to match, and ../fold.ts does the folding.
import type { TableName } from "../syntax/tree.ts";
import { isWhole, type Origin, type Value } from "./types.ts";

/** A column that holds a figure for the rows that were folded. Without an origin, it counts them. */
export interface Fold {
  name: string;
  figure: "count" | "sum" | "min" | "max";
  origin?: Origin;
}

/** A call of an aggregate function. */
export interface Aggregation {
  name: string;
  args: readonly Value[];
  /** Whether its argument is a column's name and no more. */
  isOfColumn: boolean;
  isDistinct: boolean;
  /** Its FILTER clause, if any. */
  filter: string;
}

export class Folding {
  readonly folds: Fold[] = [];
  /** How often each column was named only for a figure. Any other use keeps its values apart. */
  readonly spared = new Map<Origin, number>();
  /** Undefined until the SELECT that has the file has been checked. */
  isPossible?: boolean;

  constructor(readonly table: TableName, private readonly origins: readonly Origin[]) {}

  #column(figure: Fold["figure"], origin?: Origin): string {
    const known = this.folds.find((fold) => fold.figure === figure && fold.origin === origin);
    const name = known?.name ?? `sluice_${figure}_${this.folds.length}`;
    if (!known) this.folds.push({ name, figure, origin });
    return name;
  }

  /** The same aggregate over folded rows. Undefined if it needs no change, or none can do. */
  rewrite({ name, args, isOfColumn, isDistinct, filter }: Aggregation): string | undefined {
    const isExtreme = name === "min" || name === "max";
    if (!isExtreme && !(/^(?:count|sum|total|avg)$/.test(name) && args.length <= 1)) {
      this.isPossible = false;
    }
    if (isDistinct || this.isPossible === false) return undefined;
    const [arg] = args as (Value | undefined)[];
    const { type } = arg ?? {};
    // The spelling of a number must not depend on which row is the least.
    const isPlain = type && (isWhole(type) || type.kind === "float" ||
      (type.places && !(isExtreme && type.places.fewest < type.places.most)));
    const origin = isOfColumn && (isPlain || name === "count")
      ? this.origins.find((one) => one === type!.origins?.[0])
      : undefined;
    if (origin) this.spared.set(origin, (this.spared.get(origin) ?? 0) + 1);
    if (isExtreme) return origin && `${name}(${this.#column(name, origin)})${filter}`;
    const count = () => {
      const rows = this.#column("count", origin);
      return `sum(${origin || !arg ? rows : `iif((${arg.sql}) IS NULL, 0, ${rows})`})${filter}`;
    };
    if (name === "count") return `coalesce(${count()}, 0)`;
    const sum = origin ? this.#column("sum", origin) : `(${arg?.sql}) * ${this.#column("count")}`;
    return name === "avg" ? `(total(${sum})${filter} / ${count()})` : `${name}(${sum})${filter}`;
  }
}
