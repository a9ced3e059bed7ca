import { Utf8, type Value } from "./host/services.ts";

/** The memory that a value holds, roughly. It also measures the work of handing one over. */
export function sizeOf(value: Value): number {
  if (typeof value === "string" || value instanceof Uint8Array) return 8 + value.length;
  return Array.isArray(value) ? value.reduce((size, item) => size + sizeOf(item), 8) : 8;
}

/**
 * Everything that the host has told a script. Without JSPI an engine cannot wait, as `execSync`
 * must. So it is thrown away, and when the answer is in, a new one runs the script again and is
 * told the same things. Nothing happens twice, and the script cannot tell.
 */
export class Journal {
  readonly #entries: ({ thrown: unknown } | Value)[] = [];
  #room: number;
  #next = 0;

  /** With no `room`, nothing is kept. */
  constructor(room: number) {
    this.#room = room;
  }

  /** Whether the script is still catching up. */
  get isReplaying(): boolean {
    return this.#next < this.#entries.length;
  }

  /** Whether all of it fitted. */
  get isWhole(): boolean {
    return this.#room > 0;
  }

  rewind(): void {
    this.#next = 0;
  }

  /** Calls `produce`, or repeats what it gave or threw before. */
  record<T extends Value>(produce: () => T): T {
    if (!this.isWhole) return produce();
    if (this.isReplaying) {
      const entry = this.#entries[this.#next++];
      if (entry instanceof Object && "thrown" in entry) throw entry.thrown;
      return entry as T;
    }
    try {
      const value = produce();
      // Bytes may be a view of a file that changes later.
      const Bytes = value instanceof Utf8 ? Utf8 : Uint8Array;
      this.#keep(value instanceof Uint8Array ? new Bytes(value) : value, sizeOf(value));
      return value;
    } catch (thrown) {
      this.#keep({ thrown }, 256);
      throw thrown;
    }
  }

  #keep(entry: { thrown: unknown } | Value, size: number): void {
    this.#next = this.#entries.push(entry);
    if ((this.#room -= size) <= 0) this.#entries.length = 0;
  }
}
