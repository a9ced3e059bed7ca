// usage: deno task test [--on deno,bun,workerd] [--name TEXT] [PART_OF_A_PATH...]
//
// `*_test.ts` runs on all three runtimes, `*_host_test.ts` on Deno and Bun (it may use processes,
// ports and the disk), and `*_deno_test.ts` on Deno alone.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { bunPath, ROOT, workerdPath } from "./support/binaries.ts";
import { TIME_LIMIT_MS } from "./support/test.ts";
import { bundleForWorkerd, filesBelow } from "./support/workerd.ts";

const { values, positionals } = parseArgs({
  options: {
    on: { type: "string", default: "deno,bun,workerd" },
    name: { type: "string", default: "" },
  },
  allowPositionals: true,
});

const MAIN = "tests/support/main.ts";
// A process that has run many engines is slow to collect garbage and to start programs.
const FILES_PER_PROCESS = 16;
const RUNTIMES = {
  deno: {
    filesPerProcess: FILES_PER_PROCESS,
    skips: /$^/,
    command: (
      files,
    ) => [Deno.execPath(), "run", "-A", "--unstable-kv", MAIN, values.name, ...files],
  },
  bun: {
    filesPerProcess: FILES_PER_PROCESS,
    skips: /_deno_test\.ts$/,
    command: (files) => [bunPath(), MAIN, values.name, ...files],
  },
  workerd: {
    filesPerProcess: Infinity,
    skips: /_(deno|host)_test\.ts$/,
    command: async (
      files,
    ) => [workerdPath(), "test", await bundleForWorkerd(files, values.name)],
  },
};

const chosen = filesBelow(join(ROOT, "tests"))
  .map((path) => `tests/${path}`)
  .filter((path) => path.endsWith("_test.ts"))
  .filter((path) => positionals.length === 0 || positionals.some((part) => path.includes(part)));
const total = { passed: 0, failed: 0, skipped: 0 };

function batchesFor(name: string) {
  const { skips, filesPerProcess } = RUNTIMES[name];
  const files = chosen.filter((path) => !skips.test(path));
  const batches = [];
  while (files.length > 0) batches.push({ name, files: files.splice(0, filesPerProcess) });
  return batches;
}

async function run({ name, files }) {
  const started = Date.now();
  const [program, ...args] = await RUNTIMES[name].command(files);
  const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout });
  let counts;
  let current = "start-up";
  // A test that blocks its thread also blocks its own time limit.
  const watchdog = setTimeout(() => {
    child.kill("SIGKILL");
    lines.close();
  }, TIME_LIMIT_MS + 10_000);
  for await (const line of lines) {
    watchdog.refresh();
    if (line.startsWith("start ")) current = line.slice("start ".length);
    else if (line.startsWith("counts {")) counts = JSON.parse(line.slice("counts ".length));
    else console.log(line);
  }
  const [code, signal] = await exited;
  clearTimeout(watchdog);
  if (!counts || code !== 0) {
    console.log(`FAIL [${name}] the runtime ended with ${signal ?? code} in ${current}`);
    total.failed++;
  }
  for (const key in counts) total[key] += counts[key];
  const seconds = Math.round((Date.now() - started) / 1000);
  console.log(`${name} from ${files[0]}: ${JSON.stringify(counts)} in ${seconds} s`);
}

const names = values.on.split(",");
const unknown = names.find((name) => !(name in RUNTIMES));
if (unknown) throw new Error(`Unknown runtime "${unknown}". Use deno, bun or workerd.`);
const waiting = names.flatMap(batchesFor).sort((a, b) => b.files.length - a.files.length);
const lane = async () => {
  while (waiting.length > 0) await run(waiting.shift());
};
await Promise.all(Array.from({ length: Math.min(availableParallelism(), 4) }, lane));
console.log(`${total.passed} passed, ${total.failed} failed, ${total.skipped} skipped`);
process.exit(total.failed > 0 || total.passed === 0 ? 1 : 0);
