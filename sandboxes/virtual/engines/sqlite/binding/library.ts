import { decodeText, encodeText } from "../../../process/text.ts";
import type { Heap } from "../../../wasm/heap.ts";
import type { Instance } from "../../../wasm/instance.ts";
import type { Api } from "./api.ts";
import { type Callback, CALLBACKS } from "./callbacks.ts";

const PREFIX = "sqlite3_";
const SHORT_TEXT = 24;

const apis = new WeakMap<Instance, Api>();

function apiOf(instance: Instance): Api {
  if (!apis.has(instance)) {
    const entries = Object.entries(instance.exports).filter(([name]) => name.startsWith(PREFIX));
    apis.set(instance, Object.fromEntries(entries.map(([n, f]) => [n.slice(PREFIX.length), f])));
  }
  return apis.get(instance)!;
}

/** SQLite's C functions, and the moving of values in and out of its memory. */
export class Library {
  readonly api: Api;
  readonly heap: Heap;
  /** The address of the `read` method of databases that stay in the store, if there is a store. */
  storedRead = 0;
  #results = 0;
  #scratch = 0;
  #scratchSize = 0;

  constructor(readonly instance: Instance) {
    this.api = apiOf(instance);
    this.heap = instance.heap;
  }

  /** Room for two results that a function gives through pointers. */
  get results(): number {
    return this.#results ||= this.allocate(8);
  }

  /** The version and the source identifier. */
  get version(): string {
    return `${this.name(this.api.libversion())} ${this.name(this.api.sourceid())}`;
  }

  /** A callback as a C function pointer. */
  pointerTo(name: Callback): number {
    return this.instance.table.length - CALLBACKS.length + CALLBACKS.indexOf(name);
  }

  /** Calls a function that may take long. Only below this call can a read wait for the store. */
  run(entry: Api[string], ...args: number[]): Promise<number> {
    if (!this.storedRead) return this.instance.run(entry, ...args);
    const restore = this.#readWith("readAndWait");
    return this.instance.run(entry, ...args).finally(restore);
  }

  /** For calls that a callback makes in the middle of a {@linkcode Library.run}. */
  withoutWaiting<T>(calls: () => T): T {
    const restore = this.storedRead ? this.#readWith("read") : undefined;
    try {
      return calls();
    } finally {
      restore?.();
    }
  }

  #readWith(callback: Callback): () => void {
    const { heap, storedRead } = this;
    const old = heap.int(storedRead);
    heap.setInt(storedRead, this.pointerTo(callback));
    return () => heap.setInt(storedRead, old);
  }

  /** Zeroed memory. Running out of it throws. */
  allocate(size: number): number {
    const address = this.api.malloc(size);
    this.heap.bytes.fill(0, address, address + size);
    return address;
  }

  /** Allocates a C structure whose members take four bytes each. */
  struct(members: (number | Callback)[]): number {
    const address = this.allocate(4 * members.length);
    members.forEach((member, i) =>
      this.heap.setInt(
        address + 4 * i,
        typeof member === "string" ? this.pointerTo(member) : member,
      )
    );
    return address;
  }

  /** Allocates a C string. */
  copy(text: string): number {
    const bytes = encodeText(text);
    const address = this.allocate(bytes.length + 1);
    this.heap.bytes.set(bytes, address);
    return address;
  }

  /** Copies bytes or a range of them, and a final zero, to memory that the next call overwrites. */
  lend(content: string | Uint8Array, start = 0, end?: number): number {
    const bytes = typeof content === "string" ? encodeText(content) : content;
    const size = (end ??= bytes.length) - start;
    if (size >= this.#scratchSize) {
      this.api.free(this.#scratch);
      this.#scratch = this.api.malloc(this.#scratchSize = size + 1024);
    }
    const [memory, to] = [this.heap.bytes, this.#scratch];
    if (size > SHORT_TEXT) memory.set(bytes.subarray(start, end), to);
    else for (let at = 0; at < size; at++) memory[to + at] = bytes[start + at];
    memory[to + size] = 0;
    return to;
  }

  /** Reads a C string. A null pointer gives an empty one. */
  name(address: number): string {
    return address === 0 ? "" : this.heap.text(address);
  }

  /** Reads text of a known length. Most is short ASCII, for which a decoder is slow to start. */
  text(address: number, length: number): string {
    const memory = this.heap.bytes;
    let text = "";
    if (length <= SHORT_TEXT) {
      for (let at = address; at < address + length && memory[at] < 0x80; at++) {
        text += String.fromCharCode(memory[at]);
      }
    }
    return text.length === length ? text : decodeText(this.heap.span(address, length));
  }
}
