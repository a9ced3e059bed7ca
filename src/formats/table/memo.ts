import type { ReadContext, ReadOptions } from "./types.ts";

/** What readings of one content have found out about it. */
export type Memo = Map<string, string>;

/** Nothing counts a memo's memory, so it stays a small share of its file's. */
const FILE_BYTES_PER_CHARACTER = 64;

export function recallFrom(
  memo: Memo | undefined,
  size: number,
  options: ReadOptions,
): ReadContext["recall"] {
  const settings = JSON.stringify(options, Object.keys(options).sort());
  return async (what, find) => {
    if (!memo) return await find();
    const key = `${size} ${settings} ${what}`;
    if (memo.has(key)) return JSON.parse(memo.get(key)!);
    const found = await find();
    const json = JSON.stringify(found);
    if ([...memo, key, json].join().length < size / FILE_BYTES_PER_CHARACTER) memo.set(key, json);
    return found;
  };
}
