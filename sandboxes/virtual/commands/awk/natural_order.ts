// The order of `for (key in array)` is unspecified, yet it shows in many an answer. So we work out
// the order that gawk's tables would have after the same subscripts went in one by one.
import { encodeText } from "../../process/text.ts";
import type { AwkArray, Key } from "./array.ts";

const TABLE_SIZES = [13, 127, 1021, 8191, 131071, 1048573, 8388593];
const MAX_CHAIN = 10;
/** How many unused places gawk allows in the blocks that keep numbered elements in order. */
const MAX_WASTE = 2048;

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

function hashOfInteger(hash: number): number {
  for (const [left, right] of [[3, 5], [4, 17], [25, 6]]) {
    hash ^= hash << left;
    hash = hash + (hash >>> right) | 0;
  }
  return hash >>> 0;
}

function isInteger(key: Key): boolean {
  return typeof key === "number" || (key[0] === "-" && key === String(Number(key) | 0));
}

/** The order of a table of chains. A chain grows at its head, by nodes that hold `perNode` keys. */
function chainedOrder(keys: Key[], hash: (key: Key) => number, perNode: 1 | 2): Key[] {
  if (keys.length < 2) return keys;
  const hashes = keys.map(hash);
  const links = keys.map(() => -1);
  let order: number[] = [];
  for (const size of TABLE_SIZES) {
    const heads = new Array<number>(size).fill(-1);
    const counts = new Array<number>(size).fill(0);
    const capacity = size === TABLE_SIZES.at(-1) ? Infinity : (MAX_CHAIN + 1) * size - 1;
    for (let at = order.length; at < Math.min(keys.length, capacity); at++) order.push(at);
    for (const at of order) {
      const chain = hashes[at] % size;
      const head = heads[chain];
      const opensNode = counts[chain]++ % perNode === 0;
      links[at] = opensNode ? head : links[head];
      if (opensNode) heads[chain] = at;
      else links[head] = at;
    }
    order = [];
    for (const head of heads) for (let at = head; at >= 0; at = links[at]) order.push(at);
    if (order.length === keys.length) break;
  }
  return order.map((at) => keys[at]);
}

/** The subscripts that gawk would hold as text, and those that it would hold as integers. */
interface Tables {
  texts: Key[];
  integers: Key[];
}

/** A table that begins with an integer keeps other subscripts in a second one. */
function hashedTables(keys: Key[]): Tables {
  const isSplit = keys.length > 0 && isInteger(keys[0]);
  const texts = isSplit ? keys.filter((key) => !isInteger(key)) : keys;
  const integers = isSplit ? keys.filter(isInteger) : [];
  return {
    texts: chainedOrder(texts, (key) => hashOf(String(key)), 1),
    integers: chainedOrder(integers, (key) => hashOfInteger(Number(key)), 2),
  };
}

/** The size of the block that holds an index: about its square root. */
function blockSize(index: number, maxBits: number): number {
  let bits = Math.max(31 - Math.clz32(index), 10);
  do bits = bits + 1 >> 1; while (bits > maxBits);
  return 1 << bits;
}

/** If an array's first subscript was an index, indexes come last, and ascending. */
export function tablesOf(array: AwkArray): Tables {
  const indexes: number[] = [];
  const others: Key[] = [];
  const blocks = new Set<number>();
  let waste = 0;
  array.forEach((_, key) => {
    // gawk decides by a smaller size than the one that it then takes.
    if (
      !array.startedWithIndex || typeof key === "string" || waste + blockSize(key, 9) > MAX_WASTE
    ) {
      return void others.push(key);
    }
    const size = blockSize(key, 10);
    if (!blocks.has(key & -size)) waste += size;
    blocks.add(key & -size);
    indexes.push(key);
    waste--;
  });
  const { texts, integers } = hashedTables(others);
  return { texts, integers: integers.concat(indexes.sort((a, b) => a - b)) };
}

/** The subscripts of an array, as a `for` loop visits them. */
export function naturalOrder(array: AwkArray): Key[] {
  const { texts, integers } = tablesOf(array);
  return texts.concat(integers);
}
