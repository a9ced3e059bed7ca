import type { Process } from "../../process/process.ts";

/** Bytes in, bytes out. */
export type Exchange = (request: Uint8Array) => Uint8Array;

/** Python modules whose work the host does. They reach it with `_host.call(name, bytes)`. */
export interface Extension {
  name: string;
  /** Python source by module name. Each is compiled when it is imported. */
  modules: Readonly<Record<string, string>>;
  /** Runs on a process's first call. `callPython` reaches what `_host.serve(name, f)` was given. */
  open(process: Process, callPython: Exchange): { call: Exchange; close(): void };
}

/** Every extension. */
export const EXTENSIONS: readonly Extension[] = [];
