const WORDS = 63;
const SHUFFLED = 512;
const MODULUS = 2 ** 31 - 1;

/** gawk's generator: BSD's additive one, whose numbers pass through a shuffling table. */
class Generator {
  readonly #words = new Uint32Array(WORDS);
  readonly #table: Uint32Array;
  #at = 0;
  #last: number;

  constructor(seed: number) {
    const words = this.#words;
    words[0] = seed;
    for (let i = 1; i < WORDS; i++) {
      const product = ((words[i - 1] | 0) || 123_459_876) * 16_807 % MODULUS;
      words[i] = product < 0 ? product + MODULUS : product;
    }
    this.#table = Uint32Array.from({ length: SHUFFLED }, () => this.#step());
    this.#last = this.#step();
    for (let i = 0; i < 10 * WORDS; i++) this.next();
  }

  /** 31 bits. */
  next(): number {
    const slot = this.#last % SHUFFLED;
    this.#last = this.#table[slot];
    this.#table[slot] = this.#step();
    return this.#last;
  }

  #step(): number {
    const added = this.#words[this.#at];
    this.#at = (this.#at + 1) % WORDS;
    return (this.#words[this.#at] += added) >>> 1;
  }
}

/** `rand` and `srand`. A seed gives the numbers that it gives in gawk. */
export class Random {
  #seed = 1;
  #generator?: Generator;

  /** Gives the seed that was in use. */
  reseed(seed: number): number {
    const previous = this.#seed;
    this.#seed = seed;
    this.#generator = undefined;
    return previous;
  }

  next(): number {
    const generator = this.#generator ??= new Generator(this.#seed);
    const fraction = (generator.next() / 2 ** 31 + generator.next()) / 2 ** 31;
    // The detour rounds away the last bit, as gawk's does.
    const value = 0.5 + fraction - 0.5;
    return value < 1 ? value : this.next();
  }
}
