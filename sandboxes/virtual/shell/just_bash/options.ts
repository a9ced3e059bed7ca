// What just-bash's options mean for a sandbox whose shell is our own.
import type { BashOptions } from "just-bash";
import { type Limits, resolveLimits, WORKERS_LIMITS } from "../../limits.ts";

type ExecutionLimits = NonNullable<BashOptions["executionLimits"]>;

/** The limit that is each command's timeout. */
const TIMEOUTS = new Map<string, keyof ExecutionLimits>([
  ["js-exec", "maxJsTimeoutMs"],
  ["node", "maxJsTimeoutMs"],
  ["python", "maxPythonTimeoutMs"],
  ["python3", "maxPythonTimeoutMs"],
  ["sqlite3", "maxSqliteTimeoutMs"],
]);

const KEYS: readonly (keyof BashOptions)[] = [
  "commands",
  "customCommands",
  "cwd",
  "defenseInDepth",
  "env",
  "executionLimitProfile",
  "executionLimits",
  "fetch",
  "files",
  "fs",
  "javascript",
  "logger",
  "maxCallDepth",
  "maxCommandCount",
  "maxLoopIterations",
  "network",
  "processInfo",
  "python",
  "sleep",
  "trace",
];

/** The timeout that the application set for a command, and the option that holds it. */
export function timeoutOf(
  limits: ExecutionLimits,
  command: string,
): { milliseconds: number; option: string } | undefined {
  const name = TIMEOUTS.get(command);
  const milliseconds = name && limits[name];
  if (milliseconds !== undefined) {
    return { milliseconds, option: `bashOptions.executionLimits.${name}` };
  }
}

/** Merges records, and leaves out what is undefined. */
function defined<T extends object>(...records: (T | undefined)[]): Partial<T> {
  const merged: Partial<T> = {};
  for (const record of records) {
    for (const name in record) if (record[name] !== undefined) merged[name] = record[name];
  }
  return merged;
}

/** The limits of just-bash that the application set, under whichever name. */
export function executionLimitsOf(options: BashOptions): ExecutionLimits {
  const { executionLimits, maxCallDepth, maxCommandCount, maxLoopIterations } = options;
  return defined(executionLimits, { maxCallDepth, maxCommandCount, maxLoopIterations });
}

/** @throws {TypeError} For an option that would have no effect, or a limit or a URL that is none. */
export function checkBashOptions(options: BashOptions): void {
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || KEYS.includes(name as keyof BashOptions)) continue;
    throw new TypeError(`bashOptions.${name} is not supported. Use one of: ${KEYS.join(", ")}`);
  }
  for (const [name, value] of Object.entries(executionLimitsOf(options))) {
    if (typeof value === "number" && value >= 0) continue;
    throw new TypeError(
      `bashOptions.executionLimits.${name} must be a number from 0 up, not ${value}`,
    );
  }
  // just-bash looks closer when it has loaded, at the first request.
  const { allowedUrlPrefixes = [], dangerouslyAllowFullInternetAccess } = options.network ?? {};
  for (const entry of dangerouslyAllowFullInternetAccess ? [] : allowedUrlPrefixes) {
    const url = typeof entry === "string" ? entry : entry?.url;
    if (URL.canParse(url) && /^https?:\/\//i.test(url)) continue;
    throw new TypeError(
      `network.allowedUrlPrefixes must hold http or https URLs, not ${JSON.stringify(url)}`,
    );
  }
}

/** The sandbox's limits. Those of just-bash that mean the same as one of ours come last. */
export function limitsFrom(own: Partial<Limits> | undefined, options: BashOptions): Limits {
  const { maxCallDepth, maxOutputSize, maxFileSystemBytes } = executionLimitsOf(options);
  return resolveLimits({
    ...options.executionLimitProfile === "hardened" &&
      { ...WORKERS_LIMITS, maxProcessBytes: undefined },
    ...own,
    ...defined({
      maxDepth: maxCallDepth,
      maxOutputBytes: maxOutputSize,
      maxWorkspaceBytes: maxFileSystemBytes,
    }),
  });
}

/** Our limits as just-bash's, so that none of its defaults binds a command of its own first. */
export function toExecutionLimits(limits: Limits): ExecutionLimits {
  const whole = (limit: number): number => Math.ceil(Math.min(limit, Number.MAX_SAFE_INTEGER));
  const memory = whole(limits.maxMemoryBytes);
  const steps = whole(limits.maxSteps);
  return {
    maxOutputSize: whole(limits.maxOutputBytes),
    maxStringLength: whole(Math.max(limits.maxFileBytes, limits.maxOutputBytes)),
    maxInputBytes: whole(limits.maxWorkspaceBytes + limits.maxOutputBytes),
    maxLiveBytes: memory,
    maxArrayElements: memory,
    maxLoopIterations: steps,
    maxWorkUnits: steps,
    maxTraversalEntries: steps,
    maxTraversalWork: steps,
  };
}
