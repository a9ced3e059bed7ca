import type { Ledger } from "../fs/ledger.ts";
import { LimitError, type Limits } from "../limits.ts";

/** The memory of one running command. All its engines share it. */
export class CommandMemory {
  readonly #ledger: Ledger;
  #bytes = 0;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  get limits(): Limits {
    return this.#ledger.limits;
  }

  /** The bytes that the command holds. */
  get bytes(): number {
    return this.#bytes;
  }

  /** How many more it may take. */
  get room(): number {
    return Math.min(this.#ledger.limits.maxMemoryBytes - this.#bytes, this.#ledger.room);
  }

  /** The error for wanting more than {@linkcode CommandMemory.room}. It names the nearer limit. */
  refusal(): LimitError {
    const { limits, room } = this.#ledger;
    return new LimitError(this.room < room ? "maxMemoryBytes" : "maxTotalBytes", limits);
  }

  /** @throws {LimitError} Unless so many more bytes fit. */
  admit(bytes: number): void {
    if (bytes > 0 && bytes > this.room) throw this.refusal();
  }

  /**
   * Takes more memory, or gives some back when `bytes` is negative.
   * @throws {LimitError} When that does not fit.
   */
  reserve(bytes: number): void {
    this.admit(bytes);
    this.#ledger.running += bytes;
    this.#bytes += bytes;
  }

  /** Says how much the command holds now. */
  resize(bytes: number): void {
    this.reserve(bytes - this.#bytes);
  }
}

/** The memory of an engine that is started for a snapshot. It is no user's, so nothing is booked. */
export class StartUpMemory extends CommandMemory {
  override reserve(): void {}
}
