import { sha256 } from "../format.ts";
import { namespaceOf, type WorkspaceStore, type WorkspaceStoreOptions } from "../store.ts";

/** The reads and writes of Durable Object storage, inside a transaction or outside. */
export interface DurableObjectKeys {
  /** Reads a key. */
  get(key: string): Promise<unknown>;
  /** Writes several keys at once. */
  put(entries: Record<string, unknown>): Promise<void>;
  /** Deletes several keys at once. */
  delete(keys: string[]): Promise<unknown>;
}

/**
 * The part of a Durable Object's `ctx.storage` that the store uses.
 * @internal
 */
export interface DurableObjectStorageLike extends DurableObjectKeys {
  /** Lists one page of entries. */
  list(
    options: { prefix: string; startAfter?: string; limit: number },
  ): Promise<Map<string, unknown>>;
  /** Runs reads and writes as one. */
  transaction<T>(work: (keys: DurableObjectKeys) => Promise<T>): Promise<T>;
}

const PAGE = 1000;

/** Keeps workspaces in a Durable Object's own storage, on either of its backends. */
export function createDurableObjectStore(
  storage: DurableObjectStorageLike,
  options: WorkspaceStoreOptions = {},
): WorkspaceStore {
  const root = `${namespaceOf(options)}/`;
  // A listing brings the values along, so it goes over an empty marker beside each of them.
  const markers = `${root}keys/`;
  const read = async (keys: DurableObjectKeys, key: string): ReturnType<WorkspaceStore["get"]> => {
    const found = await keys.get(root + key);
    if (found === undefined) return undefined;
    const value = found instanceof Uint8Array ? found : new Uint8Array();
    return { value, version: sha256(value) };
  };
  const write = async (keys: DurableObjectKeys, key: string, value?: Uint8Array): Promise<void> => {
    // A copy, because a view would be stored with the whole of its buffer.
    if (value) await keys.put({ [root + key]: new Uint8Array(value), [markers + key]: null });
    else await keys.delete([root + key, markers + key]);
  };
  return {
    // The key-value backend takes 128 KiB, and the SQLite one 2 MB.
    maxValueBytes: 128_000,
    get: (key) => read(storage, key),
    put: (key, value) => write(storage, key, value),
    swap: (key, value, expected) =>
      storage.transaction(async (keys) => {
        if ((await read(keys, key))?.version !== expected) return false;
        await write(keys, key, value);
        return true;
      }),
    delete: (key) => write(storage, key),
    async *list(prefix) {
      let page: string[] = [];
      do {
        const range = { prefix: markers + prefix, startAfter: page.at(-1), limit: PAGE };
        page = [...(await storage.list(range)).keys()];
        yield* page.map((key) => key.slice(markers.length));
      } while (page.length === PAGE);
    },
  };
}
