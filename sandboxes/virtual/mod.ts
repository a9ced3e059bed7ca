export { createVirtualSandbox } from "./sandbox.ts";
export type { VirtualSandbox, VirtualSandboxOptions } from "./sandbox.ts";
export { SERVER_LIMITS, WORKERS_LIMITS } from "./limits.ts";
export type { Limits } from "./limits.ts";
export type { Engine, EngineData, Engines } from "./process/engines.ts";
export type { Bash, BashOptions, JavaScriptConfig } from "./shell/just_bash/types.ts";
