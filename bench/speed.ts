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
import { isWanted, row, table } from "./report.ts";
import { generate, type Job, JOBS } from "./speed/jobs.ts";
import type { Measurement, Request } from "./speed/measure.ts";

const SIZES = [1_200_000, 12_000_000];
const PATIENCE_MS = 10_000;
const RUNTIMES = { deno: [Deno.execPath(), "run", "-A"], bun: [bunPath()] };
const GAUGE = "--v8-flags=--expose-gc,--expose-statistics";

/** A run that was given up has only the time that it had taken by then. */
type Result = Measurement & { isCut?: boolean };

interface Conditions {
  runtime?: keyof typeof RUNTIMES;
  /** How long stock may take. */
  patience?: number;
}

const withStock = !process.argv.includes("--no-stock");
const folder = mkdtempSync(join(tmpdir(), "sluice-bench-"));
const NATIVE_PATH = realToolsPath();

/** Gives nothing when stock just-bash fails. */
function measure(
  request: Omit<Request, "folder">,
  { runtime = "deno", patience = PATIENCE_MS }: Conditions = {},
): Result | undefined {
  const isStock = request.shell === "stock";
  if (isStock && !withStock) return undefined;
  const [program, ...args] = [...RUNTIMES[runtime], ...request.gauged ? [GAUGE] : []];
  const script = join(ROOT, "bench/speed/measure.ts");
  const deadline = Date.now() + patience;
  const done = spawnSync(program, [...args, script, JSON.stringify({ ...request, folder })], {
    env: { ...process.env, NATIVE_PATH },
    timeout: isStock ? patience : undefined,
    killSignal: "SIGKILL",
  });
  if (done.status === 0) return JSON.parse(String(done.stdout));
  if (!isStock) throw new Error(`${request.job} failed in ${request.shell}: ${done.stderr}`);
  const started = Number(/started (\d+)/.exec(String(done.stderr))?.[1]);
  if (Date.now() < deadline || !started) return undefined;
  return { ms: deadline - started, memory: NaN, digest: "", isCut: true };
}

const round = (value: number) => Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString("en");
const megabytes = (bytes: number) => `${round(bytes / 1e6)} MB`;
const over = (run?: Result) => run?.isCut ? "over " : "";
const time = (run?: Result) => run ? `${over(run)}${round(run.ms)} ms` : "no result";

function ratio(value: number, target: { least?: number; most?: number }): string {
  const { least = 0, most = Infinity } = target;
  if (Number.isNaN(value)) return "";
  if (!target.least && !target.most) return `${round(value)}×`;
  const aim = target.least ? `≥ ${round(least)}` : `≤ ${round(most)}`;
  return `${round(value)}× (${aim}${value < least || value > most ? ", **missed**" : ""})`;
}

const growthRows: string[][] = [];
const memoryRows: string[][] = [];

function compare(job: Job): void {
  const [small, large] = SIZES.map((bytes) => {
    if (job.input) writeFileSync(join(folder, job.input), generate(job.input, bytes));
    const request = { job: job.name, bytes };
    const label = `${job.name}, ${bytes / 1e6} MB`;
    const native = measure({ ...request, shell: "native" })!;
    const ours = measure({ ...request, shell: "sluice" })!;
    // Stock runs long enough to show whether the target is met.
    const patience = Math.max(PATIENCE_MS, Math.ceil(1.2 * ours.ms * (job.faster ?? 0)));
    const stock = measure({ ...request, shell: "stock" }, { patience });
    if (ours.digest !== native.digest) throw new Error(`${job.name}: our output is wrong`);
    row(
      label,
      time(ours),
      time(stock) + (stock?.digest && stock.digest !== native.digest ? ", other output" : ""),
      time(native),
      over(stock) + ratio((stock?.ms ?? NaN) / ours.ms, { least: job.faster }),
      ratio(ours.ms / native.ms, { most: job.within }),
    );
    if (job.memoryShare && stock) {
      const share = ratio(ours.memory / stock.memory, { most: job.memoryShare });
      memoryRows.push([label, megabytes(ours.memory), megabytes(stock.memory), share]);
    }
    return measure({ ...request, shell: "sluice", gauged: true })!;
  });
  const [baseBytes, bytes] = SIZES;
  const growth = measure({ shell: "sluice", job: job.name, bytes, baseBytes })!.ms;
  growthRows.push([
    job.name,
    ratio(growth, { most: 13 }),
    `${megabytes(small.memory)} to ${megabytes(large.memory)}`,
    ratio(large.memory / small.memory, { most: 11 }),
  ]);
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
try {
  table("Job", "Sluice", "Stock", "Native", "Faster than stock", "Time to native");
  JOBS.filter(({ name }) => isWanted(name)).forEach(compare);

  table("Job", "Sluice", "Stock", "Faster than stock");
  for (
    const [job, label, runtime, least] of [
      ["python3", "warm `python3 -c 'print(1)'`, on Bun", "bun", 30],
      ["create", "creating a sandbox", "deno", 0.5],
    ] as const
  ) {
    if (!isWanted(job)) continue;
    const ours = measure({ shell: "sluice", job, bytes: 0 }, { runtime })!;
    const stock = measure({ shell: "stock", job, bytes: 0 }, { runtime });
    if (stock?.digest && stock.digest !== ours.digest) {
      throw new Error(`${job}: the outputs differ`);
    }
    row(label, time(ours), time(stock), ratio((stock?.ms ?? NaN) / ours.ms, { least }));
  }

  table("Rise in resident memory", "Sluice", "Stock", "Share");
  for (const cells of memoryRows) row(...cells);

  table("At ten times the size", "Time", "Reachable memory", "Memory");
  for (const cells of growthRows) row(...cells);
} finally {
  rmSync(folder, { recursive: true });
}
