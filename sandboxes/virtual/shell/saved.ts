import type { Workspace } from "../fs/workspace.ts";

/** All that a sandbox remembers. */
export interface SandboxState {
  workspace: Workspace;
  session: SavedSession;
}

/** A shell variable as JSON. */
export interface SavedVariable {
  /** The letters that `declare` takes, such as `x` for exported or `A` for associative. */
  flags: string;
  /** An array is a list of keys and values. Absent when the variable is only declared. */
  value?: string | [string, string][];
}

/** What a sandbox remembers between calls besides its files, as JSON. */
export interface SavedSession {
  cwd: string;
  variables: [name: string, variable: SavedVariable][];
  /** Each function's definition, as shell source. */
  functions: string[];
  /** The names of the functions that `export -f` hands to child shells. */
  exportedFunctions?: string[];
  /** The last number that `nextNumber` gave in each series. */
  counts: [series: string, count: number][];
}
