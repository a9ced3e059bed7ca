import type { Engines } from "../../wasm/engines.ts";
import { bytesOf, findEngine, loadEngine } from "../../wasm/load.ts";
import { Pool } from "../../wasm/pool.ts";
import { decodeSnapshot } from "../../wasm/snapshot.ts";
import { boot } from "./boot.ts";
import { linkBridge, WAIT } from "./bridge.ts";
import { SNAPSHOT_LABEL } from "./sources.ts";

/** What every run of one CPython engine shares. It holds no user's data. */
export interface Interpreter {
  pool: Pool;
  stdlib: Uint8Array;
}

type PythonEngine = Required<Engines>["python"];

// Requests share these promises, so on Workers they must not wait for a timer or for I/O.
const interpreters = new WeakMap<PythonEngine["stdlib"], Promise<Interpreter>>();

async function start(
  module: WebAssembly.Module,
  stdlib: Uint8Array,
  prepared: Uint8Array | undefined,
): Promise<Interpreter> {
  // A snapshot that was prepared before an upgrade holds an older runtime, and is passed over.
  const snapshot = (prepared && decodeSnapshot(prepared, SNAPSHOT_LABEL)) ??
    await boot(module, stdlib);
  const pool = new Pool(module, { waits: [WAIT], link: linkBridge, snapshot });
  return { pool, stdlib };
}

/** Loads and starts CPython on first use. */
export function loadInterpreter(engines: Engines | undefined): Promise<Interpreter> {
  const { stdlib, snapshot } = findEngine("python", engines);
  if (!interpreters.has(stdlib)) {
    const module = loadEngine("python", engines);
    interpreters.set(stdlib, start(module, bytesOf(stdlib), snapshot && bytesOf(snapshot)));
  }
  return interpreters.get(stdlib)!;
}
