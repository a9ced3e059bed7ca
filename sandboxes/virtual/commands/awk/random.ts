/** `rand` and `srand`. A seed always gives the same numbers, though not those that gawk gives. */
export class Random {
  #seed = 1;
  #state = 1;

  /** Gives the seed that was in use. */
  reseed(seed: number): number {
    const previous = this.#seed;
    this.#seed = this.#state = seed;
    return previous;
  }

  next(): number {
    return ((this.#bits() >>> 5) * 2 ** 26 + (this.#bits() >>> 6)) / 2 ** 53;
  }

  /** SplitMix32. */
  #bits(): number {
    let mixed = this.#state = this.#state + 0x9e3779b9 | 0;
    mixed = Math.imul(mixed ^ mixed >>> 16, 0x21f0aaad);
    mixed = Math.imul(mixed ^ mixed >>> 15, 0x735a2d97);
    return mixed ^ mixed >>> 15;
  }
}
