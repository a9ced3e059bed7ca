import { equalBytes, toBytes } from "../../../../src/core/bytes.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { checkNumber } from "../../../../src/core/values.ts";
import { namespaceOf, type WorkspaceStore, type WorkspaceStoreOptions } from "../store.ts";

/** The part of an R2 bucket binding that the store uses. */
export interface R2Binding {
  /** Reads an object. */
  get(
    key: string,
  ): Promise<{ etag: string; uploaded: Date; arrayBuffer(): Promise<ArrayBuffer> } | null>;
  /** Writes an object, and gives null when the condition fails. */
  put(
    key: string,
    value: Uint8Array,
    options?: { onlyIf?: { etagMatches?: string; etagDoesNotMatch?: string } },
  ): Promise<unknown>;
  /** Deletes an object. */
  delete(key: string): Promise<void>;
  /** Lists one page of objects. */
  list(
    options: { prefix: string; cursor?: string },
  ): Promise<{ objects: { key: string }[]; truncated: boolean; cursor?: string }>;
}

// R2 has no conditional delete. So a conditional write of this value takes the key from all other
// writers first, and a reader finishes a delete that was abandoned half way.
const DELETING = "sluice: deleting";
const ABANDONED_MS = 60_000;

/** R2 takes one write a second to a key, and refuses more with code 10058. */
async function patiently<T>(write: () => Promise<T>): Promise<T> {
  for (let tries = 1;; tries++) {
    try {
      return await write();
    } catch (error) {
      if (tries === 3 || !messageOf(error).includes("10058")) throw error;
      await new Promise((resume) => setTimeout(resume, 1100));
    }
  }
}

/** Options of {@linkcode createR2Store}. */
export interface R2StoreOptions extends WorkspaceStoreOptions {
  /** The Worker's limit on subrequests, less what your own code needs. Default: 9,500. */
  maxRequests?: number;
}

/** Keeps workspaces in a Cloudflare R2 bucket. */
export function createR2Store(
  bucket: R2Binding,
  options: R2StoreOptions = {},
): WorkspaceStore {
  const { maxRequests = 9500 } = options;
  checkNumber("maxRequests", maxRequests, 20);
  const root = `${namespaceOf(options)}/`;
  const remove = (key: string): Promise<void> => patiently(() => bucket.delete(root + key));
  return {
    maxValueBytes: 8 * 1024 * 1024,
    maxRequests,
    async get(key) {
      const object = await bucket.get(root + key);
      if (!object) return undefined;
      const value = new Uint8Array(await object.arrayBuffer());
      if (!equalBytes(value, toBytes(DELETING))) {
        return { value, version: object.etag };
      }
      if (Date.now() - object.uploaded.getTime() > ABANDONED_MS) await remove(key);
      return undefined;
    },
    put: async (key, value) => void await bucket.put(root + key, value),
    async swap(key, value, expected) {
      const onlyIf = expected === undefined ? { etagDoesNotMatch: "*" } : { etagMatches: expected };
      const content = value ?? toBytes(DELETING);
      if (await patiently(() => bucket.put(root + key, content, { onlyIf })) === null) return false;
      if (!value) await remove(key);
      return true;
    },
    delete: remove,
    async *list(prefix) {
      let cursor: string | undefined;
      do {
        const page = await bucket.list({ prefix: root + prefix, cursor });
        yield* page.objects.map(({ key }) => key.slice(root.length));
        cursor = page.truncated ? page.cursor : undefined;
      } while (cursor);
    },
  };
}
