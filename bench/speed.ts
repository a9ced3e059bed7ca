// usage: deno task bench:speed [--no-stock] [PART_OF_A_JOB_NAME...]
//
// Runs Sluice beside stock just-bash and the native tools, checks that their outputs are equal, and
// prints each figure with its target. The native tools are those of `deno task record`.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { realToolsPath } from "../tests/corpus/real_tools.ts";
import { bunPath, ROOT } from "../tests/support/binaries.ts";
import { generate, type Job, JOBS } from "./speed/jobs.ts";
import type { Measurement, Request } from "./speed/measure.ts";

const SIZES = [1_200_000, 12_000_000];
const PATIENCE_MS = 60_000;
const RUNTIMES = { deno: [Deno.execPath(), "run", "-A"], bun: [bunPath()] };

const withStock = !process.argv.includes("--no-stock");
const parts = process.argv.slice(2).filter((arg) => !arg.startsWith("--"));
const isWanted = (name: string) => parts.length === 0 || parts.some((part) => name.includes(part));
const folder = mkdtempSync(join(tmpdir(), "sluice-bench-"));
const NATIVE_PATH = realToolsPath();

/** Gives nothing when stock just-bash fails or takes too long. */
function measure(
  shell: Request["shell"],
  job: string,
  bytes = 0,
  runtime: keyof typeof RUNTIMES = "deno",
): Measurement | undefined {
  if (shell === "stock" && !withStock) return undefined;
  const [program, ...args] = RUNTIMES[runtime];
  const request = JSON.stringify({ shell, job, bytes, folder });
  const done = spawnSync(program, [...args, join(ROOT, "bench/speed/measure.ts"), request], {
    env: { ...process.env, NATIVE_PATH },
    timeout: PATIENCE_MS,
    killSignal: "SIGKILL",
  });
  if (done.status === 0) return JSON.parse(String(done.stdout));
  if (shell !== "stock") throw new Error(`${job} failed in ${shell}: ${done.stderr}`);
}

const round = (value: number) =>
  Number(value.toPrecision(value < 100 ? 2 : 3)).toLocaleString("en");
const time = (run?: Measurement) => run ? `${round(run.ms)} ms` : "no result";
const row = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);

function ratio(value: number, target: { least?: number; most?: number }): string {
  const { least = 0, most = Infinity } = target;
  if (Number.isNaN(value)) return "";
  if (!target.least && !target.most) return `${round(value)}×`;
  const aim = target.least ? `≥ ${round(least)}` : `≤ ${round(most)}`;
  return `${round(value)}× (${aim}${value < least || value > most ? ", **missed**" : ""})`;
}

function compare(job: Job): void {
  let small: Measurement | undefined;
  for (const bytes of SIZES) {
    if (job.input) writeFileSync(join(folder, job.input), generate(job.input, bytes));
    const native = measure("native", job.name, bytes)!;
    const ours = measure("sluice", job.name, bytes)!;
    const stock = measure("stock", job.name, bytes);
    if (ours.digest !== native.digest) throw new Error(`${job.name}: our output is wrong`);
    row(
      `${job.name}, ${bytes / 1e6} MB`,
      `${time(ours)}, ${round(ours.memory / 1e6)} MB`,
      time(stock) + (stock && stock.digest !== native.digest ? ", wrong output" : ""),
      time(native),
      ratio((stock?.ms ?? NaN) / ours.ms, { least: job.faster }),
      ratio(ours.ms / native.ms, { most: job.within }),
      ratio(ours.memory / (stock?.memory ?? NaN), { most: job.memoryShare }),
      small ? ratio(ours.ms / small.ms, { most: 13 }) : "",
      small ? ratio(ours.memory / small.memory, { most: 11 }) : "",
    );
    small = ours;
  }
}

function table(...headings: string[]): void {
  console.log();
  row(...headings);
  row(...headings.map(() => "---"));
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
console.log(`"no result": stock failed, or took over ${PATIENCE_MS / 1000} s`);
try {
  table(
    "Job",
    "Sluice",
    "Stock",
    "Native",
    "Faster than stock",
    "Time to native",
    "Memory to stock",
    "Time growth",
    "Memory growth",
  );
  JOBS.filter(({ name }) => isWanted(name)).forEach(compare);

  table("Job", "Sluice", "Stock", "Faster than stock");
  for (
    const [job, label, runtime, least] of [
      ["python3", "warm `python3 -c 'print(1)'`, on Bun", "bun", 30],
      ["create", "creating a sandbox", "deno", 0.5],
    ] as const
  ) {
    if (!isWanted(job)) continue;
    const [ours, stock] = [measure("sluice", job, 0, runtime)!, measure("stock", job, 0, runtime)];
    if (stock && stock.digest !== ours.digest) throw new Error(`${job}: the outputs differ`);
    row(label, time(ours), time(stock), ratio((stock?.ms ?? NaN) / ours.ms, { least }));
  }
} finally {
  rmSync(folder, { recursive: true });
}
