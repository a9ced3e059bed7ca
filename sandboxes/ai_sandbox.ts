/**
 * Adapters between Sluice's sandboxes and AI SDK 7's `experimental_sandbox`.
 *
 * @module
 */
export { fromAiSandbox, type UsableAiSandbox } from "./ai_sandbox/from.ts";
export { toAiSandbox } from "./ai_sandbox/to.ts";
export type * from "./ai_sandbox/types.ts";
