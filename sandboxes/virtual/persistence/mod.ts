export { deleteWorkspace } from "./cleanup.ts";
export { WorkspaceConflictError, WorkspaceDamagedError } from "./errors.ts";
export type { SaveResult } from "./history.ts";
export {
  openVirtualSandbox,
  type OpenVirtualSandboxOptions,
  type PersistentSandbox,
} from "./open.ts";
export type { StoredValue, WorkspaceStore, WorkspaceStoreOptions } from "./store.ts";
export { createDenoKvStore } from "./stores/deno_kv.ts";
export { createDurableObjectStore } from "./stores/durable_object.ts";
export { createMemoryStore } from "./stores/memory.ts";
export { createR2Store, type R2Binding, type R2StoreOptions } from "./stores/r2.ts";
export { type SweepResult, sweepWorkspaces } from "./sweep.ts";
