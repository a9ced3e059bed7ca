// Runs one script on a real machine, to its end or until it is stopped.
import { eitherSignal, MAX_DELAY_MS } from "../../src/core/abort.ts";
import { messageOf } from "../../src/core/errors.ts";
import type { ExecOptions, ExecResult } from "../../src/core/sandbox.ts";
import { checkNumber } from "../../src/core/values.ts";
import { Capture } from "./capture.ts";
import { frame } from "./scripts.ts";

/** Takes a script's output as it arrives. */
export type Listener = (stream: "stdout" | "stderr", text: string) => void;

/** A script that runs in a process group of its own. */
export interface Job {
  /** Resolves when the output ends, and rejects when it can no longer be followed. */
  ended: Promise<void>;
  /** Kills the process group. */
  kill(): Promise<void>;
  /** Stops listening. Background jobs go on. */
  release(): void;
}

/** Starts a bash script. */
export type StartJob = (script: string, listen: Listener) => Job;

export interface JobOptions extends Omit<ExecOptions, "cwd"> {
  /** Characters kept of each stream. */
  maxBuffer: number;
}

interface Ending {
  exitCode: number;
  note?: string;
  /** Why the script did not end by itself. */
  problem?: string;
  interrupted?: boolean;
}

/** How long the last output of a killed script may take to arrive. */
const DRAIN_MS = 1000;

const ABORTED: Ending = { exitCode: 130, problem: "aborted", interrupted: true };
const VANISHED: Ending = {
  exitCode: 137,
  problem: "the shell ended without a result. The command may have run in part",
};

function timedOut(timeout?: number): Ending {
  return { exitCode: 124, problem: `timed out after ${timeout} ms`, interrupted: true };
}

function parseTrailer(trailer: string): Ending {
  const space = trailer.indexOf(" ");
  return { exitCode: Number(trailer.slice(0, space)), note: trailer.slice(space + 1) };
}

/** The result of a command that was aborted before it began. */
export function abortedResult(): ExecResult {
  const { exitCode, problem } = ABORTED;
  return { stdout: "", stderr: `bash: ${problem}\n`, exitCode, durationMs: 0, interrupted: true };
}

/** A command's stderr, followed by what the sandbox has to say of it. */
function withNotices(stderr: string, notices: readonly string[]): string {
  const lineEnd = notices.length > 0 && /[^\n]/.test(stderr.slice(-1)) ? "\n" : "";
  return stderr + lineEnd + notices.map((notice) => `bash: ${notice}\n`).join("");
}

/** What a command of another library printed. It has no exit code if it was stopped. */
export interface Output {
  stdout: string;
  stderr: string;
  exitCode?: number;
  notices?: string[];
}

/** Runs a command of another library, with one signal for the timeout and the abort. */
export async function runUntilStopped(
  { timeout = Infinity, signal }: ExecOptions & { signal: AbortSignal },
  run: (stop: AbortSignal) => Promise<Output>,
): Promise<ExecResult> {
  checkNumber("timeout", timeout, 0);
  if (signal.aborted) return abortedResult();
  const started = performance.now();
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), Math.min(timeout, MAX_DELAY_MS));
  const { stdout, stderr, exitCode, notices = [] } = await run(eitherSignal(late.signal, signal))
    .finally(() => clearTimeout(timer));
  const stopped = signal.aborted ? ABORTED : timedOut(timeout);
  const interrupted = exitCode === undefined;
  return {
    stdout,
    stderr: withNotices(stderr, interrupted ? [stopped.problem!, ...notices] : notices),
    exitCode: exitCode ?? stopped.exitCode,
    durationMs: Math.round(performance.now() - started),
    interrupted,
  };
}

/** Runs `body` in a {@linkcode frame}. Rejects only when the machine cannot be reached. */
export async function runJob(
  start: StartJob,
  body: string,
  { timeout, signal, maxBuffer }: JobOptions,
): Promise<ExecResult & { note?: string }> {
  if (signal?.aborted) return abortedResult();
  const started = performance.now();
  const { script, mark } = frame(body);
  const captures = { stdout: new Capture(mark, maxBuffer), stderr: new Capture(mark, maxBuffer) };
  const job = start(script, (stream, text) => captures[stream].add(text));

  const { promise: decided, resolve: end, reject: fail } = Promise.withResolvers<Ending>();
  const complete = Promise.all([captures.stdout.trailer, captures.stderr.trailer]);
  complete.then(([trailer]) => end(parseTrailer(trailer)));
  // The delay lets trailers that came with the last chunk decide first.
  const ended = job.ended.finally(() => new Promise((resume) => setTimeout(resume)));
  ended.then(() => end(VANISHED), fail);
  const onAbort = () => end(ABORTED);
  signal?.addEventListener("abort", onAbort);
  const timers = timeout === undefined
    ? []
    : [setTimeout(() => end(timedOut(timeout)), Math.min(timeout, MAX_DELAY_MS))];

  const notices: string[] = [];
  let ending: Ending;
  try {
    ending = await decided;
    if (ending.problem) {
      notices.push(ending.problem);
      await job.kill().catch((error) => notices.push(`it may still run: ${messageOf(error)}`));
      const waited = new Promise((resume) => timers.push(setTimeout(resume, DRAIN_MS)));
      await Promise.race([ended.catch(() => {}), waited]);
    }
  } catch (cause) {
    await job.kill().catch(() => {});
    throw new Error(`The command failed to start, or was cut off: ${messageOf(cause)}`, { cause });
  } finally {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", onAbort);
    job.release();
  }

  const [stdout, stderr] = [captures.stdout.finish(), captures.stderr.finish()];
  if (stdout.dropped + stderr.dropped > 0) {
    notices.unshift(
      `${stdout.dropped + stderr.dropped} characters were dropped from the middle of the output ` +
        `(limit ${maxBuffer}). Redirect it to a file, or raise the option maxBuffer`,
    );
  }
  return {
    stdout: stdout.text,
    stderr: withNotices(stderr.text, notices),
    exitCode: ending.exitCode,
    durationMs: Math.round(performance.now() - started),
    interrupted: ending.interrupted ?? false,
    note: ending.note,
  };
}
