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

/** Waits until `work` has settled either way, but no longer than `ms`. */
export async function waitAtMost(ms: number, work?: Promise<unknown>): Promise<void> {
  const { promise: late, resolve: giveUp } = Promise.withResolvers<void>();
  const timer = setTimeout(giveUp, Math.min(ms, MAX_DELAY_MS));
  await Promise.race([Promise.allSettled([work]), late]);
  clearTimeout(timer);
}

/** A signal that fires when `own` does, or the caller's if there is one. */
export function eitherSignal(own: AbortSignal, given?: AbortSignal): AbortSignal {
  return given ? AbortSignal.any([own, given]) : own;
}
