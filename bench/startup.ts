// usage: deno task bench:startup [PART_OF_A_NAME...]
//
// How long a Worker takes to start, as wrangler bundles it. Like `wrangler check startup`, this times
// the import of its main module in a new workerd, which compiles and evaluates all of its modules.
// The platform limits the CPU time of that, which this reads from Linux's /proc.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { prepare } from "../sandboxes/virtual/prepare.ts";
import { ROOT } from "../tests/support/binaries.ts";
import { type Client, withWorker } from "../tests/support/prepared_worker.ts";
import { bundleWithWrangler } from "../tests/support/wrangler.ts";
import { isWanted, row, table } from "./report.ts";

const RUNS = 7;
const SCRATCH = join(ROOT, ".cache", "startup");

const SDK_ALONE = `import { streamText } from "ai";
export default { fetch: () => streamText({ model: "a/b", prompt: "" }).toTextStreamResponse() };`;

const CHAT = `import { createSluice } from "@sluice/sluice";
import { streamText } from "ai";
import { engines } from "./engines/engines.ts";
const sluice = createSluice({ engines });
export default {
  async fetch(request) {
    const turn = await sluice.open(await request.json());
    return turn.respond(streamText({ model: "a/b", ...turn.settings }));
  },
};`;

const EXAMPLE = readFileSync(join(ROOT, "examples/worker/worker.ts"), "utf8")
  .replaceAll('"../', `"${ROOT}examples/`);

const STARTER = `export default {
  async fetch(request) {
    if (await request.json()) await import("./worker.js");
    return Response.json(null);
  },
};`;

/** Milliseconds on the clock, and of the CPU on workerd's one thread for JavaScript. */
async function timeStart({ send }: Client): Promise<{ clock: number; cpu: number }> {
  await send(false);
  const pid = parseInt(`${execFileSync("pgrep", ["-nP", `${process.pid}`, "workerd"])}`);
  const cpu = () => parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8")) / 1e6;
  const before = { clock: performance.now(), cpu: cpu() };
  await send(true);
  return { clock: performance.now() - before.clock, cpu: cpu() - before.cpu };
}

const WORKERS: Record<
  string,
  { source: string; engines?: string[]; minify?: true; target?: number }
> = {
  "the AI SDK alone": { source: SDK_ALONE, engines: [] },
  "createSluice, no engine": { source: CHAT, engines: [] },
  "createSluice, python, javascript, jq and sqlite": {
    source: CHAT,
    engines: ["python", "javascript", "jq", "sqlite"],
    target: 250,
  },
  "createSluice, all engines": { source: CHAT, target: 300 },
  "the example: two providers, minified": { source: EXAMPLE, minify: true, target: 300 },
};

try {
  const chosen = [];
  for (const [label, { source, engines, minify, target }] of Object.entries(WORKERS)) {
    if (!isWanted(label)) continue;
    const folder = join(SCRATCH, String(chosen.length));
    mkdirSync(folder, { recursive: true });
    await prepare({ directory: join(folder, "engines"), engines });
    writeFileSync(join(folder, "worker.ts"), source);
    const files = bundleWithWrangler(folder, {
      minify,
      alias: { "@sluice/sluice": join(ROOT, "mod.ts") },
    });
    const starter = join(folder, "dist", "starter.js");
    writeFileSync(starter, STARTER);
    chosen.push({ label, target, files: [starter, ...files], runs: [] });
  }
  // In rounds, so that other load on the machine falls on all alike.
  for (let round = 0; round < RUNS; round++) {
    for (const { files, runs } of chosen) runs.push(await withWorker(files, timeStart));
  }
  table("Worker", "Size", "Start-up", "CPU", "Target");
  for (const { label, target, files, runs } of chosen) {
    const [clock, cpu] = ["clock", "cpu"]
      .map((key) => Math.round(runs.map((run) => run[key]).sort((a, b) => a - b)[RUNS >> 1]));
    const verdict = target ? `${target} ms${cpu > target ? ", **missed**" : ""}` : "";
    const bytes = files.reduce((sum, file) => sum + statSync(file).size, 0);
    row(label, `${(bytes / 1e6).toFixed(1)} MB`, `${clock} ms`, `${cpu} ms`, verdict);
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
