import { headOf, tailOf } from "../../src/core/excerpt.ts";

/** Holds the two ends of a text of any length. */
export class BothEnds {
  readonly #half: number;
  #head = "";
  #tail = "";
  #length = 0;

  constructor(maxLength: number) {
    this.#half = Math.ceil(maxLength / 2);
  }

  add(text: string): void {
    this.#length += text.length;
    const room = this.#half - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    // Trimming only at double the size keeps the copying linear.
    if (this.#tail.length > 2 * this.#half) this.#tail = this.#tail.slice(-this.#half - 1);
  }

  finish(): { text: string; dropped: number } {
    if (this.#length <= 2 * this.#half) return { text: this.#head + this.#tail, dropped: 0 };
    const head = headOf(this.#head, this.#half - 1);
    const tail = tailOf(this.#tail, this.#half);
    const dropped = this.#length - head.length - tail.length;
    return { text: `${head}\n[${dropped} characters dropped]\n${tail}`, dropped };
  }
}

/**
 * Reads one stream of a framed script: `MARK output MARK trailer MARK`. What comes before is a
 * login shell's noise, and what comes after is from background jobs.
 */
export class Capture {
  readonly #mark: string;
  readonly #output: BothEnds;
  readonly #trailer = Promise.withResolvers<string>();
  #marksSeen = 0;
  #pending = "";

  constructor(mark: string, maxLength: number) {
    this.#mark = mark;
    this.#output = new BothEnds(maxLength);
  }

  /** Resolves once the output is complete. */
  get trailer(): Promise<string> {
    return this.#trailer.promise;
  }

  add(text: string): void {
    if (this.#marksSeen === 3) return;
    const parts = (this.#pending + text).split(this.#mark);
    this.#pending = parts.pop()!;
    for (const part of parts) {
      if (this.#marksSeen === 1) this.#output.add(part);
      if (this.#marksSeen === 2) this.#trailer.resolve(part);
      this.#marksSeen++;
    }
    // The end of a chunk may be the beginning of a mark.
    if (this.#marksSeen === 1) this.#flush(this.#mark.length);
  }

  /** The output so far, and how many characters are missing from its middle. */
  finish(): { text: string; dropped: number } {
    if (this.#marksSeen === 1) this.#flush(0);
    return this.#output.finish();
  }

  #flush(keep: number): void {
    const end = Math.max(0, this.#pending.length - keep);
    this.#output.add(this.#pending.slice(0, end));
    this.#pending = this.#pending.slice(end);
  }
}
