// What every subpath with a real machine exports.
export { ensureSandboxTools } from "../../src/core/ensure_tools.ts";
export type { ExecOptions, ExecResult, Sandbox } from "../../src/core/sandbox.ts";
export type { MachineSandbox, MachineSandboxOptions } from "./sandbox.ts";
