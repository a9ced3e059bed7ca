import type { Sandbox } from "../core/sandbox.ts";
import type { Layer } from "../core/wrap_tools.ts";

/** When the calls that were made so far will have ended. */
interface Queue {
  writes: Promise<unknown>;
  all: Promise<unknown>;
}

/** One queue for each sandbox, however many sets of tools work in it. */
const queues = new WeakMap<Sandbox, Queue>();

/**
 * Makes parallel calls act in the order of their making, so that no edit is lost and no file is
 * read or sent half written. Only reads run side by side.
 */
export function queueLayer(sandbox: Sandbox): Layer {
  const queue = queues.get(sandbox) ?? { writes: Promise.resolve(), all: Promise.resolve() };
  queues.set(sandbox, queue);
  return {
    appliesTo: (_, { effect }) => effect !== undefined,
    async run({ tool, options: { abortSignal } }, next) {
      abortSignal?.throwIfAborted();
      const { promise: ended, resolve: end } = Promise.withResolvers<unknown>();
      const turn = tool.effect === "read" ? queue.writes : queue.all;
      queue.all = queue.all.then(() => ended).then(() => {});
      if (tool.effect !== "read") queue.writes = queue.all;
      // An aborted call neither waits, nor holds up the next one if it fails to stop.
      abortSignal?.addEventListener("abort", end);
      try {
        await Promise.race([turn, ended]);
        abortSignal?.throwIfAborted();
        return await next();
      } finally {
        abortSignal?.removeEventListener("abort", end);
        end(undefined);
      }
    },
  };
}
