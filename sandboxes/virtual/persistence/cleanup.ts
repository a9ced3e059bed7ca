import { FORMAT, randomName } from "./format.ts";
import { Repository, type StoredHead } from "./repository.ts";
import { readIndex } from "./snapshot.ts";
import type { WorkspaceStore } from "./store.ts";

/**
 * Deletes the blobs that no save uses, or ever can.
 *
 * A blob's name starts with the head that its writer built on. Listing comes before reading the
 * head, so a listed blob of another head belongs to a writer that has already won or can no longer
 * win. That makes this safe beside any number of writers.
 */
export async function collectGarbage(repo: Repository): Promise<void> {
  const listed = await repo.blobs();
  const garbage = await repo.readFromHead(async (head) => {
    const used = new Set<string>();
    if (head?.index) {
      const { pages, blobs } = await readIndex(repo, head.index);
      for (const { blob } of [...head.index, ...pages.flat()]) used.add(blob);
      for (const blob of Object.keys(blobs)) used.add(blob);
    }
    return listed.filter((blob) => !used.has(blob) && blob.split(".")[0] !== head?.save);
  });
  await repo.deleteKeys(garbage.map((blob) => repo.keyOf(blob)));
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
  await repo.deleteHead();
  await repo.deleteKeys(await repo.extraKeys());
  await collectGarbage(repo);
}

/** What {@linkcode sweepWorkspaces} did. */
export interface SweepResult {
  /** The ids of the workspaces that had expired, and are now deleted. */
  expired: string[];
  /** Why any workspace could not be swept. The others were. */
  errors: unknown[];
}

/**
 * Deletes expired workspaces, and the data that interrupted saves and deletes left behind. Call it
 * on a schedule; it is safe while workspaces are in use.
 */
export async function sweepWorkspaces(store: WorkspaceStore): Promise<SweepResult> {
  const result: SweepResult = { expired: [], errors: [] };
  for (const repo of await Repository.all(store)) {
    try {
      // Listed first, so that none belongs to a workspace that starts after the head is read.
      const extras = await repo.extraKeys();
      const head = await repo.readHead();
      const isGone = head && hasExpired(head) && await repo.swapHead(undefined, head);
      if (isGone && head.index) result.expired.push(head.id);
      if (isGone || !head) await repo.deleteKeys(extras);
      await collectGarbage(repo);
    } catch (error) {
      result.errors.push(error);
    }
  }
  return result;
}
