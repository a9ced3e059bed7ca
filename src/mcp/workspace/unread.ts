// MCP does not say where a model's step ends. A client may send the calls of one step one after
// another, with any pause between them. So a failure counts as unread until a call quotes something
// that the model can only have from that result or a later one.
import type { Failure } from "../../core/sandbox.ts";

export class UnreadFailures {
  /** Oldest first. */
  #failures: Failure[] = [];
  /** Texts that nobody can guess, each with the newest failure before its result went out. */
  readonly #proofs = new Map<string, Failure>();
  readonly #known = new WeakSet<Failure>();

  get isEmpty(): boolean {
    return this.#failures.length === 0;
  }

  /** Adds the failures that are new, and tells whether there were any. */
  add(failures: readonly Failure[]): boolean {
    const fresh = failures.filter((failure) => !this.#known.has(failure));
    for (const failure of fresh) this.#known.add(failure);
    this.#failures.push(...fresh);
    return fresh.length > 0;
  }

  /** All that is unread, newest first. `current` has the failures of the calls that run now. */
  with(current: readonly Failure[]): Failure[] {
    const fresh = current.filter((failure) => !this.#known.has(failure));
    return [...fresh, ...this.#failures.toReversed()];
  }

  /** Notes that the result which goes out now holds `proof`. */
  offer(proof: string): void {
    if (!this.isEmpty) this.#proofs.set(proof, this.#failures.at(-1)!);
  }

  /** Drops the failures that a call's input shows to have been read. */
  accept(input: unknown): void {
    const text = this.isEmpty ? "" : JSON.stringify(input);
    for (const [proof, newest] of this.#proofs) {
      const count = this.#failures.indexOf(newest) + 1;
      if (count === 0) this.#proofs.delete(proof);
      else if (text.includes(proof)) this.#failures = this.#failures.slice(count);
    }
  }
}
