const UNITS: Record<string, number> = { "": 1, k: 1024, K: 1024, M: 1024 ** 2, G: 1024 ** 3 };
const COUNT = /^(?:-(n|c|) ?|--(lines|bytes)[= ])(\d+)([kKMG]?)(?: \/dev\/\w+)?$/;

/** What a real pipe holds before its writer notices that the reader has gone. */
export const PIPE_BYTES = 1 << 16;

/** How much of its input a `head` will read, so that the command before it can be stopped. */
export class Demand {
  #surplus = 0;

  private constructor(readonly unit: "lines" | "bytes", public wanted: number) {}

  /** The demand of a command line, if it is a `head` that reads a fixed amount. */
  static of(name: string, args: readonly string[]): Demand | undefined {
    const match = name === "head" && COUNT.exec(args.join(" ") || "-10");
    if (!match) return undefined;
    const unit = match[1] === "c" || match[2] === "bytes" ? "bytes" : "lines";
    return new Demand(unit, Number(match[3]) * UNITS[match[4]]);
  }

  get isMet(): boolean {
    return this.wanted <= 0;
  }

  /** Whether a real writer would have had SIGPIPE by now. */
  get isExceeded(): boolean {
    return this.#surplus > PIPE_BYTES;
  }

  /** Counts written bytes, and tells whether the demand is met. */
  add(bytes: Uint8Array): boolean {
    let at = 0;
    if (this.unit === "bytes") this.wanted -= at = Math.min(this.wanted, bytes.length);
    else while (!this.isMet && (at = bytes.indexOf(0x0a, at) + 1) > 0) this.wanted--;
    if (this.isMet) this.#surplus += bytes.length - at;
    return this.isMet;
  }
}
