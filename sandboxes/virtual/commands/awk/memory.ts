import { LimitError } from "../../limits.ts";
import type { Process } from "../../process/process.ts";
import { AwkArray, ELEMENT_BYTES } from "./array.ts";
import { type Cell, type Content, NumericText } from "./values.ts";

/** Below this length a string costs no more than the cell that holds it. */
const SHORT = 24;
const LONG = 4096;
/** The longest string that every runtime can hold. */
const MAX_STRING = 2 ** 29 - 32;

function lengthOf(content: Content): number {
  if (typeof content === "string") return content.length;
  return content instanceof NumericText ? content.text.length : 0;
}

/** One character past Latin-1 makes each character of its string take two bytes. */
function sizeOf(content: Content): number {
  const text = content instanceof NumericText ? content.text : content;
  return typeof text === "string" ? text.length * (/[\u0100-\uffff]/.test(text) ? 2 : 1) : 0;
}

/**
 * Keeps a program within `maxMemoryBytes`. Growth is charged as it happens and nothing is credited
 * back; when the charges could add up to the limit, what is really alive is counted.
 */
export class Memory {
  /** Bytes outside the variables: call frames and what waits for a pipe. */
  held = 0;
  readonly #process: Process;
  readonly #roots: () => Iterable<Cell>;
  #allowance: number;

  constructor(process: Process, roots: () => Iterable<Cell>) {
    this.#process = process;
    this.#roots = roots;
    this.#allowance = process.memory.room / 4;
  }

  charge(bytes: number): void {
    if ((this.#allowance -= bytes) < 0) this.#count();
  }

  /** Pays for the time that reaching memory takes. */
  spend(steps: number): void {
    this.#process.budget.spend(steps);
  }

  store(cell: Cell, value: Content): void {
    const length = lengthOf(value);
    if (length > SHORT) this.charge(Math.max(0, length - lengthOf(cell.value)));
    cell.value = value;
  }

  /** Refuses a string of this length before it is built. It may need two bytes a character. */
  admit(length: number): void {
    if (length > MAX_STRING) throw new LimitError("maxMemoryBytes", this.#process.limits);
    this.#process.memory.admit(length * 2);
  }

  join(left: string, right: string): string {
    const length = left.length + right.length;
    if (length < LONG) return left + right;
    this.admit(length);
    const joined = left + right;
    // The runtime keeps each appended piece as a node of some 32 bytes. Reading a character merges
    // them, so do that whenever the string has grown by about a sixteenth.
    const shift = 27 - Math.clz32(length);
    if (length >> shift !== Math.max(left.length, right.length) >> shift) {
      this.#process.budget.spend((length >> 4) + (joined.charCodeAt(0) & 1));
    }
    return joined;
  }

  #count(): void {
    const { memory, budget } = this.#process;
    const arrays = new Set<AwkArray>();
    let bytes = this.held;
    const add = ({ value }: Cell, key: string | number = 0): void => {
      bytes += ELEMENT_BYTES + sizeOf(value) + sizeOf(key);
      budget.spend(4);
      if (value instanceof AwkArray) arrays.add(value);
    };
    for (const cell of this.#roots()) add(cell);
    for (const array of arrays) array.forEach(add);
    memory.resize(bytes + arrays.size * 2 * ELEMENT_BYTES);
    // Files and output may grow meanwhile, so they are left half of the room.
    this.#allowance = Math.max(memory.room / 2, memory.bytes / 16);
  }
}
