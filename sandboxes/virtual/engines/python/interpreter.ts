import type { EngineParts } from "../../process/engines.ts";
import { Pool } from "../../wasm/pool.ts";
import { decodeSnapshot, type Snapshot } from "../../wasm/snapshot.ts";
import { boot } from "./boot.ts";
import { linkBridge, WAIT } from "./bridge.ts";
import { SNAPSHOT_LABEL } from "./sources.ts";

/** What every run of one CPython engine shares. It holds no user's data. */
export interface Interpreter {
  pool: Pool;
  stdlib: Uint8Array;
}

// Requests share these promises, so on Workers they must not wait for a timer or for I/O.
const interpreters = new WeakMap<Uint8Array, Promise<Interpreter>>();

export function poolOf(module: WebAssembly.Module, snapshot: Snapshot): Pool {
  return new Pool(module, { waits: [WAIT], link: linkBridge, snapshot });
}

async function start(
  module: WebAssembly.Module,
  stdlib: Uint8Array,
  prepared: Uint8Array | undefined,
): Promise<Interpreter> {
  // A snapshot that was prepared before an upgrade holds an older runtime, and is passed over.
  const snapshot = (prepared && decodeSnapshot(prepared, SNAPSHOT_LABEL)) ??
    await boot(module, stdlib);
  return { pool: poolOf(module, snapshot), stdlib };
}

/** Loads and starts CPython on first use. */
export function loadInterpreter(engines: EngineParts): Promise<Interpreter> {
  const [module, stdlib] = [engines.module("python"), engines.data("python", "stdlib")];
  if (!interpreters.has(stdlib)) {
    const isPrepared = engines.has("python", "snapshot");
    const snapshot = isPrepared ? engines.data("python", "snapshot") : undefined;
    interpreters.set(stdlib, start(module, stdlib, snapshot));
  }
  return interpreters.get(stdlib)!;
}
