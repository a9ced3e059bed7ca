// A model makes all calls of a step before it reads any result, so a failure in one of them is
// unread for the others.
import { abortable } from "../core/abort.ts";
import { isForProgram } from "../core/callers.ts";
import { messageOf } from "../core/errors.ts";
import { underlying } from "../core/overlay.ts";
import type { Failure, Sandbox } from "../core/sandbox.ts";
import type { ToolCallOptions } from "../core/tool.ts";
import type { Layer, ToolCall } from "../core/wrap_tools.ts";
import { failureIn, resumedCalls } from "./failures.ts";
import type { GateOptions } from "./options.ts";
import { type Rejections, rejectionsIn } from "./rejections.ts";

/** How long a call waits for an earlier one of its step that works outside the sandbox. */
const PATIENCE_MS = 5000;

/** The calls of one step, and what has gone wrong in them. */
interface Step {
  /** How many messages led to it. */
  readonly history: number;
  /** Each failure, with the id of its call. */
  readonly failures: Map<Failure, string | undefined>;
  /** The sources that a later call went on without. */
  readonly overtaken: Set<string>;
  /** How many calls have not returned. */
  open: number;
  /** The ends of the running calls that may still bring files: offloaded tools and Task. */
  readonly sources: Map<ToolCall, Promise<unknown>>;
  /** When the calls that wait for those may go on. */
  ready?: Promise<unknown>;
}

/** One run of a sub-agent. Each of its calls carries it under {@linkcode SUBAGENT}. */
export interface SubagentRun {
  /** The options of the Task tool. */
  readonly gate: GateOptions;
  /** The options of the Task call. */
  readonly lead: CallOptions;
  /** The failures of the lead's step that the sub-agent has been told of. */
  readonly told: Set<Failure>;
  /** The sub-agent's own calls that the SDK has rejected. */
  readonly rejections: Rejections;
}

export const SUBAGENT: unique symbol = Symbol("subagent");

/** For a caller that cannot tell where a step ends, and keeps its own account of what was read. */
export const UNREAD: unique symbol = Symbol("unread");

/** A call's options, with what AI SDK 6 and 7 add. */
export interface CallOptions extends ToolCallOptions {
  [SUBAGENT]?: SubagentRun;
  /** Takes the failures of the calls that overlap this one, and gives all that are unread. */
  [UNREAD]?: (failures: Failure[]) => Failure[];
  context?: unknown;
  experimental_context?: unknown;
  experimental_sandbox?: unknown;
}

/** By a call's options, and by the list of messages, which the calls of a step share. */
const steps = new WeakMap<object, Step>();
const latestIn = new WeakMap<Sandbox, Step>();

/** Without that list, calls that overlap are one step: a model waits for all its results. */
function findStep(options: CallOptions, sandbox?: Sandbox): Step {
  const { messages = [] } = options;
  const place = options[SUBAGENT] ? undefined : sandbox && underlying(sandbox);
  const latest = place && latestIn.get(place);
  // The length tells when a caller reuses the list for the next step.
  let step = [steps.get(messages), latest?.open ? latest : undefined]
    .find((step) => step?.history === messages.length);
  step ??= {
    history: messages.length,
    failures: new Map(),
    overtaken: new Set(),
    open: 0,
    sources: new Map(),
  };
  for (const { id, failures } of resumedCalls(options)) {
    const remembered = [...latest?.failures ?? []].filter(([, from]) => from === id);
    for (const failure of remembered.length > 0 ? remembered.map(([one]) => one) : failures) {
      step.failures.set(failure, String(id));
    }
  }
  if (messages.length > 0) steps.set(messages, step);
  if (place) latestIn.set(place, step);
  steps.set(options, step);
  noteRejections(options, sandbox);
  return step;
}

/** Counts unread rejections as failures of a call's step, and of the steps that started it. */
function noteRejections(options: CallOptions, sandbox?: Sandbox): void {
  const run = options[SUBAGENT];
  if (run) noteRejections(run.lead, sandbox);
  for (const failure of (run?.rejections ?? rejectionsIn(sandbox))?.take(options) ?? []) {
    steps.get(options)?.failures.set(failure, undefined);
  }
}

/** Records failures of a call, which then hold back the rest of its step. */
export function noteFailures(options: ToolCallOptions, failures: readonly Failure[]): void {
  for (const failure of failures) steps.get(options)?.failures.set(failure, options.toolCallId);
}

/** What has failed in the steps that started a sub-agent, and that it has not been told of. */
function inherited({ [SUBAGENT]: run }: CallOptions): Failure[] {
  if (!run) return [];
  return [...inherited(run.lead), ...steps.get(run.lead)?.failures.keys() ?? []]
    .filter((failure) => !run.told.has(failure));
}

/** The failures that the maker of a call has not read. Its next step is taken to have read them. */
export function takeUnread(options: CallOptions): Failure[] {
  const failures = inherited(options);
  for (const failure of failures) options[SUBAGENT]?.told.add(failure);
  noteFailures(options, failures);
  const step = steps.get(options);
  const late = [...step?.overtaken ?? []].map((command) => ({ command, message: "still running" }));
  const unread = [...step?.failures.keys() ?? failures, ...late];
  return options[UNREAD]?.(unread) ?? unread;
}

/** Runs a call, and records how it failed. */
export async function watchCall(
  { name, options }: ToolCall,
  next: () => Promise<unknown>,
): Promise<unknown> {
  const note = (failures: Failure[]) => {
    const known = [...steps.get(options)?.failures.keys() ?? []];
    const isNew = (one: Failure) => !known.some(({ message }) => message === one.message);
    noteFailures(options, failures.filter(isNew));
  };
  try {
    const output = await next();
    note(failureIn(name, output));
    return output;
  } catch (error) {
    note([{ command: name, message: messageOf(error) }]);
    throw error;
  }
}

async function asPartOf(step: Step, { options }: ToolCall, next: () => Promise<unknown>) {
  let isOpen = true;
  // An aborted call may never return.
  const close = () => void (isOpen &&= (step.open--, false));
  step.open++;
  options.abortSignal?.addEventListener("abort", close);
  try {
    return await next();
  } finally {
    options.abortSignal?.removeEventListener("abort", close);
    close();
  }
}

/** Lets the step's running sources end first. The wait is short, since one may be the caller. */
function waitForSources(step: Step, { tool, options }: ToolCall): void {
  const { toolCallId } = options;
  const earlier = [...step.sources]
    .filter(([source]) => toolCallId === undefined || source.options.toolCallId !== toolCallId);
  if (earlier.length === 0 || isForProgram(tool, options)) return;
  let timer: ReturnType<typeof setTimeout>;
  const waited = Promise.race([
    Promise.all(earlier.map(([, ended]) => ended)),
    new Promise((giveUp) => timer = setTimeout(giveUp, PATIENCE_MS)),
  ]).then(() => {
    clearTimeout(timer);
    for (const [source] of earlier) if (step.sources.has(source)) step.overtaken.add(source.name);
  });
  step.ready = Promise.all([step.ready, waited]);
}

/** Finds the step of each call in a workspace. With `waits`, earlier sources go first. */
export function stepLayer(sandbox: Sandbox, waits: () => boolean): Layer {
  return {
    appliesTo: (_, { effect }) => effect !== undefined,
    inputSchema: (name, { effect, inputSchema }) =>
      effect === "read" ? undefined : rejectionsIn(sandbox)?.watch(name, inputSchema),
    run(call, next) {
      const step = findStep(call.options, sandbox);
      if (waits()) waitForSources(step, call);
      return asPartOf(step, call, async () => {
        if (step.ready) await abortable(step.ready, call.options.abortSignal);
        return await (call.tool.effect === "read" ? next() : watchCall(call, next));
      });
    },
  };
}

/**
 * For tools that bring files from outside the sandbox, where a failed one leaves a gap. `warningIn`
 * tells what is wrong with a result that is no failure.
 */
export function sourceLayer(
  sandbox?: Sandbox,
  warningIn?: (output: unknown) => string | undefined,
): Layer {
  return {
    inputSchema: (name, { inputSchema }) => rejectionsIn(sandbox)?.watch(name, inputSchema),
    async run(call, next) {
      // A program sees the failure itself.
      if (isForProgram({}, call.options)) return await next();
      const step = findStep(call.options, sandbox);
      const { promise: ended, resolve: end } = Promise.withResolvers<void>();
      step.sources.set(call, ended);
      try {
        const output = await asPartOf(step, call, () => watchCall(call, next));
        const message = warningIn?.(output);
        if (message) noteFailures(call.options, [{ command: call.name, message }]);
        return output;
      } finally {
        step.sources.delete(call);
        end();
      }
    },
  };
}
