import { createVirtualSandbox, type VirtualSandboxOptions } from "../../sandboxes/virtual/mod.ts";

/** The prepared engines in workerd. Deno and Bun find their own. */
export const engines = globalThis.SLUICE_ENGINES;

/** A virtual sandbox that works on the runtime under test. */
export function testSandbox(options: VirtualSandboxOptions = {}) {
  return createVirtualSandbox({ engines, ...options });
}

/** Runs one command in a new sandbox. */
export function run(command: string, options: VirtualSandboxOptions = {}) {
  return testSandbox(options).exec(command);
}

/** Runs `body` as on deployed Workers, where no clock moves during CPU work. */
export async function withFrozenClock<T>(body: () => Promise<T>): Promise<T> {
  const [date, precise] = [Date.now(), performance.now()];
  const realNow = Date.now;
  const own = Object.getOwnPropertyDescriptor(performance, "now");
  Date.now = () => date;
  Object.defineProperty(performance, "now", { value: () => precise, configurable: true });
  try {
    return await body();
  } finally {
    Date.now = realNow;
    if (own) Object.defineProperty(performance, "now", own);
    else delete performance.now;
  }
}
