/**
 * The signals of the shell runs in which a `tool` call failed. A loop or a pipeline goes on after
 * such a call, so `send` looks here before it delivers a file that may lack data.
 */
export const failedRuns: WeakSet<AbortSignal> = new WeakSet();
