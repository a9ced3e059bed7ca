import type { Process } from "../../process/process.ts";
import type { Clock } from "../../wasm/host/time_calls.ts";
import { sqliteExtension } from "../sqlite/python/extension.ts";

/** Bytes in, bytes out. */
export type Exchange = (request: Uint8Array) => Uint8Array;

/** Python modules whose work the host does. They reach it with `_host.call(name, bytes)`. */
export interface Extension {
  name: string;
  /** Python source by module name. Each is compiled when it is imported. */
  modules: Readonly<Record<string, string>>;
  /** Runs on a process's first call. `callPython` reaches what `_host.serve(name, f)` was given. */
  open(process: Process, callPython: Exchange, clock: Clock): Session;
}

/** An extension at work for one process. */
export interface Session {
  /** It may return a promise only when `canWait` is true. */
  call(request: Uint8Array, canWait: boolean): Uint8Array | Promise<Uint8Array>;
  close(): void;
}

/** Every extension. */
export const EXTENSIONS: readonly Extension[] = [sqliteExtension];
