// Takes the Worker example as far as it goes without an account: prepares the engines, bundles
// with wrangler, runs that bundle in local workerd, and prints the report that it delivers.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { prepare } from "@sluice/sluice/prepare";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";

const EXAMPLE = fileURLToPath(new URL("worker", import.meta.url));
const ENGINES = join(EXAMPLE, "engines");
const BUNDLE = await Deno.makeTempDir({ prefix: "sluice-worker-" });

async function bundle(): Promise<void> {
  const wrangler = fileURLToPath(
    new URL("../node_modules/wrangler/wrangler-dist/cli.js", import.meta.url),
  );
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", wrangler, "deploy", "--dry-run", "--outdir", BUNDLE],
    cwd: EXAMPLE,
    // These two keep wrangler off the network.
    env: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" },
  }).spawn().status;
  if (!success) throw new Error("wrangler could not bundle the Worker");
}

function startWorkerd(): Miniflare {
  const engines = readdirSync(BUNDLE).filter((name) => /\.(wasm|bin)$/.test(name)).map((name) => ({
    type: name.endsWith(".wasm") ? "CompiledWasm" as const : "Data" as const,
    path: join(BUNDLE, name),
  }));
  return new Miniflare(convertV4MiniflareOptions({
    cf: false,
    compatibilityDate: "2026-12-01",
    modulesRoot: BUNDLE,
    modules: [{ type: "ESModule", path: join(BUNDLE, "worker.js") }, ...engines],
  }));
}

async function printReport(workerd: Miniflare): Promise<void> {
  const response = await workerd.dispatchFetch("http://localhost/", { method: "POST" });
  if (!response.ok) throw new Error(`Status ${response.status}: ${await response.text()}`);
  const { files } = await response.json() as { files: { fileName: string; content: string }[] };
  if (files.length === 0) throw new Error("The Worker delivered no file");
  for (const { fileName, content } of files) {
    console.log(`\nThe Worker delivered ${fileName}:\n\n${content}`);
  }
}

const generated = existsSync(ENGINES) ? [BUNDLE] : [BUNDLE, ENGINES];
try {
  await prepare({ directory: ENGINES });
  await bundle();
  const workerd = startWorkerd();
  await printReport(workerd).finally(() => workerd.dispose());
} finally {
  for (const directory of generated) rmSync(directory, { recursive: true, force: true });
}
