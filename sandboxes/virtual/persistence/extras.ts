// Values that are kept beside a workspace and go when it does, such as the files behind a chat's
// links. They are there as soon as they are written, and no command can reach them.
import { toBytes } from "../../../src/core/bytes.ts";
import type { Extras } from "../../../src/core/extras.ts";
import { claimHead, hasExpired } from "./cleanup.ts";
import { decodeChecked, encodeChecked, HASH_BYTES, randomName } from "./format.ts";
import { Repository } from "./repository.ts";
import type { WorkspaceStore } from "./store.ts";

/** How long they wait for a workspace's first save. A user may upload a file, and write later. */
const CLAIM_MS = 24 * 60 * 60 * 1000;

/** The values beside one workspace, for the length of one request. */
export function openExtras(store: WorkspaceStore, id: string): Extras {
  const repo = new Repository(store, id);
  let isClaimed = false;
  let isLive = false;
  async function keyToWrite(name: string): Promise<string> {
    isClaimed ||= await claimHead(repo, CLAIM_MS) !== undefined;
    return repo.extraKey(name);
  }
  async function read(name: string): ReturnType<WorkspaceStore["get"]> {
    isLive ||= await repo.readHead().then((head) => head !== undefined && !hasExpired(head));
    return isLive ? await store.get(repo.extraKey(name)) : undefined;
  }
  return {
    maxValueBytes: store.maxValueBytes - HASH_BYTES,
    put: async (name, value) => await store.put(await keyToWrite(name), encodeChecked(value)),
    async get(name) {
      const stored = await read(name);
      const value = stored && decodeChecked(stored.value);
      if (!stored || value) return value;
      throw repo.damaged(`${repo.extraKey(name)} does not match its checksum`);
    },
    async addFlag(name) {
      await store.swap(await keyToWrite(name), toBytes(randomName()), undefined);
    },
    async takeFlag(name) {
      const stored = await read(name);
      return stored !== undefined &&
        await store.swap(repo.extraKey(name), undefined, stored.version);
    },
  };
}
