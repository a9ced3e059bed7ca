// Takes the Worker as far as it goes without an account: wrangler bundles it, and workerd runs that.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import type { ModelSettings } from "../chat/model.ts";
import { build, pathTo } from "./build.ts";

/** Starts a new workerd. All that name the same `bucket`, or none, have the same data in R2. */
type Start = (options?: { port?: number; settings?: ModelSettings; bucket?: string }) => Miniflare;

async function bundle(directory: string): Promise<void> {
  const wrangler = pathTo("../../node_modules/wrangler/wrangler-dist/cli.js");
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", wrangler, "deploy", "--dry-run", "--outdir", directory],
    cwd: pathTo("."),
    // The first two keep wrangler off the network.
    env: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true", WRANGLER_LOG: "warn" },
  }).spawn().status;
  if (!success) throw new Error("wrangler could not bundle the Worker");
}

function starter(modulesRoot: string, storage: string): Start {
  const engines = readdirSync(modulesRoot).filter((name) => /\.(wasm|bin)$/.test(name))
    .map((name) => ({
      type: name.endsWith(".wasm") ? "CompiledWasm" as const : "Data" as const,
      path: join(modulesRoot, name),
    }));
  return ({ port, settings, bucket = "main" } = {}) =>
    new Miniflare(convertV4MiniflareOptions({
      cf: false,
      host: "127.0.0.1",
      port,
      compatibilityDate: "2026-12-01",

      assets: { directory: pathTo("public"), routerConfig: { has_user_worker: true } },
      bindings: { ...settings },
      r2Buckets: ["WORKSPACES"],
      resourcePersistencePath: join(storage, bucket),
      modulesRoot,
      modules: [{ type: "ESModule", path: join(modulesRoot, "worker.js") }, ...engines],
    }));
}

/** Builds the Worker. Disposing of the result removes what the build made. */
export async function buildLocalWorker(): Promise<{ start: Start } & Disposable> {
  const scratch = await Deno.makeTempDir({ prefix: "sluice-worker-" });
  const made = [scratch, ...["engines", "public"].map(pathTo).filter((path) => !existsSync(path))];
  const remove = () => made.forEach((path) => rmSync(path, { recursive: true, force: true }));
  try {
    await build();
    await bundle(join(scratch, "bundle"));
  } catch (error) {
    remove();
    throw error;
  }
  return {
    start: starter(join(scratch, "bundle"), join(scratch, "storage")),
    [Symbol.dispose]: remove,
  };
}
