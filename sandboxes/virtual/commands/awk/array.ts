import { isWorkers } from "../../../../src/core/runtime.ts";
import type { Memory } from "./memory.ts";
import { type Cell, type Content, fatal, NumericText, Unbound, type Value } from "./values.ts";

/** A subscript. One that reads as a small whole number is always held as that number. */
export type Key = string | number;

/** About what an element costs beside its key and its value. Workers has smaller pointers. */
export const ELEMENT_BYTES: number = isWorkers() ? 80 : 120;

const CACHED_SIZE = 1000;
const LOOKUP_STEPS = 80;

const MAX_INDEX = 2 ** 31 - 1;

export function isIndex(number: number): boolean {
  return (number | 0) === number && number >= 0;
}

export function keyOf(text: string): Key {
  if (text === "" || text.length > 10) return text;
  let index = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9 || (at === 1 && index === 0)) return text;
    index = index * 10 + digit;
  }
  return index <= MAX_INDEX ? index : text;
}

/** An associative array. */
export class AwkArray {
  size = 0;
  /** Whether the first subscript was a number, which decides the order of a `for` loop. */
  startedWithIndex = false;
  readonly #memory: Memory;
  /** The elements from subscript 1 on, for as long as they come in order. */
  #list: (Cell | undefined)[] = [];
  #map: Map<Key, Cell> | undefined;

  constructor(memory: Memory) {
    this.#memory = memory;
    memory.charge(2 * ELEMENT_BYTES);
  }

  find(key: Key): Cell | undefined {
    if (typeof key === "number" && key > 0 && key <= this.#list.length) return this.#list[key - 1];
    // A large table is not in the processor's cache, and a new string must be hashed.
    if (this.size > CACHED_SIZE) this.#memory.spend(LOOKUP_STEPS);
    return this.#map?.get(key);
  }

  /** The element at `key`, which is created if need be. */
  cell(key: Key): Cell {
    return this.find(key) ?? this.#add(key);
  }

  set(key: Key, value: Content): void {
    this.#memory.store(this.cell(key), value);
  }

  delete(key: Key): void {
    if (this.find(key) === undefined) return;
    if (--this.size === 0) this.clear();
    else if (!this.#map?.delete(key)) this.#list[key as number - 1] = undefined;
  }

  clear(): void {
    this.size = 0;
    this.#list = [];
    this.#map = undefined;
  }

  /** Visits the elements. Those that are not numbered come in the order of their creation. */
  forEach(visit: (cell: Cell, key: Key) => void): void {
    this.#list.forEach((cell, at) => cell && visit(cell, at + 1));
    this.#map?.forEach(visit);
  }

  #add(key: Key): Cell {
    const cell: Cell = { value: undefined };
    const { length } = this.#list;
    this.#memory.charge(ELEMENT_BYTES + (typeof key === "string" ? key.length : 0));
    if (this.size++ === 0) this.startedWithIndex = typeof key === "number";
    // A list that is mostly holes stops growing, or a queue would never give its memory back.
    const fits = this.startedWithIndex && typeof key === "number" && key > 0 &&
      key <= length + (length < 2 * this.size ? 1 : 0);
    if (fits) this.#list[key - 1] = cell;
    else (this.#map ??= new Map()).set(key, cell);
    return cell;
  }
}

/** The scalar in a cell. */
export function scalarOf(content: Content, name: string): Value {
  if (typeof content !== "object" || content instanceof NumericText) return content;
  if (content instanceof Unbound) return undefined;
  throw fatal(`attempt to use array \`${name}' in a scalar context`);
}

/** The array in a cell, which becomes one if it has no value yet. */
export function arrayOf(cell: Cell, name: string, memory: Memory): AwkArray {
  const content = cell.value;
  if (content instanceof AwkArray) return content;
  if (content === undefined) return cell.value = new AwkArray(memory);
  if (content instanceof Unbound) return cell.value = arrayOf(content.origin, name, memory);
  throw fatal(`attempt to use scalar \`${name}' as an array`);
}

/** What a cell holds, once an argument that has since become an array is taken into account. */
export function contentOf({ value }: Cell): Value | AwkArray {
  if (!(value instanceof Unbound)) return value;
  return value.origin.value instanceof AwkArray ? value.origin.value : undefined;
}
