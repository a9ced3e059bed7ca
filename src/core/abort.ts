/** A timer with a longer delay would fire at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** Settles as `work` does, but rejects as soon as `signal` fires, even if `work` takes no notice. */
export async function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const stop = () => reject(signal?.reason);
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    return await Promise.race([aborted, work]);
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
