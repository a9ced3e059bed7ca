// The pieces of notes and messages.
import { clip } from "../../core/excerpt.ts";

/** "1 row", "2 rows". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A name or value from the data, short and in quotes. */
export function quoted(text: string): string {
  return JSON.stringify(clip(text, 60));
}

/** The first few items, and how many more there are. */
export function listed(items: readonly string[], most = 5): string {
  const more = items.length > most ? ` and ${items.length - most} more` : "";
  return items.slice(0, most).join(", ") + more;
}

/** Counts the rows of one kind, and remembers where the first and the last are. */
export class Tally {
  count = 0;
  first = 0;
  last = 0;

  add(line: number): void {
    if (this.count++ === 0) this.first = line;
    this.last = line;
  }

  /** A note, unless there are no such rows. `place` is "line" or "row". */
  note(place: string, say: (rows: string) => string): string[] {
    if (this.count === 0) return [];
    const where = `${this.count > 1 ? "first at " : ""}${place} ${this.first}`;
    return [`${say(counted(this.count, "row"))} (${where})`];
  }
}
