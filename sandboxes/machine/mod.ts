// What every subpath with a real machine exports, so that it can be used without mod.ts.
export * from "../../src/core/ensure_tools.ts";
export type * from "../../src/core/sandbox.ts";
export type { MachineSandbox, MachineSandboxOptions } from "./sandbox.ts";
