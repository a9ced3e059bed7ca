import { checkNumber } from "../../../src/core/values.ts";
import { Workspace } from "../fs/workspace.ts";
import { type Limits, MOST_SAVED_BYTES, resolveLimits, withRoomFor } from "../limits.ts";
import {
  type OpenSandbox,
  openSandbox,
  type VirtualSandbox,
  type VirtualSandboxOptions,
} from "../sandbox.ts";
import type { SavedSession } from "../shell/saved.ts";
import { History, type Loaded, type SaveResult } from "./history.ts";
import type { WorkspaceStore } from "./store.ts";
import { Vault } from "./vault.ts";

/** Options of {@linkcode openVirtualSandbox}. */
export interface OpenVirtualSandboxOptions extends VirtualSandboxOptions {
  /** Names the workspace. Whoever can choose an id can read that workspace. */
  id: string;
  /** Where it is kept. */
  store: WorkspaceStore;
  /** Milliseconds after each save at which the workspace expires. Default: never. */
  ttl?: number;
}

/** A virtual sandbox that can outlive its process. */
export interface PersistentSandbox extends VirtualSandbox {
  /** The id that reopens it. */
  readonly id: string;
  /** Whether it was found in the store. If not, it is new, or had expired or been deleted. */
  readonly restored: boolean;
  /**
   * Saves the files, directory, variables, functions and offload numbers, all or nothing.
   * @throws {WorkspaceConflictError} When another writer saved first.
   */
  save(): Promise<SaveResult>;
}

/** The shell's state, and what a chat remembers of its turns. */
export type StoredSession = SavedSession & { journal?: unknown };

const SMALLEST_VALUE = 16_384;

/** @throws {TypeError} When the options cannot describe a saved workspace. */
export function checkStorage(
  { store, ttl, bashOptions }: Omit<OpenVirtualSandboxOptions, "id">,
): void {
  checkNumber("ttl", ttl);
  if (typeof store?.swap !== "function") {
    throw new TypeError("store must be a WorkspaceStore, such as createDenoKvStore(kv) gives");
  }
  checkNumber("store.maxValueBytes", store.maxValueBytes ?? 0, SMALLEST_VALUE);
  if (bashOptions?.fs) {
    throw new TypeError(
      "A saved workspace cannot use bashOptions.fs, whose files it would not hold",
    );
  }
}

/** The default for one file, and for all of them, where they need not fit in memory. */
const STORED_BYTES = 8 * 2 ** 30;

/** The option `limits`, with the defaults that a store allows. */
export function limitsIn(
  { store, limits: given = {}, bashOptions }: Omit<OpenVirtualSandboxOptions, "id">,
): Partial<Limits> {
  if (store.isInMemory || bashOptions?.executionLimitProfile === "hardened") return given;
  const { maxWorkspaceBytes = STORED_BYTES, maxFileBytes = STORED_BYTES } = given;
  return { ...given, maxWorkspaceBytes, maxFileBytes };
}

/** A workspace's last save, if it has one. `history` makes the next. */
export interface Stored {
  history: History<StoredSession>;
  state?: Loaded<StoredSession>;
}

/** Reads the index of a workspace's last save. */
export async function loadWorkspace(
  vault: Vault,
  options: OpenVirtualSandboxOptions,
): Promise<Stored> {
  const { ttl } = options;
  const limits = limitsIn(options);
  const history = new History<StoredSession>(vault, ttl === Infinity ? undefined : ttl);
  // The workspace keeps this object, whose limits are settled once its size is known.
  const live = resolveLimits(withRoomFor(MOST_SAVED_BYTES, limits));
  const state = await history.load(() => new Workspace(live, vault));
  Object.assign(live, resolveLimits(withRoomFor(state?.workspace.usedBytes ?? 0, limits)));
  return { history, state };
}

/** Opens a sandbox on a store. Its `destroy` also gives back what it holds there. */
export async function openStored(
  given: OpenVirtualSandboxOptions,
): Promise<OpenSandbox & Stored & { vault: Vault }> {
  const { id, store, ttl: _ttl, files, ...rest } = given;
  const options = { ...rest, limits: limitsIn(given) };
  const vault = new Vault(store, id, resolveLimits(options.limits));
  try {
    const { history, state } = await loadWorkspace(vault, given);
    const opened = openSandbox(state ? options : { ...options, files }, state, vault);
    const { destroy } = opened.sandbox;
    opened.sandbox.destroy = () => destroy().finally(() => vault.close());
    return { ...opened, history, state, vault };
  } catch (error) {
    await vault.close();
    throw error;
  }
}

/**
 * Opens the virtual sandbox that was last saved under an id, or else a new one with `files`.
 *
 * @throws {WorkspaceDamagedError} When the stored index is not what was saved.
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createMemoryStore, openVirtualSandbox } from "@sluice/sluice";
 *
 * const store = createMemoryStore();
 * const first = await openVirtualSandbox({ id: "chat-1", store });
 * await first.exec("echo 42 > answer.txt");
 * await first.save();
 *
 * const second = await openVirtualSandbox({ id: "chat-1", store });
 * assert.equal(await second.readFile("answer.txt"), "42\n");
 * ```
 */
export async function openVirtualSandbox(
  given: OpenVirtualSandboxOptions,
): Promise<PersistentSandbox> {
  checkStorage(given);
  const { history, state, sandbox, withState } = await openStored(given);
  const journal = state?.session.journal;
  const { destroy } = sandbox;
  let saving: Promise<unknown> | undefined;
  return Object.assign(sandbox, {
    id: given.id,
    restored: state !== undefined,
    save(): Promise<SaveResult> {
      const saved = withState(({ workspace, session }) =>
        history.save({ workspace, session: { ...session, journal } })
      );
      saving = Promise.allSettled([saving, saved]).then(() => {});
      return saved;
    },
    // A save that was handed to `waitUntil` must outlast the request's clean-up.
    destroy: () => saving?.then(destroy) ?? destroy(),
  });
}
