// Providers end a machine at a fixed time after its start, whether or not it is in use.
import { MAX_DELAY_MS } from "../../src/core/abort.ts";
import type { Cloud } from "./cloud_machine.ts";

/** The default of both providers. */
const DEFAULT_IDLE_MS = 300_000;
const RENEWALS_PER_IDLE_TIME = 10;
const RENEWAL_TIMEOUT_MS = 10_000;

/**
 * Makes a machine live until it has been idle for about `idleMs`. A timer runs only during a call,
 * so a machine that nobody destroys still ends, and stops costing money.
 */
export function keptAlive(cloud: Cloud, isNew: boolean, idleMs = DEFAULT_IDLE_MS): Cloud {
  const interval = Math.min(idleMs / RENEWALS_PER_IDLE_TIME, MAX_DELAY_MS);
  let renewedAt = isNew ? Date.now() : -Infinity;

  async function renew(): Promise<void> {
    renewedAt = Date.now();
    // The machine still works after a refusal, as at a plan's limit, and there are nine more tries.
    await cloud.keepFor(idleMs, AbortSignal.timeout(RENEWAL_TIMEOUT_MS)).catch(() => {});
  }

  async function using<Result>(call: () => Promise<Result>): Promise<Result> {
    const renewal = Date.now() - renewedAt >= interval && renew();
    const timer = setInterval(renew, interval);
    try {
      return await call();
    } finally {
      clearInterval(timer);
      await renewal;
    }
  }

  return {
    ...cloud,
    run: (...args) => using(() => cloud.run(...args)),
    download: (path) => using(() => cloud.download(path)),
    upload: (path, content) => using(() => cloud.upload(path, content)),
  };
}
