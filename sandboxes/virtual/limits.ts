import { isWorkers } from "../../src/core/runtime.ts";

/** What one virtual sandbox may use. Past a limit, the command fails and names it. */
export interface Limits {
  /** Bytes in all files together. */
  maxWorkspaceBytes: number;
  /** Bytes in one file. */
  maxFileBytes: number;
  /** Files, directories and links together. */
  maxFiles: number;
  /** Memory of one command, such as python3 with its SQLite, jq, awk or sort. */
  maxMemoryBytes: number;
  /** Bytes that one command writes to a pipe or to the caller. */
  maxOutputBytes: number;
  /** Files, output and the memory of commands, all together. */
  maxTotalBytes: number;
  /** The same for all sandboxes of the process. Work waits for its turn to stay within it. */
  maxProcessBytes: number;
  /** Work in one `exec` call, or in all calls of a chat's turn. About 200 million steps take a second. */
  maxSteps: number;
  /** Nesting of shell functions, substitutions and commands that start commands. */
  maxDepth: number;
}

const MIB = 1024 * 1024;

/** The defaults on Deno, Bun and Node. They fit a process of 768 MB, as Deno Deploy gives. */
export const SERVER_LIMITS: Readonly<Limits> = Object.freeze({
  maxWorkspaceBytes: 256 * MIB,
  maxFileBytes: 256 * MIB,
  maxFiles: 200_000,
  maxMemoryBytes: 256 * MIB,
  maxOutputBytes: 128 * MIB,
  maxTotalBytes: 384 * MIB,
  maxProcessBytes: 432 * MIB,
  maxSteps: 24e9,
  maxDepth: 200,
});

/** The defaults on Cloudflare Workers, which allow 128 MB and 30 s of CPU. */
export const WORKERS_LIMITS: Readonly<Limits> = Object.freeze({
  maxWorkspaceBytes: 64 * MIB,
  maxFileBytes: 32 * MIB,
  maxFiles: 20_000,
  maxMemoryBytes: 80 * MIB,
  maxOutputBytes: 32 * MIB,
  maxTotalBytes: 92 * MIB,
  maxProcessBytes: 100 * MIB,
  maxSteps: 2e9,
  maxDepth: 100,
});

const SUBJECTS: Record<keyof Limits, string> = {
  maxWorkspaceBytes: "the workspace is full",
  maxFileBytes: "the file is too large",
  maxFiles: "the workspace has too many files",
  maxMemoryBytes: "out of memory",
  maxOutputBytes: "the output is too large",
  maxTotalBytes: "out of memory for files, output and commands together",
  maxProcessBytes: "other work held the memory of the process",
  maxSteps: "the step budget is spent",
  maxDepth: "nested too deeply",
};

/** Says which limit was passed, and which option raises it. */
export function limitMessage(name: keyof Limits, limits: Limits): string {
  return `${SUBJECTS[name]} (limit ${limits[name]}; raise it with the option limits.${name})`;
}

/** A command passed one of the {@linkcode Limits}. */
export class LimitError extends Error {
  override readonly name = "LimitError";

  constructor(readonly limit: keyof Limits, limits: Limits) {
    super(limitMessage(limit, limits));
  }
}

/** Fills in this runtime's defaults, and rejects what is no limit. */
export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const defaults = isWorkers() ? WORKERS_LIMITS : SERVER_LIMITS;
  const limits = { ...defaults };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(limits, name)) {
      throw new TypeError(`Unknown limit "${name}". Use one of: ${Object.keys(limits).join(", ")}`);
    }
    if (value === undefined) continue;
    if (typeof value !== "number" || !(value > 0)) {
      throw new RangeError(`limits.${name} must be a positive number, not ${value}`);
    }
    limits[name as keyof Limits] = value;
  }
  // Where only one of these two is given, the other makes way for it.
  if (given.maxProcessBytes === undefined) {
    limits.maxProcessBytes += Math.max(0, limits.maxTotalBytes - defaults.maxTotalBytes);
  } else if (given.maxTotalBytes === undefined) {
    limits.maxTotalBytes = Math.min(limits.maxTotalBytes, limits.maxProcessBytes);
  }
  return limits;
}

/** The most that a server can have saved under the default limits of any release. */
export const MOST_SAVED_BYTES: number = 1024 * MIB;

/**
 * The option `limits` for a saved workspace. Where that is larger than a server's default allows,
 * the limit grows to its size, so that it opens whole.
 */
export function withRoomFor(savedBytes: number, given: Partial<Limits> = {}): Partial<Limits> {
  if (isWorkers() || savedBytes <= SERVER_LIMITS.maxWorkspaceBytes) return given;
  return { ...given, maxWorkspaceBytes: given.maxWorkspaceBytes ?? savedBytes };
}
