// Builds a Worker with prepared engines, and starts it in workerd with its collector exposed.
import { readdirSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import process from "node:process";
import * as esbuild from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { prepare, type PrepareOptions } from "../../sandboxes/virtual/prepare.ts";
import { ROOT } from "./binaries.ts";

const KINDS = { js: "ESModule", wasm: "CompiledWasm", bin: "Data" } as const;

/**
 * Bundles a file that exports `serve(request, engines, env)`. Gives the paths of the Worker's
 * modules, the main one first.
 */
export async function bundle(file: string, options: PrepareOptions): Promise<string[]> {
  await prepare(options);
  const [entry, dist] = ["main.js", "dist"].map((name) => join(options.directory, name));
  writeFileSync(
    entry,
    `import { serve } from ${JSON.stringify(join(ROOT, file))};
    import { engines } from "./engines.ts";
    export default { fetch: (request, env) => serve(request, engines, env) };`,
  );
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

/** A client of a running Worker. Tasks and replies are JSON. */
export interface Client {
  send<Reply>(task: unknown): Promise<Reply>;
  /** Sends a task, and resets the connection once `when` has resolved. */
  hangUp(task: unknown, when: () => Promise<unknown>): Promise<void>;
}

function clientOf(url: URL): Client {
  return {
    async send(task) {
      const response = await fetch(url, { method: "POST", body: JSON.stringify(task) });
      if (!response.ok) throw new Error(await response.text());
      return await response.json();
    },
    async hangUp(task, when) {
      const body = JSON.stringify(task);
      const socket = connect(Number(url.port), url.hostname);
      const length = new TextEncoder().encode(body).length;
      socket.write(`POST / HTTP/1.1\r\nHost: worker\r\nContent-Length: ${length}\r\n\r\n${body}`);
      await when().finally(() => socket.resetAndDestroy());
    },
  };
}

/** Starts a new isolate for the length of `body`. */
export async function withWorker<T>(
  files: string[],
  body: (client: Client) => Promise<T>,
  v8Flags: string[] = [],
): Promise<T> {
  const flags = ["--expose-gc", "--expose-statistics", ...v8Flags];
  process.env.MINIFLARE_WORKERD_V8_FLAGS = flags.join(" ");
  const worker = new Miniflare(convertV4MiniflareOptions({
    cf: false,
    compatibilityDate: "2026-12-01",
    r2Buckets: ["BUCKET"],
    modulesRoot: dirname(files[0]),
    modules: files.map((path) => ({ type: KINDS[path.split(".").pop() as "js"], path })),
    // Miniflare's own entry would stand between the Worker and a client that hangs up.
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
  }));
  try {
    return await body(clientOf(await worker.unsafeGetDirectURL()));
  } finally {
    await worker.dispose();
  }
}
