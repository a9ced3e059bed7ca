// A model can run a command and send its file in one step, before it has seen how the command went.
import { isToolError } from "../core/tool.ts";
import { isRecord } from "../core/values.ts";
import type { Layer } from "../core/wrap_tools.ts";

const HELD_BACK = "Not sent: an earlier call of this step reported a problem, so data may be " +
  "missing. Fix it, or if the file is right anyway, send it again.";

/** The exit code would not do: a loop or a pipeline ends with 0 after a part has failed. */
function reportsProblem(output: unknown): boolean {
  return isToolError(output) || (isRecord(output) && Boolean(output.stderr));
}

/** Refuses the sink tool's calls for the rest of a step in which a command or a write went wrong. */
export function holdBackLayer(sinkName: string): Layer {
  // The calls of a step share its list of messages. The length tells when a caller reuses the list.
  const troubled = new WeakMap<object, number>();
  return {
    appliesTo: (name, { effect }) => name === sinkName || effect === "exec" || effect === "write",
    async run({ name, options: { messages } }, next) {
      if (!messages?.length) return await next();
      if (name === sinkName) {
        const isHeld = troubled.get(messages) === messages.length;
        return isHeld ? { sent: false, error: HELD_BACK } : await next();
      }
      const output = await next();
      if (reportsProblem(output)) troubled.set(messages, messages.length);
      return output;
    },
  };
}
