import process from "node:process";

/** Whether this is Cloudflare's runtime. */
export function isWorkers(): boolean {
  return globalThis.navigator?.userAgent === "Cloudflare-Workers";
}

/** How long Cloudflare lets {@linkcode keepRequestAlive} hold a request whose client has gone. */
export const WAIT_UNTIL_MS = 30_000;

/**
 * On Workers, a request whose client hangs up never resumes its waiting work, so no `finally` runs.
 * This holds the current request until `work` has settled. Elsewhere it does nothing.
 */
export function keepRequestAlive(work: Promise<unknown>): void {
  if (!isWorkers()) return;
  // Unlike an import, this does not trouble the bundlers of other runtimes.
  const platform = process.getBuiltinModule("cloudflare:workers") as {
    waitUntil(work: Promise<unknown>): void;
  };
  platform.waitUntil(Promise.allSettled([work]));
}
