// usage: deno run -A bench/store.ts [workerd] [deno] [" 50 MB"] [500]
//
// A chat turn on a CSV that is larger than memory: a tool streams it, the model gets its receipt,
// `sql` groups and filters it, and the filtered copy is delivered and downloaded. It needs Linux.
import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { ROOT } from "../tests/support/binaries.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { isWanted, row, table } from "./report.ts";
import type { Reply, Task } from "./store/job.ts";
import { expectedOf } from "./store/orders.ts";

const SIZES = [50, 500];
const scratch = mkdtempSync(join(tmpdir(), "sluice-store-"));

/** The CPU seconds of the processes that this one has started, whether they have ended or not. */
function childSeconds(): number {
  const ticks = (pid: string, first: number): number => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return Number(fields[first]) + Number(fields[first + 1]);
  };
  const running = readdirSync("/proc/self/task")
    .flatMap((id) => readFileSync(`/proc/self/task/${id}/children`, "utf8").match(/\d+/g) ?? []);
  return running.reduce((sum, pid) => sum + ticks(pid, 11), ticks("self", 13)) / 100;
}

/** `needsGauge` says that the memory is read in a run of its own. */
async function measure(
  label: string,
  bytes: number,
  send: (task: Task) => Promise<Reply>,
  needsGauge = false,
): Promise<void> {
  const before = childSeconds();
  const timed = await send({ id: "timed", bytes });
  const seconds = childSeconds() - before;
  const { lineCount, totals, copy, requests } = timed;
  deepStrictEqual({ lineCount, totals, copy }, expectedOf(bytes));
  const { peak } = needsGauge ? await send({ id: "gauged", bytes, gauged: true }) : timed;
  const again = await send({ id: "timed" });
  deepStrictEqual(again.listing, ".:\ndata\nnorth.csv\n\ndata:\nexportOrders_1.csv\n");
  const total = (counts: Reply["requests"]) => Object.values(counts).reduce((a, b) => a + b);
  row(
    label,
    `${(peak! / 1e6).toFixed(0)} MB`,
    `${seconds.toFixed(1)} s`,
    `${total(requests)}`,
    `${again.reads} (${total(again.requests)} requests with the save)`,
  );
}

try {
  table("Job", "Peak memory", "CPU time", "Store requests", "Reads to reopen and run ls");
  let files: string[] | undefined;
  for (const size of SIZES) {
    const [onWorkerd, onDeno] = [`workerd, R2, ${size} MB`, `deno, KV, ${size} MB`];
    if (isWanted(onWorkerd)) {
      files ??= await bundle("bench/store/worker.ts", { directory: join(scratch, "worker") });
      await withWorker(files, ({ send }) => measure(onWorkerd, size * 1e6, send, true));
    }
    if (!isWanted(onDeno)) continue;
    const server = [join(ROOT, "bench/store/server.ts"), join(scratch, `${size}.db`)];
    await measure(onDeno, size * 1e6, (task) => {
      const args = ["run", "-A", "--unstable-kv", ...server, JSON.stringify(task)];
      return Promise.resolve(JSON.parse(String(execFileSync(process.execPath, args))));
    });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
