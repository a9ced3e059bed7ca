// The orders in which `for (key in array)`, `asort` and `asorti` visit elements.
import { compareCodePoints } from "../../process/text.ts";
import type { Budget } from "../../process/budget.ts";
import { AwkArray, type Key } from "./array.ts";
import { constant, type Expr } from "./ast.ts";
import { andThen } from "./control.ts";
import type { Expressions, Thunk } from "./expressions.ts";
import { call, type Routine } from "./functions.ts";
import { naturalOrder, tablesOf } from "./natural_order.ts";
import type { Runtime } from "./runtime.ts";
import { type Cell, type Content, fatal, parseNumber, toNumber, type Value } from "./values.ts";

const ORDER = /^@(ind_str|ind_num|val_type|val_str|val_num)_(asc|desc)$/;

/** An element as one order sees it. The fields are compared in turn. */
interface SortKey {
  rank: number;
  number: number;
  text: string;
  index: string;
  key: Key;
}

function sortKey(runtime: Runtime, by: string, { value }: Cell, key: Key): SortKey {
  const index = runtime.folded(String(key));
  const entry = { rank: 0, number: 0, text: "", index, key };
  if (by === "ind_num") entry.number = typeof key === "number" ? key : parseNumber(key);
  if (by.startsWith("ind")) return entry;
  if (value instanceof AwkArray) return { ...entry, rank: 2 };
  const scalar = value as Value;
  if (by === "val_type" && typeof scalar === "string") entry.rank = 1;
  else if (by !== "val_str") entry.number = toNumber(scalar);
  if (by !== "val_type" || entry.rank === 1) entry.text = runtime.folded(runtime.text(scalar));
  return entry;
}

/** Up to so many elements are sorted in one go. */
const RUN = 4096;

/** A stable merge sort that pauses. Its comparison may wait, unless `isPlain` is set. */
async function mergeSort<T>(
  budget: Budget,
  items: T[],
  compare: (a: T, b: T) => number | Promise<number>,
  isPlain = false,
): Promise<T[]> {
  if (budget.spend(10)) await budget.pause();
  if (isPlain && items.length <= RUN) return items.sort(compare as (a: T, b: T) => number);
  if (items.length < 2) return items;
  const left = await mergeSort(budget, items.slice(0, items.length >> 1), compare, isPlain);
  const right = await mergeSort(budget, items.slice(left.length), compare, isPlain);
  const merged: T[] = [];
  let [i, j] = [0, 0];
  while (i < left.length && j < right.length) {
    const order = compare(left[i], right[j]);
    merged.push((typeof order === "number" ? order : await order) > 0 ? right[j++] : left[i++]);
    if (budget.spend(2)) await budget.pause();
  }
  return merged.concat(left.slice(i), right.slice(j));
}

/** The order of a function of the program, which takes two pairs of a subscript and a value. */
function customOrder(runtime: Runtime, array: AwkArray, routine: Routine): Promise<Key[]> {
  let operands: Content[] = [];
  const args = [0, 1, 2, 3].slice(0, routine.parameters).map((at) => () => operands[at]);
  const compare = call(runtime, routine, args);
  return mergeSort(runtime.budget, naturalOrder(array), async (a, b) => {
    operands = [a, b].flatMap((key) => [String(key), array.find(key)?.value]);
    runtime.budget.spend(60);
    await compare();
    return toNumber(runtime.returned);
  });
}

/** The subscripts of an array, in an order that is named as in `PROCINFO["sorted_in"]`. */
export function orderedKeys(
  runtime: Runtime,
  array: AwkArray,
  order: string,
): Key[] | Promise<Key[]> {
  const { budget } = runtime;
  budget.spend(40 + array.size * 10);
  if (order === "" || order === "@unsorted") return naturalOrder(array);
  const [, by, direction] = ORDER.exec(order) ?? [];
  const routine = runtime.functions.get(order);
  if (routine) return customOrder(runtime, array, routine);
  if (!by) throw fatal(`sort comparison function \`${order}' is not defined`);
  const { texts, integers } = tablesOf(array);
  const keys = texts.concat(integers);
  const entryAt = (at: number): SortKey => {
    const entry = sortKey(runtime, by, array.find(keys[at])!, keys[at]);
    // gawk breaks a tie of values by the subscripts' text, and an integer has none yet.
    if (at >= texts.length && by.startsWith("val")) entry.index = "";
    return entry;
  };
  const sign = direction === "desc" ? -1 : 1;
  const compare = (a: SortKey, b: SortKey): number => {
    budget.spend(8 + ((a.text.length + a.index.length) >> 3));
    return sign * (a.rank - b.rank || a.number - b.number || compareCodePoints(a.text, b.text) ||
      compareCodePoints(a.index, b.index));
  };
  async function sortMany(): Promise<Key[]> {
    const entries: SortKey[] = [];
    while (entries.length < keys.length) {
      entries.push(entryAt(entries.length));
      if (budget.spend(10)) await budget.pause();
    }
    return (await mergeSort(budget, entries, compare, true)).map(({ key }) => key);
  }
  if (keys.length > RUN) return sortMany();
  return keys.map((_, at) => entryAt(at)).sort(compare).map(({ key }) => key);
}

/** Compiles `asort`, or with `byIndex` `asorti`. */
export function sort(
  compiler: Expressions,
  [from, to = from, how = constant("")]: Expr[],
  byIndex: boolean,
): Thunk<number | Promise<number>> {
  const [source, target, order] = [compiler.array(from), compiler.array(to), compiler.text(how)];
  const usual = byIndex ? "@ind_str_asc" : "@val_type_asc";
  return () => {
    const [array, sorted] = [source(), target()];
    return andThen(orderedKeys(compiler.runtime, array, order() || usual), (keys) => {
      const values = keys.map((key) => byIndex ? String(key) : array.cell(key).value);
      sorted.clear();
      values.forEach((value, at) => sorted.set(at + 1, value));
      return values.length;
    });
  };
}
