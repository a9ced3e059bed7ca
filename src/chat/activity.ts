// The calls of one turn: records them for the journal, and ends them when the turn does.
import { abortable } from "../core/abort.ts";
import { isForProgram } from "../core/callers.ts";
import type { AnyTools } from "../core/tool.ts";
import type { Layer } from "../core/wrap_tools.ts";
import { SUBAGENT } from "../gate/step.ts";
import { keyOfCall } from "./call_key.ts";
import type { TurnRecord } from "./journal.ts";

export class Activity {
  readonly #stop = new AbortController();
  readonly signal: AbortSignal = this.#stop.signal;
  hasEnded = false;
  readonly #calls: string[] = [];
  readonly #tools = new Set<string>();
  #running = 0;

  constructor(private readonly applicationTools: AnyTools) {}

  /** Records that a tool ran, if it is one of the application's. */
  noteTool(name: string): void {
    if (Object.hasOwn(this.applicationTools, name)) this.#tools.add(name);
  }

  summary(): Pick<TurnRecord, "calls" | "tools"> {
    return { calls: this.#calls, tools: [...this.#tools] };
  }

  abort(reason?: unknown): void {
    this.hasEnded = true;
    this.#stop.abort(reason);
  }

  /** Aborts only if a call still runs, since a stream that is ending must not look stopped. */
  end(): void {
    this.hasEnded = true;
    if (this.#running > 0) this.abort();
  }

  readonly layer: Layer = {
    run: async ({ name: toolName, input, options }, next) => {
      this.signal.throwIfAborted();
      if (this.hasEnded) throw new Error("Not run: the application has closed this turn.");
      // An agent drops the abort signal of its settings.
      const { abortSignal = this.signal, toolCallId } = options;
      options.abortSignal = abortSignal === this.signal
        ? abortSignal
        : AbortSignal.any([abortSignal, this.signal]);
      // Only the model's own calls come back in a history.
      const isModels = toolCallId && !(SUBAGENT in options) && !isForProgram({}, options);
      if (isModels) this.#calls.push(keyOfCall({ toolCallId, toolName, input }));
      this.#running++;
      try {
        return await abortable(next(), this.signal);
      } finally {
        this.#running--;
      }
    },
  };
}
