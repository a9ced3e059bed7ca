// What just-bash's options mean for a sandbox whose shell is our own.
import type { BashOptions } from "just-bash";
import type { Limits } from "../../limits.ts";

type ExecutionLimits = NonNullable<BashOptions["executionLimits"]>;

/** The limits of just-bash's interpreter and of the commands that we replace. */
const UNENFORCED =
  /Awk|Sed|Jq|Python|Js|Sqlite|Database|Worker|Archive|Glob|Brace|Heredoc|Source|Substitution|ExecDepth|FileDescriptors/;

/** The limits of just-bash that the application set, under whichever name. */
export function executionLimitsOf(options: BashOptions): ExecutionLimits {
  const { maxCallDepth, maxCommandCount, maxLoopIterations } = options;
  const direct = Object.entries({ maxCallDepth, maxCommandCount, maxLoopIterations });
  const entries = [...Object.entries(options.executionLimits ?? {}), ...direct];
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** @throws {TypeError} For an option that would have no effect. */
export function checkBashOptions(options: BashOptions): void {
  const { sleep, coverage, processInfo, defenseInDepth, executionLimitProfile } = options;
  const unusable = [
    ...Object.entries({ sleep, coverage, processInfo, defenseInDepth })
      .filter(([, value]) => value).map(([name]) => name),
    ...executionLimitProfile === "hardened" ? ["executionLimitProfile"] : [],
    ...Object.keys(executionLimitsOf(options))
      .filter((name) => UNENFORCED.test(name)).map((name) => `executionLimits.${name}`),
  ];
  if (unusable.length === 0) return;
  throw new TypeError(
    `bashOptions.${unusable[0]} belongs to a part of just-bash that the sandbox replaces. ` +
      "Remove it, and bound commands with the options limits and timeout",
  );
}

/** Those of just-bash's limits that mean the same as one of ours. */
export function limitsFrom(given: ExecutionLimits): Partial<Limits> {
  const { maxCallDepth, maxOutputSize, maxFileSystemBytes } = given;
  const entries = Object.entries({
    maxDepth: maxCallDepth,
    maxOutputBytes: maxOutputSize,
    maxWorkspaceBytes: maxFileSystemBytes,
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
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
