// Reads an isolate's memory from V8 itself, which must run with --expose-gc --expose-statistics.
declare function gc(): void;
declare function getV8Statistics(): Record<string, number>;

/** A change smaller than this is not worth a collection. */
const STEP_BYTES = 1e6;

/** The JavaScript heap, and what lies outside it: array buffers and WebAssembly memory. */
function used(): number {
  const statistics = getV8Statistics();
  return Object.keys(statistics).filter((name) => /_live_bytes$|external_allocated/.test(name))
    .reduce((sum, name) => sum + statistics[name], 0);
}

/** The memory that is reachable now. Buffers are freed by the collection after their last. */
export function reachable(): number {
  gc();
  gc();
  return used();
}

/**
 * The most memory that was reachable during `work`. It is read whenever a command looks at the
 * clock, which is every million steps, and whenever memory grows or a large value is converted.
 */
export async function peakDuring(work: () => Promise<unknown>): Promise<number> {
  let peak = reachable();
  let floor = peak;
  const sample = (): void => {
    if (used() < Math.max(peak + STEP_BYTES, floor + 4 * STEP_BYTES)) return;
    peak = Math.max(peak, floor = reachable());
  };
  const isLarge = (value: unknown): boolean => (value as string)?.length >= STEP_BYTES;
  const watch = (owner: object, name: string, always = false): () => void => {
    const original = Reflect.get(owner, name);
    const install = (value: unknown) => void Object.defineProperty(owner, name, { value, writable: true, configurable: true });
    install(function (this: unknown, ...args: unknown[]) {
      const result = original.apply(this, args);
      if (always || isLarge(args[0]) || isLarge(result) || isLarge(this)) sample();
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
