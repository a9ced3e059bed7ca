// usage: deno run -A bench/charts.ts [time] [workerd] [wheels]
//
// `chart` beside a matplotlib script, its memory in workerd, and `import openpyxl` from a wheel. It
// needs a Python with matplotlib and openpyxl: the one in the folder $PEERS, or else on the PATH.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createVirtualSandbox, type VirtualSandbox } from "../sandboxes/virtual/mod.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import type { Reply } from "./engines/worker.ts";
import { isWanted, row, table } from "./report.ts";

const ROUNDS = 5;
const quantity = (field: string) => ({ field, type: "quantitative" });
const SERIES = { color: { field: "shop" } };

/** peers.py draws each of these too. */
const JOBS = {
  bar: {
    rows: 1500,
    mark: "bar",
    encoding: { x: { field: "shop" }, y: { field: "sales", aggregate: "sum" } },
  },
  line: {
    rows: 600,
    mark: "line",
    encoding: { x: { field: "day", type: "temporal" }, y: quantity("sales"), ...SERIES },
  },
  scatter: {
    rows: 1000,
    mark: "point",
    encoding: { x: quantity("visits"), y: quantity("sales"), ...SERIES },
  },
  histogram: {
    rows: 5000,
    mark: "bar",
    encoding: { x: { field: "sales", bin: true }, y: { aggregate: "count" } },
  },
  facets: {
    rows: 600,
    mark: "line",
    encoding: {
      x: { field: "day", type: "temporal" },
      y: quantity("sales"),
      facet: { field: "shop" },
    },
  },
};
const CASES = [
  ...Object.entries(JOBS).map(([name, job]) => ({ name, ...job })),
  { name: "scatter", ...JOBS.scatter, rows: 10_000 },
  { name: "bar", ...JOBS.bar, rows: 100_000 },
];

const folder = mkdtempSync(join(tmpdir(), "sluice-charts-"));
const peer = (...args: string[]): string =>
  String(
    execFileSync(join(process.env.PEERS ?? "", "python3"), [
      join(import.meta.dirname!, "charts/peers.py"),
      ...args,
    ], { cwd: folder }),
  );
const median = (numbers: number[]): number => numbers.sort((a, b) => a - b)[numbers.length >> 1];
const seconds = (value: number): string => `${value.toFixed(2)} s`;

const generate = (rows: number): string =>
  `awk 'BEGIN { print "shop,day,visits,sales"; for (i = 0; i < ${rows}; i++)
    printf "Shop %d,%s,%d,%.2f\\n", i % 6, strftime("%F", int(i / 6) * 86400 + 1e9), i * 7919 % 500,
      100 + i % 6 * 20 + 30 * sin(i / 90) + i * 31 % 17 }' > data.csv`;
const draw = ({ mark, encoding }: typeof CASES[number]): string =>
  `chart '${JSON.stringify({ data: { url: "data.csv" }, mark, encoding })}' -o out.png`;

async function cpuOf(sandbox: VirtualSandbox, command: string): Promise<number> {
  const before = process.cpuUsage();
  const { exitCode, stderr } = await sandbox.exec(command);
  const { user, system } = process.cpuUsage(before);
  if (exitCode !== 0) throw new Error(stderr);
  return (user + system) / 1e6;
}

async function times(): Promise<void> {
  table("Chart", "Rows", "CPU", "matplotlib", "Ratio");
  for (const [i, job] of CASES.entries()) {
    const sandbox = createVirtualSandbox();
    await sandbox.exec(generate(job.rows));
    writeFileSync(join(folder, "data.csv"), await sandbox.readBytes("data.csv"));
    const first = await cpuOf(sandbox, draw(job));
    const [ours, theirs]: number[][] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await cpuOf(sandbox, draw(job)));
      theirs.push(Number(peer(job.name)));
    }
    const report = (name: string, time: number): void =>
      row(
        name,
        String(job.rows),
        seconds(time),
        seconds(median(theirs)),
        (time / median(theirs)).toFixed(2),
      );
    if (i === 0) report(`${job.name}, the first in a process`, first);
    report(job.name, median(ours));
  }
}

async function inWorkerd(): Promise<void> {
  const files = await bundle("bench/engines/worker.ts", { directory: join(folder, "all") });
  table("In workerd", "Rows", "First in an isolate", "Peak memory");
  for (const job of CASES) {
    await withWorker(files, async ({ send }) => {
      const command = `${generate(job.rows)}; ${draw(job)}`;
      await send({ command: generate(1) });
      const started = performance.now();
      await send({ command });
      const first = (performance.now() - started) / 1000;
      const { exitCode, stderr, peak } = await send<Reply>({ command, gauged: true });
      row(
        job.name,
        String(job.rows),
        seconds(first),
        exitCode ? stderr.trim() : `${(peak! / 1e6).toFixed(0)} MB`,
      );
    });
  }
}

async function wheels(): Promise<void> {
  const paths = peer("wheels").trim().split("\n").map((name) => join(folder, name));
  const command = "python3 -c 'import openpyxl'";
  const sandbox = createVirtualSandbox({ python: { wheels: paths } });
  await cpuOf(sandbox, "python3 -c pass");
  table("import openpyxl", "Time");
  row("CPU on Deno, the first in a process", seconds(await cpuOf(sandbox, command)));
  const later: number[] = [];
  while (later.length < ROUNDS) later.push(await cpuOf(sandbox, command));
  row("CPU on Deno, later", seconds(median(later)));
  const options = { directory: join(folder, "wheels"), engines: ["python"], wheels: paths };
  await withWorker(await bundle("bench/engines/worker.ts", options), async ({ send }) => {
    await send({ command: "true" });
    const walls: number[] = [];
    while (walls.length <= ROUNDS) {
      const started = performance.now();
      const { exitCode, stderr } = await send<Reply>({ command });
      if (exitCode !== 0) throw new Error(stderr);
      walls.push((performance.now() - started) / 1000);
    }
    row("A request in workerd, prepared, the first in an isolate", seconds(walls.shift()!));
    row("A request in workerd, prepared, later", seconds(median(walls)));
  });
}

console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0].model}`);
try {
  if (isWanted("time")) await times();
  if (isWanted("workerd")) await inWorkerd();
  if (isWanted("wheels")) await wheels();
} finally {
  rmSync(folder, { recursive: true });
}
