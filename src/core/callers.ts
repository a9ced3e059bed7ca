// Tells whether a tool's result goes to a model or to a program, which needs the data itself.
import type { AnyTool, ToolCallOptions } from "./tool.ts";
import { isRecord } from "./values.ts";

/** In a call's options, it says that a program makes the call. */
export const FROM_PROGRAM: unique symbol = Symbol("fromProgram");

/** `@ai-sdk/code-mode` marks a script's calls in no other way than by their ids. */
const CODE_MODE_ID = /:tool-\d+$/;

/** Whether a provider checks the result against a schema, or may hand it to code that it runs. */
function isReadByProvider({ type, outputSchema, providerOptions }: AnyTool): boolean {
  if (type === "provider" && outputSchema) return true;
  return Object.values(providerOptions ?? {}).filter(isRecord).some((options) =>
    options.outputSchema !== undefined ||
    (Array.isArray(options.allowedCallers) && options.allowedCallers.some((by) => by !== "direct"))
  );
}

/** Whether a program may be the one to read this call's result. */
export function isForProgram(tool: AnyTool, options: ToolCallOptions): boolean {
  return FROM_PROGRAM in options || CODE_MODE_ID.test(options.toolCallId ?? "") ||
    isReadByProvider(tool);
}
