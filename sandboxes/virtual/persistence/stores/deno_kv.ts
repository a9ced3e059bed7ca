import { namespaceOf, type WorkspaceStore, type WorkspaceStoreOptions } from "../store.ts";

/** The part of `Deno.AtomicOperation` that the store uses. */
export interface DenoKvOperation {
  /** Makes the commit depend on a key's version. */
  check(check: { key: string[]; versionstamp: string | null }): DenoKvOperation;
  /** Writes a key. */
  set(key: string[], value: unknown): DenoKvOperation;
  /** Deletes a key. */
  delete(key: string[]): DenoKvOperation;
  /** Applies all of it, or nothing. */
  commit(): Promise<{ ok: boolean }>;
}

/**
 * The part of `Deno.Kv` that the store uses.
 * @internal
 */
export interface DenoKv {
  /** Reads a key. */
  get(key: string[]): Promise<{ value: unknown; versionstamp: string | null }>;
  /** Lists the entries below a key. */
  list(selector: { prefix: string[] }): AsyncIterable<{ key: readonly unknown[] }>;
  /** Starts a transaction. */
  atomic(): DenoKvOperation;
}

/** Keeps workspaces in the database that `Deno.openKv()` gives. */
export function createDenoKvStore(kv: DenoKv, options: WorkspaceStoreOptions = {}): WorkspaceStore {
  const namespace = namespaceOf(options);
  const partsOf = (key: string): string[] => [namespace, ...key.split("/").filter(Boolean)];
  // Deno KV lists values along with their keys. An empty marker beside each blob keeps the listing
  // after a save from reading the whole workspace.
  const markerOf = (key: string): string[] => partsOf(`keys/${key}`);
  const change = (key: string, value: Uint8Array | undefined): DenoKvOperation =>
    value
      ? kv.atomic().set(partsOf(key), value).set(markerOf(key), null)
      : kv.atomic().delete(partsOf(key)).delete(markerOf(key));
  const commit = async (key: string, value: Uint8Array | undefined): Promise<void> => {
    if (!(await change(key, value).commit()).ok) throw new Error(`Deno KV refused to write ${key}`);
  };
  return {
    maxValueBytes: 64_000,
    async get(key) {
      const { value, versionstamp } = await kv.get(partsOf(key));
      if (versionstamp === null) return undefined;
      return {
        value: value instanceof Uint8Array ? value : new Uint8Array(),
        version: versionstamp,
      };
    },
    put: commit,
    async swap(key, value, expected) {
      const check = { key: partsOf(key), versionstamp: expected ?? null };
      return (await change(key, value).check(check).commit()).ok;
    },
    delete: (key) => commit(key, undefined),
    async *list(prefix) {
      for await (const { key } of kv.list({ prefix: markerOf(prefix) })) {
        yield key.slice(2).join("/");
      }
    },
  };
}
