// usage: deno run -A bench/tables.ts [csv] [parquet] [xlsx] [workerd] [spills]
//
// `sql`, `table` and receipts beside our awk, pandas, DuckDB and openpyxl, in CPU time. It needs
// a Python with those three and pyarrow: the one in the folder $PEERS, or else the one on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { z } from "zod";
import { createVirtualSandbox, offloadToolOutputs, type VirtualSandbox } from "../mod.ts";
import { ROOT } from "../tests/support/binaries.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { isWanted, row, table } from "./report.ts";
import { flights, orders } from "./tables/data.ts";
import { MAKE_CSV, QUERIES, type Reply } from "./tables/spills.ts";
import { WORKER_JOBS } from "./tables/worker_jobs.ts";

interface Run {
  name: string;
  seconds: number;
  /** What the job added up, which must be the same for all who do it. */
  total?: number;
  longestTurn?: number;
}

const folder = mkdtempSync(join(tmpdir(), "sluice-tables-"));

function peer(job: string): Run {
  const python = join(process.env.PEERS ?? "", "python3");
  const output = execFileSync(python, [join(ROOT, "bench/tables/peers.py"), job], { cwd: folder });
  const [seconds, total] = String(output).split(" ").map(Number);
  return { name: job.split(" ")[0], seconds, total };
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A turn is the time between two ticks of a timer, less any for which the process did not run. */
async function ours(name: string, job: () => Promise<unknown>): Promise<Run> {
  const started = cpuSeconds();
  let [longestTurn, cpu, clock] = [0, started, performance.now()];
  function tick(): void {
    const turn = Math.min(1000 * (cpuSeconds() - cpu), performance.now() - clock);
    [longestTurn, cpu, clock] = [Math.max(longestTurn, turn), cpuSeconds(), performance.now()];
  }
  const timer = setInterval(tick, 1);
  const result = await job().finally(() => clearInterval(timer));
  tick();
  const total = typeof result === "number" ? result : undefined;
  return { name, seconds: cpu - started, total, longestTurn };
}

/** A new sandbox with one of the folder's files, and with SQLite compiled. */
async function sandboxWith(name: string): Promise<VirtualSandbox> {
  const sandbox = createVirtualSandbox();
  await sandbox.writeBytes(name, new Uint8Array(readFileSync(join(folder, name))));
  await sandbox.exec("sql 'select 1'");
  return sandbox;
}

/** Runs a command that prints CSV, and adds up the first column below its header. */
function command(name: string, sandbox: VirtualSandbox, script: string): Promise<Run> {
  return ours(name, async () => {
    const { exitCode, stdout, stderr } = await sandbox.exec(script);
    if (exitCode !== 0) throw new Error(stderr);
    const rows = stdout.split("\n").slice(1, -1);
    return rows.length > 0 ? rows.reduce((sum, line) => sum + parseFloat(line), 0) : undefined;
  });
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

const AWK = 'NR > 1 { s[$4] += $2 } END { print "sum"; for (k in s) print s[k] }';
const groupBy = (path: string) => `sql "select sum(delay), origin from '${path}' group by 2"`;

async function receiptJobs(csv: Uint8Array, awk: Run, peers: Run[]): Promise<void> {
  const sandbox = createVirtualSandbox();
  const load = { inputSchema: z.object({}), execute: () => csv };
  const tools = offloadToolOutputs({ load }, { sandbox, fileName: () => "flights.csv" });
  let path = "";
  const receipt = await ours("Its receipt", async () => {
    ({ path } = await tools.load.execute() as unknown as { path: string });
  });
  report(receipt, awk);
  report(await command("`sql` on it after the receipt", sandbox, groupBy(path)), awk, ...peers);
  await sandbox.destroy();
}

async function flightJobs(): Promise<void> {
  const csv = flights(3_000_000);
  writeFileSync(join(folder, "flights.csv"), csv);
  const sandbox = await sandboxWith("flights.csv");
  const awk = await command("our awk", sandbox, `awk -F, '${AWK}' flights.csv`);
  if (isWanted("csv")) {
    const peers = [peer("pandas csv"), peer("duckdb csv")];
    const label = `\`sql\` on a CSV of ${Math.round(csv.length / 1e6)} MB`;
    report(await command(label, sandbox, groupBy("flights.csv")), awk, ...peers);
    await sandbox.destroy();
    await receiptJobs(csv, awk, peers);
  }
  if (isWanted("parquet")) {
    peer("to parquet");
    const name = "flights.parquet";
    const run = await command("`sql` on it as Parquet", await sandboxWith(name), groupBy(name));
    report(run, awk, peer("duckdb parquet"));
  }
}

async function workbookJobs(): Promise<void> {
  writeFileSync(join(folder, "orders.csv"), orders());
  const writer = await sandboxWith("orders.csv");
  report(
    await command("Write 1 million xlsx cells", writer, "table orders.csv -o orders.xlsx"),
    peer("openpyxl write"),
  );
  report(
    await command("Read them", await sandboxWith("orders.xlsx"), "table orders.xlsx"),
    peer("openpyxl read"),
  );
}

async function workerMemory(): Promise<void> {
  const files = await bundle("bench/tables/worker.ts", { directory: folder, engines: [] });
  table("In workerd", "Peak memory");
  for (const job of Object.keys(WORKER_JOBS)) {
    const peak = await withWorker(files, ({ send }) => send<number>(job));
    row(job, `${(peak / 1e6).toFixed(0)} MB`);
  }
}

async function spills(): Promise<void> {
  const directory = join(folder, "spills");
  const files = await bundle("bench/tables/spills.ts", { directory, engines: ["sqlite"] });
  table("On 100 MB of CSV, in workerd with R2", "Peak memory", "Store requests");
  await withWorker(files, async ({ send }) => {
    await send(MAKE_CSV);
    for (const [job, [script, expected]] of Object.entries(QUERIES)) {
      const { printed, peak, requests } = await send<Reply>(script);
      if (!expected.test(printed)) throw new Error(`${job}: ${printed}`);
      row(job, `${(peak / 1e6).toFixed(0)} MB`, `${requests}`);
    }
  });
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
try {
  if (["csv", "parquet", "xlsx"].some(isWanted)) table("Job", "CPU", "Longest turn", "Beside");
  if (isWanted("csv") || isWanted("parquet")) await flightJobs();
  if (isWanted("xlsx")) await workbookJobs();
  if (isWanted("workerd")) await workerMemory();
  if (isWanted("spills")) await spills();
} finally {
  rmSync(folder, { recursive: true });
}
