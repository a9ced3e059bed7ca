// deno-lint-ignore-file require-await -- the interface is asynchronous
import type { StoredValue, WorkspaceStore } from "../store.ts";

/** A store in this process's memory, for tests and for a single long-lived server. */
export function createMemoryStore(): WorkspaceStore {
  const values = new Map<string, StoredValue>();
  let writes = 0;
  const write = (key: string, value: Uint8Array | undefined): void => {
    if (value) values.set(key, { value: new Uint8Array(value), version: String(++writes) });
    else values.delete(key);
  };
  return {
    maxValueBytes: 1024 * 1024,
    isInMemory: true,
    async get(key) {
      const stored = values.get(key);
      return stored && { ...stored, value: stored.value.slice() };
    },
    put: async (key, value) => write(key, value),
    async swap(key, value, expected) {
      if (values.get(key)?.version !== expected) return false;
      write(key, value);
      return true;
    },
    delete: async (key) => write(key, undefined),
    async *list(prefix) {
      yield* [...values.keys()].filter((key) => key.startsWith(prefix));
    },
  };
}
