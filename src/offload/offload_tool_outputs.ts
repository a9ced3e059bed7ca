import type { Sandbox } from "../core/sandbox.ts";
import { type AnyTools, checkToolSet } from "../core/tool.ts";
import { wrapTools } from "../core/wrap_tools.ts";
import { offloadLayers } from "./layer.ts";
import type { OffloadSettings } from "./options.ts";
import type { OffloadFailure, Receipt } from "./receipt.ts";
import { type BashLike, sandboxOf } from "./plain_bash.ts";

/** Options of {@linkcode offloadToolOutputs}. Give either `bash` or `sandbox`. */
export interface OffloadToolOutputsOptions extends OffloadSettings {
  /** The `bash` of {@linkcode createBashTools}, or any just-bash `Bash`. */
  bash?: BashLike;
  /** Any sandbox. */
  sandbox?: Sandbox;
}

/**
 * What an `execute` returns once it is wrapped.
 * @internal
 */
export type OffloadedReturn<Returned> = Returned extends AsyncIterable<infer Output>
  ? AsyncIterable<Output | Receipt | OffloadFailure>
  : Promise<Awaited<Returned> | Receipt | OffloadFailure>;

/** A tool whose output may also be a receipt. */
export type OffloadedTool<T> = T extends { execute?: undefined } ? T
  : T extends { execute?: (...args: infer Args) => infer Returned } ?
      & Omit<T, "execute" | "toModelOutput" | "outputSchema">
      & { execute: (...args: Args) => OffloadedReturn<Returned> }
  : T;

/**
 * Wraps tools so that a large result goes into a file, and the model gets a {@linkcode Receipt}
 * with the file's path and shape. Short results and errors stay inline.
 *
 * Code that reads the results tells a receipt from a tool's own output with {@linkcode isReceipt}.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createVirtualSandbox, isReceipt, offloadToolOutputs } from "@sluice/sluice";
 *
 * const cows = Array.from({ length: 500 }, (_, id) => ({ id, barn: "north" }));
 * const sandbox = createVirtualSandbox();
 * const tools = offloadToolOutputs({ listCows: { execute: async () => cows } }, { sandbox });
 *
 * const receipt = await tools.listCows.execute();
 * assert(isReceipt(receipt));
 * assert.equal(receipt.path, "/workspace/data/listCows_1.json");
 * assert.equal(receipt.shape, "JSON object[500]\n.[]: {id: int, barn: string}");
 * ```
 */
export function offloadToolOutputs<Tools extends AnyTools>(
  tools: Tools,
  options: OffloadToolOutputsOptions,
): { [Name in keyof Tools]: OffloadedTool<Tools[Name]> } {
  checkToolSet("offloadToolOutputs", tools);
  const { bash, sandbox = bash && sandboxOf(bash), ...settings } = options ?? {};
  if (!sandbox) {
    throw new TypeError("offloadToolOutputs needs { sandbox } or { bash } from createBashTools");
  }
  return wrapTools(tools, offloadLayers(sandbox, settings)) as never;
}
