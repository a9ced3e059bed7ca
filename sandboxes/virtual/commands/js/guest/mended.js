// Built-in functions that QuickJS gets wrong.

/** Its own makes items that are not enumerable, so that they print as empty. */
async function fromAsync(source, convert, self) {
  const isIterable = source[Symbol.asyncIterator] ?? source[Symbol.iterator];
  const items = [];
  for await (const item of isIterable ? source : Array.from(source)) {
    items.push(convert ? await convert.call(self, item, items.length) : item);
  }
  return items;
}

/** Its own can give a negative number, which spoils hashes such as FNV. */
function asUintN(bits, value) {
  const signed = BigInt.asIntN(bits, value);
  return signed < 0n ? signed + (1n << BigInt(Math.trunc(bits))) : signed;
}

/** To stop early, helpers such as `map` call their source's `return`, even where it has none. */
function closable(iterator) {
  if (iterator.return) return iterator;
  return { next: iterator.next.bind(iterator), return: () => ({ done: true }) };
}

module.exports = { asUintN, closable, fromAsync };
