export { createVirtualSandbox } from "./sandbox.ts";
export type { VirtualSandbox, VirtualSandboxOptions } from "./sandbox.ts";
