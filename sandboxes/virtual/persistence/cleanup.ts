import { readIndex } from "./blob_reader.ts";
import { FORMAT, randomName } from "./format.ts";
import { readLeases } from "./lease.ts";
import { Repository, type StoredHead } from "./repository.ts";
import type { WorkspaceStore } from "./store.ts";

/**
 * The blobs that no save or open sandbox uses, or ever can.
 *
 * A blob's name starts with the head that its writer built on. Listing comes before reading the
 * head, so a listed blob of another head belongs to a writer that has already won or can no longer
 * win, or else to a lease. A lease ends only after the save that takes over its blobs, and a reader
 * looks at the head again after it has taken one. So if the head has not moved while the leases
 * were read, this is safe beside any number of readers and writers.
 */
export async function findGarbage(repo: Repository): Promise<string[]> {
  const listed = await repo.blobs();
  while (true) {
    const { save, unused } = await repo.readFromHead(async (head) => {
      const used = new Set<string>();
      if (head?.index) {
        const { pages, blobs } = await readIndex(repo, head.index);
        for (const { blob } of [...head.index, ...pages.flat()]) used.add(blob);
        for (const blob of Object.keys(blobs)) used.add(blob);
      }
      const unused = listed.filter((blob) => !used.has(blob) && blob.split(".")[0] !== head?.save);
      return { save: head?.save, unused };
    });
    const isLeased = await readLeases(repo);
    if (unused.length > 0 && (await repo.readHead())?.save !== save) continue;
    return unused.filter((blob) => !isLeased(blob)).map((blob) => repo.keyOf(blob));
  }
}

export async function collectGarbage(repo: Repository): Promise<void> {
  await repo.deleteKeys(await findGarbage(repo));
}

/** Whether a workspace has outlived its `ttl`. */
export function hasExpired(head: StoredHead): boolean {
  return head.expiresAt !== undefined && head.expiresAt <= Date.now();
}

/**
 * Gives a new or expired workspace an empty head, so that its data never lies without one. A sweep
 * may clear that data after `lifetime`, unless a save comes first. Gives the current head.
 */
export async function claimHead(
  repo: Repository,
  lifetime: number,
): Promise<StoredHead | undefined> {
  const head = await repo.readHead();
  if (head && !hasExpired(head)) return head;
  const expired = head ? await repo.extraKeys() : [];
  const expiresAt = Date.now() + lifetime;
  if (await repo.swapHead({ format: FORMAT, id: repo.id, save: randomName(), expiresAt }, head)) {
    await repo.deleteKeys(expired);
  }
  return await repo.readHead();
}

/** Deletes a workspace and all of its data, even a damaged one. It need not exist. */
export async function deleteWorkspace(store: WorkspaceStore, id: string): Promise<void> {
  const repo = new Repository(store, id);
  // In this order, a save that counted on a lease finds its head gone.
  await repo.deleteKeys(await repo.leaseKeys());
  await repo.deleteHead();
  await repo.deleteKeys(await repo.extraKeys());
  await collectGarbage(repo);
}
