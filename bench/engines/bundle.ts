// Builds a Worker with prepared engines, and starts it in workerd.
import { readdirSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";
import * as esbuild from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { prepare, type PrepareOptions } from "../../sandboxes/virtual/prepare.ts";
import { ROOT } from "../../tests/support/binaries.ts";
import type { Reply, Task } from "./worker.ts";

const KINDS = { js: "ESModule", wasm: "CompiledWasm", bin: "Data" } as const;

const ENTRY = `
import { serve } from ${JSON.stringify(join(ROOT, "bench/engines/worker.ts"))};
import { engines } from "./engines.ts";
export default { fetch: (request) => serve(request, engines) };`;

/** Gives the paths of the Worker's modules, the main one first. */
export async function bundle(options: PrepareOptions): Promise<string[]> {
  await prepare(options);
  const [entry, dist] = ["main.js", "dist"].map((name) => join(options.directory, name));
  writeFileSync(entry, ENTRY);
  await esbuild.build({
    entryPoints: [entry],
    outdir: dist,
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", ...builtinModules],
    loader: { ".wasm": "copy", ".bin": "copy" },
  });
  await esbuild.stop();
  const assets = readdirSync(dist).filter((name) => name !== "main.js");
  return ["main.js", ...assets].map((name) => join(dist, name));
}

/** Starts a new isolate for the length of `body`. */
export async function withWorker<T>(
  files: string[],
  body: (send: (task: Task) => Promise<Reply>) => Promise<T>,
): Promise<T> {
  process.env.MINIFLARE_WORKERD_V8_FLAGS = "--expose-gc --expose-statistics";
  const worker = new Miniflare(convertV4MiniflareOptions({
    cf: false,
    compatibilityDate: "2026-12-01",
    modulesRoot: dirname(files[0]),
    modules: files.map((path) => ({ type: KINDS[path.split(".").pop() as "js"], path })),
  }));
  try {
    return await body(async (task) => {
      const request = { method: "POST", body: JSON.stringify(task) };
      const response = await worker.dispatchFetch("http://localhost/", request);
      if (!response.ok) throw new Error(await response.text());
      return await response.json() as Reply;
    });
  } finally {
    await worker.dispose();
  }
}
