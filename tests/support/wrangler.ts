// Bundles a Worker with wrangler itself, as a deployment does.
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { ROOT } from "./binaries.ts";

/**
 * Bundles `worker.ts` of a folder into its `dist`, and writes esbuild's `meta.json` beside that.
 * Gives the paths of the Worker's modules, the main one first.
 */
export function bundleWithWrangler(folder: string, settings = {}): string[] {
  const config = { name: "job", main: "worker.ts", compatibility_date: "2026-12-01", ...settings };
  writeFileSync(join(folder, "wrangler.json"), JSON.stringify(config));
  const wrangler = join(ROOT, "node_modules/wrangler/wrangler-dist/cli.js");
  const args = ["deploy", "--dry-run", "--outdir", "dist", "--metafile", "meta.json"];
  execFileSync(process.execPath, ["run", "-A", `--config=${ROOT}deno.json`, wrangler, ...args], {
    cwd: folder,
    // These keep wrangler off the network.
    env: { ...process.env, WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" },
  });
  const assets = readdirSync(join(folder, "dist")).filter((name) => /\.(wasm|bin)$/.test(name));
  return ["worker.js", ...assets].map((name) => join(folder, "dist", name));
}
