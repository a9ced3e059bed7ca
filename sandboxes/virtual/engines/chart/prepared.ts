import type { PartBytes, PartChanges } from "../loader/descriptor.ts";
import { readMetered } from "../loader/installed.ts";
import { QUICKJS } from "../quickjs/descriptor.ts";
import { abridge } from "./schema.ts";
import { compileLibraries } from "./vega.ts";

/**
 * Never called. Deno and JSR install only packages that are imported, and these three export no
 * manifest to import. Bundlers skip a branch that cannot be reached, so they leave them out.
 */
export function _packages(): unknown {
  // deno-lint-ignore no-constant-condition
  return false ? [import("vega"), import("vega-lite"), import("@resvg/resvg-wasm")] : [];
}

/** Puts bytecode in place of the libraries' sources, and shortens the schema. */
export function prepareChart({ vega, lite, schema }: PartBytes): PartChanges {
  const quickjs = new WebAssembly.Module(
    readMetered(QUICKJS.name, QUICKJS.module!) as BufferSource,
  );
  const bytecode = compileLibraries(quickjs, [vega, lite]);
  return { bytecode, vega: undefined, lite: undefined, schema: abridge(schema) };
}
