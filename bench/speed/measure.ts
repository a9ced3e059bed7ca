// One measurement in a process of its own, so that peak memory belongs to it alone.
// Takes a JSON `Request` as its argument, and prints a JSON `Measurement`.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { Bash, type BashOptions } from "just-bash";
import { createVirtualSandbox } from "../../sandboxes/virtual/mod.ts";
import { generate, type Job, JOBS } from "./jobs.ts";

export interface Request {
  shell: "sluice" | "stock" | "native";
  /** The name of a job, `python3` or `create`. */
  job: string;
  bytes: number;
  /** Holds the job's input. */
  folder: string;
  /** Asks for the peak of reachable memory, input included, in place of resident memory. */
  gauged?: boolean;
  /** Asks for the time at `bytes` as a multiple of the time at this size. */
  baseBytes?: number;
}

export interface Measurement {
  /** The median time, or with `baseBytes` the median ratio. */
  ms: number;
  /** How far memory rose during the first run. */
  memory: number;
  /** A hash of the output. */
  digest: string;
}

interface Shell {
  exec(command: string): Promise<{ stdout: string; stderr: string; exitCode: number }>;
  read(): Promise<Uint8Array>;
}

// Stock's defaults would cut or refuse these inputs.
const UNLIMITED: BashOptions["executionLimits"] = Object.fromEntries(
  ("maxCommandCount maxLoopIterations maxAwkIterations maxSedIterations maxJqIterations " +
    "maxQueryElements maxWorkUnits maxLiveBytes maxInputBytes maxStringLength maxArrayElements " +
    "maxOutputSize").split(" ").map((name) => [name, 2 ** 31 - 1]),
);

const request: Request = JSON.parse(process.argv[2]);

function open(files: Record<string, string | Uint8Array> = {}): Shell {
  if (request.shell === "sluice") {
    const sandbox = createVirtualSandbox({ files });
    return { exec: sandbox.exec, read: () => sandbox.readBytes("/workspace/out") };
  }
  if (request.shell === "stock") {
    const options = { files, cwd: "/workspace", python: true, defenseInDepth: false };
    const bash = new Bash({ ...options, executionLimits: UNLIMITED });
    return {
      exec: (line) => bash.exec(line),
      read: () => bash.fs.readFileBuffer("/workspace/out"),
    };
  }
  return {
    exec(command) {
      const env = { PATH: process.env.NATIVE_PATH, LC_ALL: "C.UTF-8" };
      const done = spawnSync("bash", ["--norc", "-c", command], { cwd: request.folder, env });
      const [stdout, stderr] = [done.stdout, done.stderr].map(String);
      return Promise.resolve({ stdout, stderr, exitCode: done.status ?? 1 });
    },
    read: () => Promise.resolve(readFileSync(join(request.folder, "out"))),
  };
}

function peakMemory(): number {
  // Linux carries a parent's peak over into `maxRSS`, but not into this file.
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS * 1024;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))![1]) * 1024;
}

/** Forgets the peak that loading left, under which a small job would hide. Only Linux can. */
function resetPeak(): void {
  if (existsSync("/proc/self/clear_refs")) writeFileSync("/proc/self/clear_refs", "5");
}

async function succeed(shell: Shell, command: string): Promise<void> {
  const { exitCode, stderr } = await shell.exec(command);
  if (exitCode !== 0) throw new Error(`exit ${exitCode}: ${stderr.slice(0, 200)}`);
}

/** Repeats `work` up to `runs` times, or for three seconds. */
async function measure(runs: number, work: () => unknown): Promise<Omit<Measurement, "digest">> {
  resetPeak();
  const before = peakMemory();
  console.error(`started ${Date.now()}`);
  const times: number[] = [];
  let memory = 0;
  while (times.length < runs && times.reduce((a, b) => a + b, 0) < 3000) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
    if (times.length === 1) memory = peakMemory() - before;
  }
  return { ms: times.sort((a, b) => a - b)[(times.length - 1) >> 1], memory };
}

/**
 * A shared machine's speed drifts from one second to the next. So the sizes take turns in one
 * process, with as many bytes on each side of a pair.
 */
async function growth({ input, command }: Job, baseBytes: number): Promise<number> {
  const [small, large] = [baseBytes, request.bytes].map((bytes) => {
    const shell = open(input && { [`/workspace/${input}`]: generate(input, bytes) });
    const runs = request.bytes / bytes;
    return async () => {
      const started = performance.now();
      for (let i = 0; i < runs; i++) await succeed(shell, command(bytes));
      return (performance.now() - started) / runs;
    };
  });
  await small();
  const ratios: number[] = [];
  for (let pair = 0; pair < 5; pair++) ratios.push(await large() / await small());
  return ratios.sort((a, b) => a - b)[2];
}

async function main(): Promise<Measurement> {
  if (request.job === "create") return { ...await measure(301, open), digest: "" };
  const job = JOBS.find(({ name }) => name === request.job);
  const command = job?.command ?? (() => "python3 -c 'print(1)' > out");
  const input = job?.input;
  // A first, tiny run loads the code and the engine.
  await succeed(open(input && { [`/workspace/${input}`]: generate(input, 4000) }), command(4000));
  if (job && request.baseBytes) {
    return { ms: await growth(job, request.baseBytes), memory: NaN, digest: "" };
  }
  const files = input && { [`/workspace/${input}`]: readFileSync(join(request.folder, input)) };
  if (request.gauged) {
    const { peakDuring, reachable } = await import("../gauge.ts");
    const before = reachable();
    const work = () => succeed(open(files), command(request.bytes));
    return { ms: NaN, memory: await peakDuring(work, request.bytes / 20) - before, digest: "" };
  }
  const shell = open(files);
  const result = await measure(job ? 9 : 51, () => succeed(shell, command(request.bytes)));
  return { ...result, digest: createHash("sha256").update(await shell.read()).digest("hex") };
}

console.log(JSON.stringify(await main()));
process.exit(0);
