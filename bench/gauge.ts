// Reads an isolate's memory from V8 itself, which must run with --expose-gc --expose-statistics.
import { isWorkers } from "../src/core/runtime.ts";

declare function gc(): void;
declare function getV8Statistics(): Record<string, number>;

/**
 * Once a WebAssembly memory has grown, workerd's V8 reports its size rounded up to a power of two.
 * These are the memories that have, each with the bytes that it is reported to have and has not.
 */
let rounded: { memory: WeakRef<WebAssembly.Memory>; excess: number }[] = [];
const entries = new WeakMap<WebAssembly.Memory, typeof rounded[number]>();

WebAssembly.Memory.prototype.grow = new Proxy(WebAssembly.Memory.prototype.grow, {
  apply(grow, memory: WebAssembly.Memory, args) {
    const pages = Reflect.apply(grow, memory, args);
    if (!isWorkers()) return pages;
    const { byteLength } = memory.buffer;
    if (!entries.has(memory)) {
      entries.set(memory, { memory: new WeakRef(memory), excess: 0 });
      rounded.push(entries.get(memory)!);
    }
    entries.get(memory)!.excess = 2 ** Math.ceil(Math.log2(byteLength)) - byteLength;
    return pages;
  },
});

/** The JavaScript heap, and what lies outside it: array buffers and WebAssembly memory. */
function used(): number {
  const statistics = getV8Statistics();
  return Object.keys(statistics).filter((name) => /_live_bytes$|external_allocated/.test(name))
    .reduce((sum, name) => sum + statistics[name], 0) -
    rounded.reduce((sum, { excess }) => sum + excess, 0);
}

/** The memory that is reachable now. Buffers are freed by the collection after their last. */
export function reachable(): number {
  gc();
  gc();
  rounded = rounded.filter(({ memory }) => memory.deref());
  return used();
}

/**
 * The most memory that was reachable during `work`. It is read whenever a command looks at the
 * clock, which is every million steps, and whenever memory grows or a large value is converted.
 * A rise of less than `step` bytes is not worth a collection.
 */
export async function peakDuring(work: () => Promise<unknown>, step = 1e6): Promise<number> {
  let peak = reachable();
  let floor = peak;
  const sample = (): void => {
    if (used() < Math.max(peak + step, floor + 2 * step)) return;
    peak = Math.max(peak, floor = reachable());
  };
  const isLarge = (value: unknown): boolean => (value as string)?.length >= step;
  const watch = (owner: object, name: string, always = false): () => void => {
    const original = Reflect.get(owner, name);
    const install = (value: unknown) =>
      void Object.defineProperty(owner, name, { value, writable: true, configurable: true });
    install(function (this: unknown, ...args: unknown[]) {
      const result = original.apply(this, args);
      if (always || isLarge(args[0]) || isLarge(result)) sample();
      return result;
    });
    return () => install(original);
  };
  const undo = [
    watch(performance, "now", true),
    watch(WebAssembly.Memory.prototype, "grow", true),
    watch(Uint8Array.prototype, "set"),
    watch(TextEncoder.prototype, "encode"),
    watch(TextDecoder.prototype, "decode"),
    watch(JSON, "parse"),
    watch(JSON, "stringify"),
  ];
  try {
    await work();
    return Math.max(peak, reachable());
  } finally {
    for (const restore of undo) restore();
  }
}
