// The orders in which `for (key in array)`, `asort` and `asorti` visit elements.
import { unsupported } from "../../process/process.ts";
import { encodeText } from "../../process/text.ts";
import { AwkArray, type Key } from "./array.ts";
import type { Runtime } from "./runtime.ts";
import { type Cell, compareText, parseNumber, toNumber, type Value } from "./values.ts";

const TABLE_SIZES = [13, 127, 1021, 8191, 131071, 1048573, 8388593];
const MAX_CHAIN = 10;
const ORDER = /^@(ind_str|ind_num|val_type|val_str|val_num)_(asc|desc)$/;

/** The sdbm hash of a text's bytes, each taken as signed. */
function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127) {
      const bytes = encodeText(text.slice(at));
      return bytes.reduce((sum, byte) => Math.imul(sum, 65599) + (byte << 24 >> 24), hash) >>> 0;
    }
    hash = Math.imul(hash, 65599) + code | 0;
  }
  return hash >>> 0;
}

/** The order that gawk's hash table has after these keys went in one by one. */
function hashOrder(keys: Key[]): Key[] {
  const hashes = Uint32Array.from(keys, (key) => hashOf(String(key)));
  const links = new Int32Array(keys.length);
  let order: number[] = [];
  for (const size of TABLE_SIZES) {
    const heads = new Int32Array(size).fill(-1);
    const capacity = size === TABLE_SIZES.at(-1) ? Infinity : (MAX_CHAIN + 1) * size - 1;
    for (let at = order.length; at < Math.min(keys.length, capacity); at++) order.push(at);
    for (const at of order) {
      links[at] = heads[hashes[at] % size];
      heads[hashes[at] % size] = at;
    }
    order = [];
    for (const head of heads) for (let at = head; at >= 0; at = links[at]) order.push(at);
    if (order.length === keys.length) break;
  }
  return order.map((at) => keys[at]);
}

/** gawk's own order: numbered elements ascending, if the array began with one, after the rest. */
function naturalOrder(array: AwkArray): Key[] {
  const indexes: number[] = [];
  const others: Key[] = [];
  array.forEach((_, key) => {
    if (array.startedWithIndex && typeof key === "number") indexes.push(key);
    else others.push(key);
  });
  return hashOrder(others).concat(indexes.sort((a, b) => a - b));
}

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

/** The subscripts of an array, in an order that is named as in `PROCINFO["sorted_in"]`. */
export function orderedKeys(runtime: Runtime, array: AwkArray, order: string): Key[] {
  const { budget } = runtime;
  budget.spend(40 + array.size * 10);
  if (order === "" || order === "@unsorted") return naturalOrder(array);
  const [, by, direction] = ORDER.exec(order) ?? [];
  if (!by) throw unsupported(`the order "${order}"`, 'use one such as "@val_num_desc"');
  const entries: SortKey[] = [];
  array.forEach((cell, key) => entries.push(sortKey(runtime, by, cell, key)));
  entries.sort((a, b) => {
    budget.spend(8 + ((a.text.length + a.index.length) >> 3));
    return a.rank - b.rank || a.number - b.number || compareText(a.text, b.text) ||
      compareText(a.index, b.index);
  });
  if (direction === "desc") entries.reverse();
  return entries.map(({ key }) => key);
}
