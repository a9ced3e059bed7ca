// usage: deno task bench:engines [size] [start] [hang-ups] [PART_OF_A_JOB_NAME...]
//
// What Sluice costs a Worker, in workerd: size, start-up, the first python3 call, and memory. Then
// the resident memory of a Deno process, in the tables whose names begin with "Server".
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { PrepareOptions } from "../sandboxes/virtual/prepare.ts";
import { bundle, withWorker } from "../tests/support/prepared_worker.ts";
import { ACCIDENTS, LARGE, ORDINARY } from "./engines/jobs.ts";
import type { Reply, Task } from "./engines/worker.ts";
import { isWanted, row, table } from "./report.ts";
import { generate } from "./speed/jobs.ts";

const WORKER = "bench/engines/worker.ts";
const ISOLATE_BYTES = 128e6;
const PROCESS_BYTES = 768e6;
const RARELY_USED = "asyncio ctypes curses dbm doctest multiprocessing pdb pydoc pydoc_data " +
  "turtle unittest wsgiref xmlrpc";
const BUNDLES: Record<string, Omit<PrepareOptions, "directory">> = {
  "all engines": {},
  "python": { engines: ["python"] },
  "python, trimmed": { engines: ["python"], omitPythonModules: RARELY_USED.split(" ") },
  "javascript, jq and sqlite": { engines: ["javascript", "jq", "sqlite"] },
};
const PRINT = "python3 -c 'print(1)'";
const EVERY_ENGINE = `${PRINT}; jq -n 1; sqlite3 :memory: 'SELECT 1'; js-exec -c 1`;

const scratch = mkdtempSync(join(tmpdir(), "sluice-engines-"));
const megabytes = (bytes = NaN): string => `${(bytes / 1e6).toFixed(1)} MB`;
const verdict = ({ exitCode, stderr }: Reply): string =>
  exitCode === 0 || stderr === ""
    ? "done"
    : /limits\.(\w+)/.exec(stderr)?.[1] ?? `**${stderr.slice(0, 200)}**`;

/** The jobs that the command line asks for. If there are any, it begins their table. */
function wanted(title: string, jobs: Record<string, Task>): [string, Task][] {
  const chosen = Object.entries(jobs).filter(([label]) => isWanted(`${title} ${label}`));
  if (chosen.length > 0) table(title, "Peak memory", "Ends with");
  return chosen;
}

function report(label: string, reply: Reply, most: number): void {
  row(label, megabytes(reply.peak) + (reply.peak! > most ? ", **missed**" : ""), verdict(reply));
}

async function sizes(): Promise<void> {
  table("Bundle", "Size", "Gzipped");
  for (const [label, options] of Object.entries(BUNDLES)) {
    const files = await bundle(WORKER, { directory: mkdtempSync(`${scratch}/`), ...options });
    const size = (pack: (bytes: Uint8Array) => Uint8Array): string =>
      megabytes(files.reduce((sum, path) => sum + pack(readFileSync(path)).length, 0));
    row(label, size((bytes) => bytes), size(gzipSync));
  }
}

function start(files: string[]): Promise<void> {
  table("In one isolate", "Time", "Memory afterwards");
  return withWorker(files, async ({ send }) => {
    for (
      const [label, command, times] of [
        ["first request, which runs `true`", "true", 1],
        ["first python3 call", PRINT, 1],
        ["next 100 python3 calls, each", PRINT, 100],
        ["first calls of the other three", EVERY_ENGINE, 1],
        ["100 rounds of all four, each", EVERY_ENGINE, 100],
        ["100 more rounds, each", EVERY_ENGINE, 100],
      ] as const
    ) {
      const started = performance.now();
      for (let i = 0; i < times; i++) {
        const { exitCode, stderr } = await send<Reply>({ command });
        if (exitCode !== 0) throw new Error(`${label}: ${stderr}`);
      }
      const ms = ((performance.now() - started) / times).toFixed(0);
      row(
        label,
        `${ms} ms`,
        megabytes((await send<Reply>({ command: "true", gauged: true })).after),
      );
    }
  });
}

/** Each command holds 40 MB when its client goes, and ends by itself a second later. */
function hangUps(files: string[]): Promise<void> {
  table("Hang-ups", "Memory afterwards");
  const command = "python3 -c 'import time; held = b\"x\" * 40_000_000; time.sleep(2)'";
  return withWorker(files, async ({ send, hangUp }) => {
    await send({ command: EVERY_ENGINE });
    for (let count = 0; count <= 3; count++) {
      if (count > 0) await hangUp({ command }, () => sleep(1000)).then(() => sleep(2000));
      row(`${count}`, megabytes((await send<Reply>({ command: "true", gauged: true })).after));
    }
  });
}

async function memory(files: string[], title: string, jobs: Record<string, Task>): Promise<void> {
  for (const [label, task] of wanted(title, jobs)) {
    const reply = await withWorker(files, async ({ send }) => {
      // The isolate has served before, so it holds what each engine leaves behind.
      await send<Reply>({ command: EVERY_ENGINE });
      return await send<Reply>({ ...task, gauged: true });
    });
    report(label, reply, ISOLATE_BYTES);
  }
}

/**
 * Each job runs once where V8 sees all of this machine's memory, and twice with its heap held to
 * half of the process, so that the garbage of the first time counts. The worse is shown.
 */
function resident(title: string, csvBytes: number, jobs: Record<string, Task>): void {
  const chosen = wanted(title, jobs);
  const [server, csv] = [
    join(import.meta.dirname!, "engines/server.ts"),
    join(scratch, "data.csv"),
  ];
  if (chosen.length > 0) writeFileSync(csv, generate("data.csv", csvBytes));
  for (const [label, { command }] of chosen) {
    const run = (rounds: number, ...flags: string[]): Reply => {
      const args = ["run", "-A", ...flags, server, csv, `${rounds}`, command];
      return JSON.parse(execFileSync(process.execPath, args).toString());
    };
    const replies = [run(1), run(2, "--v8-flags=--max-old-space-size=384")];
    report(label, replies.sort((a, b) => b.peak! - a.peak!)[0], PROCESS_BYTES);
  }
}

try {
  if (isWanted("size")) await sizes();
  const files = await bundle(WORKER, { directory: join(scratch, "all") });
  if (isWanted("start")) await start(files);
  if (isWanted("hang-ups")) await hangUps(files);
  await memory(files, "Job", ORDINARY);
  await memory(files, "Accident", ACCIDENTS);
  resident("Server job", 106e6, LARGE);
  resident("Server accident", 10e6, ACCIDENTS);
} finally {
  rmSync(scratch, { recursive: true });
}
