import type { Layer } from "../core/wrap_tools.ts";
import type { Site } from "./site.ts";

/**
 * Lets writes and commands act one at a time, so that of two parallel edits neither is lost.
 * A read waits for those that were called before it, and then holds nobody up.
 */
export function queueLayer({ queue }: Site): Layer {
  return {
    appliesTo: (_, { effect }) => effect !== undefined,
    run({ tool, options: { abortSignal } }, next) {
      return new Promise((resolve, reject) => {
        const giveUp = () => reject(abortSignal?.reason);
        abortSignal?.throwIfAborted();
        abortSignal?.addEventListener("abort", giveUp);
        queue.run(() => {
          abortSignal?.removeEventListener("abort", giveUp);
          const call = next().then(resolve, reject);
          return tool.effect === "read" ? undefined : call;
        });
      });
    },
  };
}
