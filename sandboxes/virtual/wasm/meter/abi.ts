/** The module name of the imports that the meter adds. */
export const METER = "sluice";

/** The exports that the meter adds. A change in what it or a patch writes needs a new `version`. */
export const Exported = {
  version: "sluice:7",
  fuel: "sluice:fuel",
  stackPointer: "sluice:stack_pointer",
  stackLimit: "sluice:stack_limit",
  table: "sluice:table",
  hiddenPages: "sluice:hidden_pages",
} as const;

/**
 * The imports that may answer {@linkcode RESTART}. The module then pauses, and takes its answer from
 * the import `restart`. Unlike an import that suspends, they also work where the module cannot wait.
 */
export const RESTARTABLE: readonly string[] = [
  "__syscall_openat",
  "__syscall_stat64",
  "__syscall_lstat64",
  "__syscall_newfstatat",
  "__syscall_truncate64",
];

/** Linux's `-ERESTARTSYS`, which no program gets to see. */
export const RESTART = -512;

/** The steps that a module runs between two calls for fuel. */
export const TANK = 100_000;
