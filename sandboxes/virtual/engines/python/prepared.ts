import { unzipSync, zipSync } from "fflate";
import { messageOf } from "../../../../src/core/errors.ts";
import { encodeSnapshot } from "../../wasm/snapshot.ts";
import type { EngineChoices, PartBytes } from "../loader/descriptor.ts";
import { boot, emptyGuest } from "./boot.ts";
import { poolOf } from "./interpreter.ts";
import { SNAPSHOT_LABEL } from "./sources.ts";
import { encodeWheels } from "../wheels/bundle.ts";
import { bytecodeOf } from "./site.ts";
import { readWheels } from "../wheels/wheel.ts";

function without(zip: Uint8Array, modules: readonly string[]): Uint8Array {
  const unseen = new Set(modules);
  const kept = unzipSync(zip, {
    filter({ name }) {
      const [module] = name.split(/[./]/);
      unseen.delete(module);
      return !modules.includes(module);
    },
  });
  if (unseen.size === 0) return zipSync(kept);
  throw new TypeError(`Python's library has no top-level module "${[...unseen][0]}" to leave out`);
}

/** What goes with CPython's metered module: its library, a started interpreter and any wheels. */
export async function preparePython(
  { module, stdlib }: PartBytes,
  { omitPythonModules = [], wheels: sources = [] }: EngineChoices,
): Promise<PartBytes> {
  if (omitPythonModules.length > 0) stdlib = without(stdlib, omitPythonModules);
  const wheels = readWheels(sources);
  const compiled = new WebAssembly.Module(module as BufferSource);
  const snapshot = await boot(compiled, stdlib).catch((cause) => {
    const needed = /No module named '(\w+)/.exec(messageOf(cause))?.[1];
    if (!needed) throw cause;
    throw new TypeError(`python3 needs "${needed}" to start, so it cannot be left out`, { cause });
  });
  const parts = { stdlib, snapshot: encodeSnapshot(snapshot, SNAPSHOT_LABEL) };
  if (wheels.length === 0) return parts;
  const pool = poolOf(compiled, snapshot);
  for (const wheel of wheels) {
    const modules = [...wheel.files.keys()].filter((path) => path.endsWith(".py"));
    for (const path of modules) bytecodeOf(wheel, path, pool, emptyGuest());
  }
  return { ...parts, wheels: encodeWheels(wheels) };
}
