// A streaming tool yields progress, and its last value is its result.
import { isAsyncIterable } from "./values.ts";

/** Passes on a value. Rejects when nobody listens any more, which ends the tool. */
export type Report = (value: unknown) => Promise<void> | void;

export interface SettleOptions {
  /** Gets the progress on the way. */
  report?: Report;
  /** Whether the objects of a web or Node stream are rows of one result, and not progress. */
  keepsRows?: boolean;
}

/** Bytes, and the text of a web or Node stream, are parts of one result and not progress. */
function isPiece(value: unknown, source: object, keepsRows: boolean): boolean {
  if (value instanceof Uint8Array || value instanceof ArrayBuffer) return true;
  if (!("getReader" in source || "pipe" in source)) return false;
  // The AI SDK puts an iterator on each of its streams, whose objects are drafts of the last one.
  return typeof value === "string" || (keepsRows && !Object.hasOwn(source, Symbol.asyncIterator));
}

async function* prepend(first: unknown, rest: AsyncIterator<unknown>): AsyncGenerator<unknown> {
  try {
    yield first;
    for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
  } finally {
    await rest.return?.();
  }
}

/** A stream that `execute` returned, whose values are the parts of one result. */
export class Pieces implements AsyncIterable<unknown> {
  constructor(private readonly values: AsyncIterator<unknown>) {}

  [Symbol.asyncIterator](): AsyncIterator<unknown> {
    return this.values;
  }
}

/** The result of whatever `execute` returned. */
export async function settle(
  returned: unknown,
  { report, keepsRows = false }: SettleOptions = {},
): Promise<unknown> {
  if (!isAsyncIterable(returned)) return await returned;
  const iterator = returned[Symbol.asyncIterator]();
  const first = await iterator.next();
  if (first.done) return undefined;
  const values = prepend(first.value, iterator);
  if (isPiece(first.value, returned, keepsRows)) return new Pieces(values);
  let last: unknown;
  for await (last of values) await report?.(last);
  return last;
}

/** Hands progress from a tool that runs inside the layers to the AI SDK outside them. */
export class Relay {
  #offer = Promise.withResolvers<{ value: unknown; resume(): void; cancel(reason: Error): void }>();

  /** Waits until the reader has dealt with the value. */
  readonly report: Report = (value) =>
    new Promise((resume, cancel) => this.#offer.resolve({ value, resume, cancel }));

  /** Yields the progress, and then the result if a layer replaced the last value. */
  async *follow(result: Promise<unknown>): AsyncGenerator<unknown> {
    const finished = result.then(() => undefined);
    let last: { value: unknown } | undefined;
    while (true) {
      const offer = await Promise.race([this.#offer.promise, finished]);
      if (!offer) break;
      this.#offer = Promise.withResolvers();
      last = offer;
      try {
        yield offer.value;
        offer.resume();
      } finally {
        // Has no effect after `resume`. It keeps a layer from taking progress for the result.
        offer.cancel(new Error("The tool's output is no longer read"));
      }
    }
    const output = await result;
    if (!last || last.value !== output) yield output;
  }
}
