// Decides which entry of the text each part of a changed collection comes from.
import type { Entry } from "./parse.ts";
import { isCollection, type Value } from "./values.ts";
import type { Writer } from "./write.ts";

/** One entry of the result. Without `entry` it is new. */
export interface Match {
  entry?: Entry;
  name?: string;
  value: Value;
}

/** With more pairs of changed items than this, they are paired in order and not by likeness. */
const MAX_PAIRS = 40_000;
const STEPS_PER_COMPARISON = 40;

/** How many members two values share. */
function likeness(a: Value, b: Value, { ctx, identities }: Writer): number {
  if (!isCollection(a) || !isCollection(b)) return 0;
  const other = new Map<unknown, Value>(b.entries());
  ctx.spend(other.size * STEPS_PER_COMPARISON);
  return [...a.entries()]
    .filter(([key, value]) =>
      other.has(key) && identities.of(value) === identities.of(other.get(key)!)
    ).length;
}

/** An item keeps its comments wherever it moves, and a changed item those of the one most like it. */
export function matchItems(
  entries: readonly Entry[],
  items: readonly Value[],
  writer: Writer,
): Match[] {
  const idOf = (value: Value): number => writer.identities.of(value);
  const matches: Match[] = items.map((value) => ({ value }));
  const free = new Set(entries);
  const pair = (match: Match, entry: Entry | undefined): void => {
    if (entry && !match.entry && free.delete(entry)) match.entry = entry;
  };
  if (entries.length === items.length) {
    matches.forEach((match, i) =>
      idOf(match.value) === idOf(entries[i].node.value) && pair(match, entries[i])
    );
  }
  const equals = Map.groupBy([...free].reverse(), ({ node }) => idOf(node.value));
  for (const match of matches) if (!match.entry) pair(match, equals.get(idOf(match.value))?.pop());

  const changed = matches.filter(({ entry }) => !entry);
  if (changed.length * free.size <= MAX_PAIRS) {
    changed
      .flatMap((match) =>
        [...free].map((entry) => ({
          match,
          entry,
          shared: likeness(entry.node.value, match.value, writer),
        }))
      )
      .filter(({ shared }) => shared > 0).sort((a, b) => b.shared - a.shared)
      .forEach(({ match, entry }) => pair(match, entry));
  }
  // What is left was changed beyond recognition if it stands where an old item stood.
  const following = new Map<Entry | undefined, Entry>(
    entries.map((entry, i) => [entries[i - 1], entry]),
  );
  matches.forEach((match, i) =>
    (i === 0 || matches[i - 1].entry) && pair(match, following.get(matches[i - 1]?.entry))
  );
  return matches;
}

/** A new key is an old one renamed if it has the value of just one key that is gone. */
export function matchKeys(
  entries: readonly Entry[],
  map: ReadonlyMap<string, Value>,
  { identities }: Writer,
): Match[] {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const gone = Map.groupBy(
    entries.filter(({ name }) => !map.has(name!)),
    ({ node }) => identities.of(node.value),
  );
  return [...map].map(([name, value]) => {
    const renamed = gone.size > 0 && !byName.has(name) ? gone.get(identities.of(value)) : undefined;
    return {
      name,
      value,
      entry: byName.get(name) ?? (renamed?.length === 1 ? renamed.pop() : undefined),
    };
  });
}
