import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { engines } from "../support/sandbox.ts";

/** A store that passes for one outside the process, and lists the calls that it gets. */
export function remoteStore(overrides = {}) {
  const memory = createMemoryStore();
  const calls: string[] = [];
  const logged = (name) => (key, ...rest) => {
    calls.push(`${name} ${key.split("/")[0]}`);
    return memory[name](key, ...rest);
  };
  return {
    maxValueBytes: memory.maxValueBytes,
    ...Object.fromEntries(["get", "put", "swap", "delete", "list"].map((n) => [n, logged(n)])),
    calls,
    keys: (prefix = "") => Array.fromAsync(memory.list(prefix)),
    ...overrides,
  };
}

export const open = (store, options = {}) =>
  openVirtualSandbox({ engines, id: "chat", store, ...options });

/** What a script prints, on both streams. */
export async function printed(sandbox, script: string) {
  const { stdout, stderr } = await sandbox.exec(script);
  return stdout + stderr;
}

/** Runs `task` as if so many hours had passed. */
export async function later(hours: number, task) {
  const { now } = Date;
  Date.now = () => now() + hours * 3_600_000;
  try {
    return await task();
  } finally {
    Date.now = now;
  }
}

/** Delays each call, and its answer, by a random number of microtasks. */
export function jittery(store, random) {
  const pause = async () => {
    for (let turns = random.pick([0, 0, 0, 0, 5, 5, 5, 5, 50, 50, 50, 2000]); turns > 0; turns--) {
      await null;
    }
  };
  const delayed = (method) => async (...args) => {
    await pause();
    const result = await store[method](...args);
    await pause();
    return result;
  };
  return {
    ...store,
    ...Object.fromEntries(["get", "put", "swap", "delete"].map((name) => [name, delayed(name)])),
    async *list(prefix) {
      await pause();
      for await (const key of store.list(prefix)) yield (await pause(), key);
    },
  };
}
