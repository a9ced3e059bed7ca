// What a command is doing, for the user who waits for it.
import type { Layer } from "../core/wrap_tools.ts";
import type { GateEvent } from "../gate/options.ts";
import { NestedSpans } from "./telemetry.ts";

/** The `data` of a `data-progress` part. A command has one such part, which each update replaces. */
export interface ProgressPartData {
  /** The id of the `bash` call. */
  toolCallId: string;
  /** How long the command has run, in whole seconds. */
  seconds: number;
  /** How often it has called each tool. */
  calls: Record<string, number>;
  /** How many calls failed or were refused. */
  failed: number;
  /** Whether the command has ended. */
  done: boolean;
}

const TICK_MS = 1000;
/** Past this many calls, only the ticks bring updates. */
const MAX_UPDATES = 100;

/** Follows the commands of one turn. A quick one that calls no tool is not reported. */
export class Progress {
  readonly #listeners = new Map<string | undefined, (event: GateEvent) => void>();

  constructor(private readonly report: (data: ProgressPartData) => void) {}

  hear(event: GateEvent): void {
    if (event.parentCallId) this.#listeners.get(event.parentCallId)?.(event);
  }

  readonly layer: Layer = {
    appliesTo: (_, { effect }) => effect === "exec",
    run: async ({ options: { toolCallId = "" } }, next) => {
      const started = Date.now();
      const spans = new NestedSpans();
      const counts = new Map<string, number>();
      let [failed, updates] = [0, 0];
      const update = (done = false): void => {
        updates++;
        const seconds = Math.round((Date.now() - started) / 1000);
        this.report({ toolCallId, seconds, calls: Object.fromEntries(counts), failed, done });
      };
      this.#listeners.set(toolCallId, (event) => {
        const { type, toolName, error } = event;
        spans.hear(event);
        if (type === "start") counts.set(toolName, (counts.get(toolName) ?? 0) + 1);
        if (error !== undefined) failed++;
        if ((type === "start" || error !== undefined) && updates < MAX_UPDATES) update();
      });
      const timer = setInterval(() => update(), TICK_MS);
      try {
        return await next();
      } finally {
        clearInterval(timer);
        this.#listeners.delete(toolCallId);
        if (updates > 0) update(true);
        await spans.end();
      }
    },
  };
}
