import { abortable, MAX_DELAY_MS } from "../core/abort.ts";
import type { ToolCallOptions } from "../core/tool.ts";
import { DEFAULT_TIMEOUT_MS } from "./config.ts";

/**
 * Gives `execute` a signal that fires on the timeout or on an abort, and ends the call then even
 * if the sandbox takes no notice.
 */
export function withDeadline<Input, Output>(
  { timeout = DEFAULT_TIMEOUT_MS }: { timeout?: number },
  advice: string,
  execute: (input: Input, signal: AbortSignal, options: ToolCallOptions) => Promise<Output>,
): (input: Input, options: ToolCallOptions) => Promise<Output> {
  return (input, options) => {
    const { abortSignal } = options;
    const stop = new AbortController();
    const onAbort = () => stop.abort(abortSignal?.reason);
    const onTimeout = () => stop.abort(new Error(`Timed out after ${timeout} ms. ${advice}`));
    const timer = setTimeout(onTimeout, Math.min(timeout, MAX_DELAY_MS));
    abortSignal?.addEventListener("abort", onAbort);
    return abortable(execute(input, stop.signal, options), stop.signal).finally(() => {
      clearTimeout(timer);
      abortSignal?.removeEventListener("abort", onAbort);
    });
  };
}
