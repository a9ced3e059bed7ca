import { type ChildProcess, spawn } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import type { Job, Listener } from "../machine/job.ts";

/**
 * Runs the script in a process group of its own, and stays as long as the group does. The end of
 * standard input kills the group. That also happens when the host dies, and never to a reused id.
 */
const SUPERVISOR = `set -m
(script=$(< "$1"); rm -f "$1"; eval "$script") < /dev/null &
group=$!
set +m
exec > /dev/null 2>&1
{ read -r; kill -KILL -- "-$group" $$; } <&0 &
watcher=$!
wait "$group"
while kill -0 -- "-$group"; do sleep 1; done
kill "$watcher"; wait "$watcher"`;

/** Lets the host exit while a background job still runs. */
function unref(child: ChildProcess): void {
  if (child.pid === undefined) return;
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) {
    (handle as { unref?(): void } | null)?.unref?.();
  }
}

/** The process groups of one local sandbox. */
export class LocalJobs {
  readonly #home: string;
  readonly #env: Record<string, string>;
  readonly #alive = new Set<Job>();

  constructor(home: string, env: Record<string, string>) {
    this.#home = home;
    this.#env = env;
  }

  readonly start = (script: string, listen: Listener): Job => {
    const file = `${this.#home}/${crypto.randomUUID()}`;
    mkdirSync(this.#home, { recursive: true, mode: 0o700 });
    writeFileSync(file, script);
    // With a socket for its input, bash would otherwise read ~/.bashrc and the secrets in it.
    const args = ["--norc", "-c", SUPERVISOR, "bash", file];
    const child = spawn("bash", args, { cwd: "/", env: this.#env, detached: true });
    const closed = (["stdout", "stderr"] as const).map((name) => {
      const stream = child[name].setEncoding("utf8").on("data", (text) => listen(name, text));
      return new Promise((resolve) => stream.once("end", resolve).once("close", resolve));
    });
    const exited = new Promise<void>((resolve, reject) => {
      child.once("exit", () => resolve()).once("error", (cause) => {
        reject(new Error(`bash is needed on the PATH: ${cause.message}`, { cause }));
      });
    }).finally(() => this.#alive.delete(job));
    // The supervisor may have gone by the time that we close its input.
    child.stdin.on("error", () => {});

    const job: Job = {
      ended: Promise.all([exited, ...closed]).then(() => {}),
      async kill() {
        if (child.pid === undefined) return;
        child.ref();
        child.stdin.end();
        await exited;
      },
      release: () => unref(child),
    };
    this.#alive.add(job);
    return job;
  };

  /** Kills whatever still runs in the background. */
  async killAll(): Promise<void> {
    await Promise.all([...this.#alive].map((job) => job.kill()));
  }
}
