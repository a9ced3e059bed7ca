// Takes the Worker example as far as it goes without an account: prepares the engines, bundles
// with wrangler, and has that bundle answer two turns in local workerd, with a restart between.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { prepare } from "@sluice/sluice/prepare";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { FOLLOW_UP, PROMPT } from "./dairy.ts";

const EXAMPLE = fileURLToPath(new URL("worker", import.meta.url));
const ENGINES = join(EXAMPLE, "engines");
const SCRATCH = await Deno.makeTempDir({ prefix: "sluice-worker-" });
const BUNDLE = join(SCRATCH, "bundle");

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
    r2Buckets: ["WORKSPACES"],
    resourcePersistencePath: join(SCRATCH, "storage"),
    modulesRoot: BUNDLE,
    modules: [{ type: "ESModule", path: join(BUNDLE, "worker.js") }, ...engines],
  }));
}

/** Asks a newly started workerd, prints what it delivers, and gives the chat's id. */
async function ask(prompt: string, chat?: string): Promise<string> {
  const workerd = startWorkerd();
  try {
    const body = JSON.stringify({ prompt, chat });
    const response = await workerd.dispatchFetch("http://localhost/", { method: "POST", body });
    if (!response.ok) throw new Error(`Status ${response.status}: ${await response.text()}`);
    const answer = await response.json() as { chat: string; files: { content: string }[] };
    if (answer.files.length === 0) throw new Error("The Worker delivered no file");
    console.log(`\n> ${prompt}\n\n${answer.files.map(({ content }) => content).join("\n")}`);
    return answer.chat;
  } finally {
    await workerd.dispose();
  }
}

const generated = existsSync(ENGINES) ? [SCRATCH] : [SCRATCH, ENGINES];
try {
  await prepare({ directory: ENGINES });
  await bundle();
  const chat = await ask(PROMPT);
  console.log("(workerd restarts, and reopens the workspace from R2)");
  await ask(FOLLOW_UP, chat);
} finally {
  for (const directory of generated) rmSync(directory, { recursive: true, force: true });
}
