/** A value, and a token that changes whenever the value does. */
export interface StoredValue {
  /** The bytes. */
  value: Uint8Array;
  /** What {@linkcode WorkspaceStore.swap} takes as `expected`. */
  version: string;
}

/**
 * Strongly consistent key-value storage for workspaces. Keys are ASCII, under 150 characters.
 *
 * A key is written either once, by `put`, or only ever by `swap`, and never twice with one value.
 */
export interface WorkspaceStore {
  /** The largest value that the store takes. At least 16,384. */
  readonly maxValueBytes: number;
  /** How many requests the platform allows in one turn, or one sweep. Default: any number. */
  readonly maxRequests?: number;
  /** Set it if the values are in this process's memory, so that moving files there frees none. */
  readonly isInMemory?: boolean;
  /** Reads a key. */
  get(key: string): Promise<StoredValue | undefined>;
  /** Writes a new key. */
  put(key: string, value: Uint8Array): Promise<void>;
  /**
   * Atomically writes a key, or deletes it when `value` is undefined, provided that its version is
   * still `expected` (undefined: that it is absent). Tells whether it was.
   */
  swap(key: string, value: Uint8Array | undefined, expected: string | undefined): Promise<boolean>;
  /** Deletes a key, which may be absent. */
  delete(key: string): Promise<void>;
  /** Every key that starts with `prefix`, which ends in `/`. */
  list(prefix: string): AsyncIterable<string>;
}

/** Options of the ready-made stores. */
export interface WorkspaceStoreOptions {
  /** Keeps the workspaces apart from the application's other data. Default: `sluice`. */
  namespace?: string;
}

/** Checks the namespace. Without a `/`, none can lie inside another. */
export function namespaceOf({ namespace = "sluice" }: WorkspaceStoreOptions): string {
  if (/^[\w.-]{1,100}$/.test(namespace)) return namespace;
  throw new TypeError(
    `The namespace ${JSON.stringify(namespace)} must be 1 to 100 letters, digits, "_", "." or "-"`,
  );
}
