/** The module name of the imports that the meter adds. */
export const METER = "sluice";

/** The exports that the meter adds. A change in what it or a patch writes needs a new `version`. */
export const Exported = {
  version: "sluice:6",
  fuel: "sluice:fuel",
  stackPointer: "sluice:stack_pointer",
  stackLimit: "sluice:stack_limit",
  table: "sluice:table",
  hiddenPages: "sluice:hidden_pages",
} as const;

/** The steps that a module runs between two calls for fuel. */
export const TANK = 100_000;
