import { CommandError } from "../../command/mod.ts";
import { spread } from "../../lib/regex/bytes.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import type { Address, Instruction } from "./script.ts";
import type { LineSource } from "./streams.ts";

const [UNOPENED, OPEN, CLOSED] = [0, 1, 2];

/** Decides which instructions apply to a line, and remembers the ranges that are open. */
export class Selector {
  readonly #input: LineSource;
  readonly #states: Uint8Array;
  /** The last line of each open range that ends at `+N` or `~N`. */
  readonly #ends: number[] = [];
  #lastRegex: Regex | undefined;

  constructor(program: Instruction[], input: LineSource) {
    this.#input = input;
    this.#states = Uint8Array.from(
      program,
      ({ from }) => from?.kind === "line" && from.line === 0 ? OPEN : UNOPENED,
    );
  }

  /** The regex to use for one that may be empty. */
  use(regex: Regex | undefined): Regex {
    this.#lastRegex = regex ?? this.#lastRegex;
    if (!this.#lastRegex) throw new CommandError("no previous regular expression");
    return this.#lastRegex;
  }

  /** Whether the range of the instruction at `index` goes on after this line. */
  isOpen(index: number): boolean {
    return this.#states[index] === OPEN;
  }

  selects({ from, to }: Instruction, index: number, text: string): boolean {
    if (from === undefined) return true;
    if (to === undefined) return this.#matches(from, text);
    const line = this.#input.number;
    const opens = this.#states[index] !== OPEN;
    if (opens) {
      // A first line that `n` or `d` went past still opens its range.
      const isReached = from.kind === "line"
        ? this.#states[index] === UNOPENED && line >= from.line
        : this.#matches(from, text);
      if (!isReached) return false;
      this.#states[index] = OPEN;
      if (to.kind === "pattern") return true;
      if (to.kind === "following") this.#ends[index] = line + to.count;
      if (to.kind === "multiple") this.#ends[index] = to.count && line + to.count - line % to.count;
    }
    const last = to.kind === "line" ? to.line : this.#ends[index];
    if (last === undefined ? this.#matches(to, text) : line >= last) this.#states[index] = CLOSED;
    return to.kind !== "line" || line <= last || (opens && this.#matches(from, text));
  }

  #matches(address: Address, text: string): boolean {
    const line = this.#input.number;
    switch (address.kind) {
      case "pattern": {
        const regex = this.use(address.regex);
        return regex.test(regex.needsSpread ? spread(text) : text);
      }
      case "line":
        return line === (address.line || 1);
      case "step":
        return line >= address.line && (line - address.line) % address.step === 0;
      default:
        return this.#input.done;
    }
  }
}
