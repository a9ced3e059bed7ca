// One request of a chat: puts the workspace, the tools, the history and the response together.
import type { SharedSandbox } from "../../sandboxes/virtual/persistence/shared.ts";
import { Activity } from "../chat/activity.ts";
import { Approvals } from "../chat/approvals.ts";
import { withoutAddresses } from "../chat/file_parts.ts";
import type { ChatFiles } from "../chat/files.ts";
import { emptyJournal, extendJournal, type Journal } from "../chat/journal.ts";
import {
  approvedCallIds,
  type ChatMessage,
  closeOpenCalls,
  toModelMessages,
} from "../chat/messages.ts";
import { annotate, MAX_PATHS } from "../chat/notes.ts";
import { Outbox } from "../chat/outbox.ts";
import { Progress } from "../chat/progress.ts";
import { loadRespond } from "../chat/respond.ts";
import { listenTo } from "../chat/telemetry.ts";
import { commandsAmong, hiddenAmong, offloadAll } from "../chat/tools.ts";
import { Uploads } from "../chat/uploads.ts";
import type { Extras } from "../core/extras.ts";
import { keepRequestAlive } from "../core/runtime.ts";
import type { AnyTools } from "../core/tool.ts";
import { wrapTools } from "../core/wrap_tools.ts";
import type { ApprovalRequest, GateOptions } from "../gate/options.ts";
import { createBashTools, SYSTEM_PROMPT } from "./bash_tools.ts";
import type { OpenOptions, SluiceOptions, Turn } from "./sluice_types.ts";

type Request = OpenOptions<ChatMessage, GateOptions["toolsContext"]>;

/** A chat as it is stored. */
interface Chat {
  shared: SharedSandbox<Journal>;
  extras: Extras;
  files: ChatFiles;
}

export const TOOL_OPTIONS = [
  "extraInstructions",
  "maxOutputLength",
  "timeout",
  "onBeforeCommand",
  "onAfterCommand",
] satisfies (keyof SluiceOptions)[];

const DEFAULT_MAX_STEPS = 20;
const FORWARDING = "Never retype data: page through a tool in a bash loop, and pipe JSON into " +
  "`tool NAME -` to pass rows on.";

export function pick<From, Name extends keyof From>(from: From, names: Name[]): Pick<From, Name> {
  return Object.fromEntries(names.map((name) => [name, from[name]])) as Pick<From, Name>;
}

/** The tools, without the policy for direct calls, which needs the history. */
async function createTools(options: SluiceOptions, request: Request, chat: Chat) {
  const { tools: given = {}, toolApproval = {}, sink } = options;
  const { user, id, toolsContext, runtimeContext } = request;
  const { sandbox } = chat.shared;
  const about = { user, id, toolsContext, runtimeContext };
  const outbox = new Outbox(
    id === undefined ? undefined : chat.files,
    sink && ((file) => sink(file, about)),
  );
  const progress = new Progress((data) =>
    outbox.write?.({ type: "data-progress", id: data.toolCallId, data })
  );
  const activity = new Activity(given);
  const gate = { toolApproval, toolsContext, runtimeContext };
  const commands = commandsAmong(given);
  const hasCommands = Object.keys(commands).length > 0;
  const { tools: own } = await createBashTools({
    ...pick(options, TOOL_OPTIONS),
    ...gate,
    sandbox,
    sink: { attachments: { maxBytes: Infinity }, ...options.delivery, sink: outbox.deliver },
    toolCommands: hasCommands ? commands : undefined,
    onGateEvent(event) {
      if (event.type === "start") activity.noteTool(event.toolName);
      progress.hear(event);
      return options.onGateEvent?.(event);
    },
  });
  const hidden = hiddenAmong(given, options.directTools);
  const offloaded = offloadAll(given, sandbox, {
    gate,
    offload: options.offload,
    hasHidden: hidden.length > 0,
    outermost: { run: ({ name }, next) => (activity.noteTool(name), next()) },
  });
  const tools: AnyTools = { ...offloaded, ...wrapTools(own, [progress.layer]) };
  return { tools, hidden, hasCommands, gate, outbox, activity };
}

/** The history for the model and for storing, and what preparing it adds to the journal. */
async function prepareHistory(
  options: SluiceOptions,
  request: Request,
  chat: Chat,
  tools: AnyTools,
) {
  const { sandbox, restored, journal: stored } = chat.shared;
  const settings = { keepsCopies: request.id !== undefined, preview: options.offload?.preview };
  const uploads = new Uploads(sandbox, chat.files, stored ?? emptyJournal(0), settings);
  await uploads.take(request.messages);
  const history = withoutAddresses(await toModelMessages(uploads.shown, tools));
  if (history.length === 0) throw new TypeError("messages hold nothing that a model can read");
  // An edit may go back to before the journal began.
  const startedAt = Math.min(stored?.startedAt ?? Infinity, history.length);
  const journal = { ...stored ?? emptyJournal(0), startedAt };
  const annotated = await annotate(history, { sandbox, restored, journal, uploads });
  return {
    messages: closeOpenCalls(annotated.messages),
    toStore: uploads.stored,
    request: annotated.request,
    added: { ...emptyJournal(startedAt), ...uploads.added, notes: annotated.notes },
  };
}

export async function startTurn(
  options: SluiceOptions,
  request: Request,
  chat: Chat,
): Promise<Turn> {
  const { shared } = chat;
  const { tools, hidden, hasCommands, gate, outbox, activity } = await createTools(
    options,
    request,
    chat,
  );
  const history = await prepareHistory(options, request, chat, tools);
  // The uploads are not the reply's doing.
  await shared.takeChanges();
  const resumed = approvedCallIds(history.messages);
  if (resumed.size > 0 && request.id === undefined) {
    throw new TypeError("A turn can go on from an approval only in a chat with an id");
  }
  const approvals = new Approvals(gate, tools, chat.extras, resumed);
  const respond = await loadRespond();

  async function save(): ReturnType<Turn["close"]> {
    request.signal?.removeEventListener("abort", stop);
    activity.end();
    try {
      if (request.id === undefined) return { conflicts: [] };
      const paths = await shared.takeChanges();
      const record = {
        id: crypto.randomUUID(),
        request: history.request,
        ...activity.summary(),
        paths: paths.slice(0, MAX_PATHS),
        pathCount: paths.length,
      };
      const conflicts = await shared.save((stored, conflicts) => {
        const hasActed = record.calls.length + paths.length + conflicts.length > 0;
        const turns = hasActed ? [{ ...record, conflicts }] : [];
        return extendJournal(stored, { ...history.added, turns });
      });
      return { conflicts };
    } finally {
      await shared.sandbox.destroy();
    }
  }
  let closing: ReturnType<typeof save> | undefined;
  function close(): ReturnType<typeof save> {
    if (!closing) keepRequestAlive(closing = Promise.resolve().then(save));
    return closing;
  }
  /** The SDK throws on an abort, so the application's own call of `close` may never come. */
  function stop(): void {
    activity.abort(request.signal?.reason);
    close().catch((error) => console.error("A stopped turn could not be saved.", error));
  }
  if (request.signal?.aborted) stop();
  request.signal?.addEventListener("abort", stop);

  const { instructions: given = options.instructions } = request;
  const instructions = [given, SYSTEM_PROMPT, hasCommands && FORWARDING].filter(Boolean).join("\n");
  const telemetry = listenTo(options.telemetry);
  const { maxSteps = DEFAULT_MAX_STEPS } = options;
  const settings = {
    tools: wrapTools(approvals.bind(tools), [activity.layer]),
    ...hidden.length > 0 &&
      { activeTools: Object.keys(tools).filter((name) => !hidden.includes(name)) },
    instructions,
    system: instructions,
    messages: history.messages,
    stopWhen: ({ steps }: { steps: unknown[] }) => steps.length >= maxSteps || activity.hasEnded,
    abortSignal: activity.signal,
    toolApproval: ({ toolCall, tools, messages }: ApprovalRequest) =>
      approvals.ask(toolCall, { toolCallId: toolCall.toolCallId, messages }, tools as AnyTools),
    toolsContext: request.toolsContext,
    runtimeContext: request.runtimeContext,
    experimental_context: request.runtimeContext,
    ...telemetry && { telemetry },
  };
  return {
    settings: settings as never,
    messages: history.toStore,
    files: outbox.files,
    sandbox: shared.sandbox,
    respond: (result, options = {}) =>
      respond(
        result,
        { messages: history.toStore, onPart: outbox.expectResponse(), stop, close },
        options,
      ),
    close,
  };
}
