// usage: deno run -A bench/engines.ts
//
// What the engines cost a Worker: size, start-up, the first python3 call, and memory.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { prepare, type PrepareOptions } from "../sandboxes/virtual/prepare.ts";

const SANDBOX = fileURLToPath(new URL("../sandboxes/virtual/mod.ts", import.meta.url));
const KINDS: Record<string, string> = { js: "ESModule", wasm: "CompiledWasm", bin: "Data" };

// It runs the command in the request, and reports the engines' memory that is still reachable.
const WORKER = `
import { createVirtualSandbox } from ${JSON.stringify(SANDBOX)};
import { engines } from "./engines.ts";
const memories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    memories.push(new WeakRef(instance.exports.memory));
    return instance;
  },
});
const rows = (_, i) => i + ",2025-01-05,region " + i % 9 + ",customer " + i % 997 + ",19.99,paid in full\\n";
export default {
  async fetch(request) {
    const command = await request.text();
    const files = command.includes("big.csv")
      ? { "big.csv": "id,date,region,name,total,note\\n" + Array.from({ length: 175000 }, rows).join("") }
      : {};
    const { exitCode, stderr } = await createVirtualSandbox({ engines, files }).exec(command);
    const bytes = memories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);
    return Response.json({ exitCode, stderr, bytes, instances: memories.length });
  },
};`;

const RARELY_USED = "asyncio ctypes curses dbm doctest multiprocessing pdb pydoc pydoc_data " +
  "turtle unittest wsgiref xmlrpc";
const BUNDLES: Record<string, Omit<PrepareOptions, "directory">> = {
  "all four engines": {},
  "python": { engines: ["python"] },
  "python, trimmed": { engines: ["python"], omitPythonModules: RARELY_USED.split(" ") },
  "all but python": { engines: ["javascript", "jq", "sqlite"] },
};
const READER = `import csv; rows = csv.DictReader(open("big.csv"))`;
const CALLS: [label: string, command: string, times: number][] = [
  ["first python3 call", "python3 -c 'print(1)'", 1],
  ["next 100 calls, each", "python3 -c 'print(1)'", 100],
  ["10 MB CSV, streamed", `python3 -c '${READER}; print(sum(float(r["total"]) for r in rows))'`, 1],
  ["10 MB CSV, as lists", `python3 -c 'import csv; print(len([*csv.reader(open("big.csv"))]))'`, 1],
];

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

async function bundle(
  directory: string,
  options: Omit<PrepareOptions, "directory">,
): Promise<string[]> {
  await prepare({ directory, ...options });
  writeFileSync(join(directory, "main.js"), WORKER);
  const dist = join(directory, "dist");
  await esbuild.build({
    entryPoints: [join(directory, "main.js")],
    outdir: dist,
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", ...builtinModules],
    loader: { ".wasm": "copy", ".bin": "copy" },
  });
  const assets = readdirSync(dist).filter((name) => name !== "main.js");
  return ["main.js", ...assets].map((name) => join(dist, name));
}

async function measureCalls(modulesRoot: string, files: string[]): Promise<void> {
  const modules = files.map((path) => ({ type: KINDS[path.split(".").pop()!], path }));
  const options = { cf: false, compatibilityDate: "2026-12-01", modulesRoot, modules };
  const worker = new Miniflare(convertV4MiniflareOptions(options));
  try {
    for (
      const [label, body, times] of [
        ["start workerd, and run `true`", "true", 1] as const,
        ...CALLS,
      ]
    ) {
      const started = performance.now();
      let reply;
      for (let i = 0; i < times; i++) {
        reply = await (await worker.dispatchFetch("http://localhost/", { method: "POST", body }))
          .json();
        if (reply.exitCode !== 0) throw new Error(`${label}: ${reply.stderr}`);
      }
      const ms = ((performance.now() - started) / times).toFixed(0);
      console.log(`| ${label} | ${ms} ms | ${megabytes(reply.bytes)} | ${reply.instances} |`);
    }
  } finally {
    await worker.dispose();
  }
}

const scratch = mkdtempSync(join(tmpdir(), "sluice-engines-"));
try {
  console.log("| Bundle | Size | Gzipped |\n|---|---|---|");
  const bundles: string[][] = [];
  for (const [label, options] of Object.entries(BUNDLES)) {
    const files = await bundle(join(scratch, String(bundles.length)), options);
    const size = (pack: (bytes: Uint8Array) => Uint8Array): string =>
      megabytes(files.reduce((sum, path) => sum + pack(readFileSync(path)).length, 0));
    console.log(`| ${label} | ${size((bytes) => bytes)} | ${size(gzipSync)} |`);
    bundles.push(files);
  }
  console.log("\n| In workerd | Time | Engine memory | Instances made |\n|---|---|---|---|");
  await measureCalls(join(scratch, "0", "dist"), bundles[0]);
} finally {
  await esbuild.stop();
  rmSync(scratch, { recursive: true });
}
