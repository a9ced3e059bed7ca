// usage: deno run -A bench/tables.ts [csv] [parquet] [xlsx] [workerd]
//
// The table reader and writers beside our awk, pandas, DuckDB and openpyxl, in CPU time. It needs a
// Python with those three and pyarrow: the one in the folder $PEERS, or else the one on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createVirtualSandbox } from "../sandboxes/virtual/mod.ts";
import { sourceOf, type Table } from "../src/formats/mod.ts";
import { ROOT } from "../tests/support/binaries.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { isWanted, row, table } from "./report.ts";
import { flights, orders } from "./tables/data.ts";
import { BudgetMeter, describe, sum, write } from "./tables/jobs.ts";
import { WORKER_JOBS } from "./tables/worker_jobs.ts";

interface Run {
  name: string;
  seconds: number;
  /** What the job added up, which must be the same for all who do it. */
  total?: number;
  longestTurn?: number;
}

const folder = mkdtempSync(join(tmpdir(), "sluice-tables-"));
const meter = new BudgetMeter();
const sourceAt = (name: string) => sourceOf(new Uint8Array(readFileSync(join(folder, name))));

function peer(job: string): Run {
  const python = join(process.env.PEERS ?? "", "python3");
  const output = execFileSync(python, [join(ROOT, "bench/tables/peers.py"), job], { cwd: folder });
  const [seconds, total] = String(output).split(" ").map(Number);
  return { name: job.split(" ")[0], seconds, total };
}

async function ours(name: string, job: () => Promise<unknown>): Promise<Run> {
  await meter.pause();
  meter.longestTurn = 0;
  const before = process.cpuUsage();
  const result = await job();
  const { user, system } = process.cpuUsage(before);
  await meter.pause();
  const total = typeof result === "number" ? result : undefined;
  return { name, seconds: (user + system) / 1e6, total, longestTurn: meter.longestTurn };
}

function report({ name, seconds, total, longestTurn }: Run, ...peers: Run[]): void {
  if (total !== undefined && peers.some((other) => other.total !== total)) {
    throw new Error(`${name}: the sums differ`);
  }
  const beside = peers.map((other) =>
    `${(seconds / other.seconds).toFixed(2)}× ${other.name} (${other.seconds.toFixed(2)} s)`
  );
  row(name, `${seconds.toFixed(2)} s`, `${longestTurn!.toFixed(0)} ms`, beside.join(", "));
}

async function awk(csv: Uint8Array): Promise<Run> {
  const sandbox = createVirtualSandbox();
  await sandbox.writeBytes("flights.csv", csv);
  const program = "NR > 1 { s[$4] += $2 } END { for (k in s) t += s[k]; print t }";
  return ours("our awk", async () => {
    const { exitCode, stdout, stderr } = await sandbox.exec(`awk -F, '${program}' flights.csv`);
    if (exitCode !== 0) throw new Error(stderr);
    return Number(stdout);
  });
}

async function flightJobs(): Promise<void> {
  const csv = flights(3_000_000);
  writeFileSync(join(folder, "flights.csv"), csv);
  const ourAwk = await awk(csv);
  const wanted = ["delay", "origin"];
  if (isWanted("csv")) {
    const peers = [ourAwk, peer("pandas csv"), peer("duckdb csv")];
    let described!: Table;
    const label = `Describe a CSV of ${Math.round(csv.length / 1e6)} MB`;
    const run = async () => described = await describe(sourceOf(csv), "t.csv", meter);
    report(await ours(label, run), ...peers);
    report(await ours("Scan two of its columns", () => sum(described, wanted)), ...peers);
  }
  if (isWanted("parquet")) {
    peer("to parquet");
    const source = sourceAt("flights.parquet");
    const scan = await ours(
      "The same two columns from Parquet",
      async () => sum(await describe(source, "t.parquet", meter), wanted),
    );
    report(scan, ourAwk, peer("duckdb parquet"));
  }
}

async function workbookJobs(): Promise<void> {
  const csv = orders();
  writeFileSync(join(folder, "orders.csv"), csv);
  const rows = await describe(sourceOf(csv), "t.csv", meter);
  report(
    await ours("Write 1 million xlsx cells", () => write(rows, "xlsx", meter)),
    peer("openpyxl write"),
  );
  const source = sourceAt("orders.xlsx");
  const reading = await ours(
    "Describe and read them",
    async () => sum(await describe(source, "t.xlsx", meter)),
  );
  report(reading, peer("openpyxl read"));
}

async function workerMemory(): Promise<void> {
  const files = await bundle("bench/tables/worker.ts", { directory: folder, engines: [] });
  table("In workerd", "Peak memory");
  for (const job of Object.keys(WORKER_JOBS)) {
    const peak = await withWorker(files, ({ send }) => send<number>(job));
    row(job, `${(peak / 1e6).toFixed(0)} MB`);
  }
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
try {
  table("Job", "CPU", "Longest turn", "Beside");
  if (isWanted("csv") || isWanted("parquet")) await flightJobs();
  if (isWanted("xlsx")) await workbookJobs();
  if (isWanted("workerd")) await workerMemory();
} finally {
  rmSync(folder, { recursive: true });
}
