// usage: deno run -A bench/crowd.ts [workerd] [deno]
//
// 50 users at once in one process. Each has a tool that streams 5 MB of JSON, and adds it up with
// jq, python3 and `sql`. It needs Linux.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { expectedOf } from "./crowd/job.ts";
import { isWanted, row, table } from "./report.ts";

interface Outcome {
  results: string[][];
  peak: number;
}

const USERS = 50;
const scratch = mkdtempSync(join(tmpdir(), "sluice-crowd-"));

async function report(label: string, most: number, work: () => Promise<Outcome>): Promise<void> {
  const started = performance.now();
  const { results, peak } = await work();
  const seconds = (performance.now() - started) / 1000;
  const wrong = results.filter((printed, user) => `${printed}` !== `${expectedOf(user)}`);
  if (wrong.length > 0) console.error(wrong[0]);
  const miss = peak > most ? ", **missed**" : "";
  const memory = `${(peak / 1e6).toFixed(0)} MB${miss}`;
  row(label, `${USERS - wrong.length} of ${USERS}`, memory, `${seconds.toFixed(0)} s`);
}

try {
  table(`${USERS} users at once`, "Right", "Peak memory", "Time for all");
  if (isWanted("workerd")) {
    const files = await bundle("bench/crowd/worker.ts", { directory: join(scratch, "worker") });
    await withWorker(files, ({ send }) =>
      report("workerd, R2 (≤ 120 MB)", 120e6, async () => {
        const [peak, ...results] = await Promise.all([
          send<number>({ users: USERS }),
          ...Array.from({ length: USERS }, (_, user) => send<string[]>({ user })),
        ]);
        return { peak, results };
      }));
  }
  if (isWanted("deno")) {
    const server = join(import.meta.dirname!, "crowd/server.ts");
    const flags = ["-A", "--unstable-kv", "--v8-flags=--max-old-space-size=384"];
    const args = ["run", ...flags, server, join(scratch, "kv.db"), `${USERS}`];
    await report(
      "Deno, KV (≤ 768 MB)",
      768e6,
      () => JSON.parse(String(execFileSync(process.execPath, args))),
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
