/** Where readers and writers report their work and their memory. */
export interface Meter {
  /** Counts work, at about 200 steps a microsecond, and tells whether it is time to pause. */
  spend(steps: number): boolean;
  /** Lets other work run. */
  pause(): Promise<void>;
  /** Takes more memory, or gives some back when `bytes` is negative. Throws when there is none. */
  reserve(bytes: number): void;
}

/** Counts work, and pauses if that is due. */
export async function charge(meter: Meter, steps: number): Promise<void> {
  if (meter.spend(steps)) await meter.pause();
}

/** The share of a meter's memory that one job holds, so that it can give all of it back. */
export class Reservation implements Meter {
  readonly #meter: Meter;
  #bytes = 0;

  constructor(meter: Meter) {
    this.#meter = meter;
  }

  spend(steps: number): boolean {
    return this.#meter.spend(steps);
  }

  pause(): Promise<void> {
    return this.#meter.pause();
  }

  reserve(bytes: number): void {
    this.resize(Math.max(0, this.#bytes + bytes));
  }

  /** Says how much the job holds now. */
  resize(bytes: number): void {
    if (bytes !== this.#bytes) this.#meter.reserve(bytes - this.#bytes);
    this.#bytes = bytes;
  }

  release(): void {
    this.resize(0);
  }
}
