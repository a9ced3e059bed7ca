import { unzipSync, zipSync } from "fflate";
import { messageOf } from "../../../../src/core/errors.ts";
import { encodeSnapshot } from "../../wasm/snapshot.ts";
import type { EngineChoices, PartBytes } from "../loader/descriptor.ts";
import { boot } from "./boot.ts";
import { SNAPSHOT_LABEL } from "./sources.ts";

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

/** The data that goes with CPython's metered module: its library, and a started interpreter. */
export async function preparePython(
  { module, stdlib }: PartBytes,
  { omitPythonModules = [] }: EngineChoices,
): Promise<PartBytes> {
  if (omitPythonModules.length > 0) stdlib = without(stdlib, omitPythonModules);
  try {
    const snapshot = await boot(new WebAssembly.Module(module as BufferSource), stdlib);
    return { stdlib, snapshot: encodeSnapshot(snapshot, SNAPSHOT_LABEL) };
  } catch (cause) {
    const needed = /No module named '(\w+)/.exec(messageOf(cause))?.[1];
    if (!needed) throw cause;
    throw new TypeError(`python3 needs "${needed}" to start, so it cannot be left out`, { cause });
  }
}
