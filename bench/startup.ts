// usage: deno task bench:startup [PART_OF_A_NAME...]
//
// How long a Worker takes to start, as wrangler bundles it. Like `wrangler check startup`, this times
// the import of its main module in a new workerd, which compiles and evaluates all of its modules.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { prepare } from "../sandboxes/virtual/prepare.ts";
import { ROOT } from "../tests/support/binaries.ts";
import { withWorker } from "../tests/support/prepared_worker.ts";
import { bundleWithWrangler } from "../tests/support/wrangler.ts";
import { isWanted, row, table } from "./report.ts";

const RUNS = 11;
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

const TIMER = `export default {
  async fetch() {
    const started = Date.now();
    await import("./worker.js");
    await scheduler.wait(0);
    return Response.json(Date.now() - started);
  },
};`;

const WORKERS: Record<string, { source: string; engines?: string[]; target?: number }> = {
  "the AI SDK alone": { source: SDK_ALONE, engines: [] },
  "createSluice, no engine": { source: CHAT, engines: [] },
  "createSluice, python, javascript, jq and sqlite": {
    source: CHAT,
    engines: ["python", "javascript", "jq", "sqlite"],
    target: 250,
  },
  "createSluice, all engines": { source: CHAT, target: 300 },
  "the example, with two providers": { source: EXAMPLE, target: 300 },
};

try {
  const chosen = [];
  for (const [label, { source, engines, target }] of Object.entries(WORKERS)) {
    if (!isWanted(label)) continue;
    const folder = join(SCRATCH, String(chosen.length));
    mkdirSync(folder, { recursive: true });
    await prepare({ directory: join(folder, "engines"), engines });
    writeFileSync(join(folder, "worker.ts"), source);
    const files = bundleWithWrangler(folder, { alias: { "@sluice/sluice": join(ROOT, "mod.ts") } });
    const timer = join(folder, "dist", "timer.js");
    writeFileSync(timer, TIMER);
    chosen.push({ label, target, files: [timer, ...files], times: [] as number[] });
  }
  // In rounds, so that other load on the machine falls on all alike.
  for (let round = 0; round < RUNS; round++) {
    for (const { files, times } of chosen) {
      times.push(await withWorker(files, ({ send }) => send<number>({})));
    }
  }
  table("Worker", "JavaScript", "Start-up", "Fastest", "Target");
  for (const { label, target, files, times } of chosen) {
    const median = times.sort((a, b) => a - b)[RUNS >> 1];
    const verdict = target ? `${target} ms${median > target ? ", **missed**" : ""}` : "";
    const size = `${(statSync(files[1]).size / 1e6).toFixed(1)} MB`;
    row(label, size, `${median} ms`, `${times[0]} ms`, verdict);
  }
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
