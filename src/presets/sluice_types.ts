// The public types of `createSluice`. They are structural, so that AI SDK 6 and 7 both fit.
import type { VirtualSandbox, VirtualSandboxOptions } from "../../sandboxes/virtual/mod.ts";
import type { Conflict } from "../../sandboxes/virtual/persistence/merge.ts";
import type { WorkspaceStore } from "../../sandboxes/virtual/persistence/mod.ts";
import type { ChatMessage } from "../chat/messages.ts";
import type { SentFile } from "../chat/outbox.ts";
import type { RespondOptions, StreamResult } from "../chat/respond.ts";
import type { TelemetrySettings } from "../chat/telemetry.ts";
import type { AnyTools, ModelOutput } from "../core/tool.ts";
import type { GateOptions } from "../gate/options.ts";
import type { OffloadedTool } from "../offload/offload_tool_outputs.ts";
import type { OffloadSettings } from "../offload/options.ts";
import type { SinkTool } from "../sink/attach.ts";
import type { SinkOptions } from "../sink/options.ts";
import type { PlainTools, PlainToolsOptions } from "../tools/plain_tools.ts";

/**
 * Names a chat.
 * @internal
 */
export interface ChatKey {
  /** The signed-in user. Two users never share a chat, whatever ids their clients send. */
  user?: string;
  /**
   * The chat. Without `user` it is the only key, so do not take it from the client alone. A turn
   * that has none stores nothing.
   */
  id?: string;
}

/** Options of {@linkcode createSluice}. They hold for every user. */
export interface SluiceOptions<Tools extends AnyTools = AnyTools>
  extends
    PlainToolsOptions,
    Pick<GateOptions, "toolApproval" | "onGateEvent">,
    Omit<VirtualSandboxOptions, "cwd"> {
  /** Your tools. The model can call each directly, or from the shell. */
  tools?: Tools;
  /** The tools whose definitions the model gets. Default: all of up to 20, or else none. */
  directTools?: readonly string[];
  /** Where chats are kept. Default: this process's memory. */
  store?: WorkspaceStore;
  /** Milliseconds after its last turn at which a chat expires. Default: never, or a day in memory. */
  ttl?: number;
  /** Gets each file that the model sends, and what the turn was opened with. */
  sink?: (
    file: SentFile,
    turn: ChatKey & Pick<GateOptions, "toolsContext" | "runtimeContext">,
  ) => unknown;
  /** Where you call {@linkcode Sluice.serveFiles}. Default: `/api/files`. */
  filesUrl?: string;
  /** Your system prompt. Sluice's own lines follow it. */
  instructions?: string;
  /** The most steps in one turn. Default: 20. */
  maxSteps?: number;
  /** AI SDK 7's option of that name. */
  telemetry?: TelemetrySettings;
  /** Which results go into files, and how. */
  offload?: OffloadSettings;
  /** Which files may be sent. By default any may. */
  delivery?: Omit<SinkOptions, "sink" | "toolName">;
}

/** Options of {@linkcode Sluice.open}. */
export interface OpenOptions<Message = ChatMessage, Context = unknown, Runtime = unknown>
  extends ChatKey {
  /** The history, as UI messages or as model messages. */
  messages: readonly Message[];
  /** Stops the turn, which is then saved. */
  signal?: AbortSignal;
  /** Each tool's context for this user, by the tool's name. */
  toolsContext?: Context;
  /** What the policy gets under that name. In AI SDK 6, tools get it as `experimental_context`. */
  runtimeContext?: Runtime;
  /** Replaces the `instructions` of {@linkcode createSluice}. */
  instructions?: string;
}

/** The model messages that both versions of the SDK know. A history may hold other parts too. */
export type PreparedMessage =
  | {
    role: "user";
    content:
      | string
      | ({ type: "text"; text: string } | {
        type: "file";
        data: string | Uint8Array;
        mediaType: string;
      })[];
  }
  | {
    role: "assistant";
    content:
      | string
      | ({ type: "text"; text: string } | {
        type: "tool-call";
        toolCallId: string;
        toolName: string;
        input: unknown;
      })[];
  }
  | {
    role: "tool";
    content: { type: "tool-result"; toolCallId: string; toolName: string; output: ModelOutput }[];
  };

/** Your tools, and those of the workspace. */
export type TurnTools<Tools> =
  & { [Name in keyof Tools]: OffloadedTool<Tools[Name]> }
  & PlainTools
  & { sendFileToUser: SinkTool };

/**
 * All but the model, for `generateText`, `streamText` or an agent.
 * @internal
 */
export interface TurnSettings<Tools = AnyTools, Context = undefined, Runtime = undefined> {
  /** Every tool. */
  tools: TurnTools<Tools>;
  /** The tools whose definitions the model gets, when that is not all of them. */
  activeTools?: Extract<keyof TurnTools<Tools>, string>[];
  /** The system prompt. */
  instructions: string;
  /** The same, for AI SDK 6. */
  system?: string;
  /** The history, with receipts in place of uploads. */
  messages: PreparedMessage[];
  /** Ends the turn at `maxSteps`, or when it is stopped. */
  stopWhen: (state: { steps: readonly unknown[] }) => boolean;
  /** Fires when the turn is stopped. */
  abortSignal: AbortSignal;
  /** The policy. */
  toolApproval: (request: {
    toolCall: { toolCallId: string; toolName: string; input: unknown };
    tools?: object;
    messages: readonly unknown[];
  }) => Promise<
    { type: "not-applicable" } | { type: "approved" | "denied" | "user-approval"; reason?: string }
  >;
  /** As it was given. */
  toolsContext: Context;
  /** As it was given. */
  runtimeContext: Runtime;
}

/** One request of a chat. */
export interface Turn<
  Tools = AnyTools,
  Message = ChatMessage,
  Context = undefined,
  Runtime = undefined,
> {
  /** Spread it into `generateText`, `streamText` or an agent. */
  readonly settings: TurnSettings<Tools, Context, Runtime>;
  /** The history to store: the one that you gave, with a link in place of each upload. */
  readonly messages: Message[];
  /** The files that the model has sent, when there is neither a sink nor a response to take them. */
  readonly files: readonly SentFile[];
  /** The workspace, until the turn is closed. */
  readonly sandbox: VirtualSandbox;
  /** Streams the reply to `useChat` with its files and progress, and closes the turn. */
  respond(result: StreamResult, options?: RespondOptions<Message>): Response;
  /** Stops what still runs, saves the workspace and frees it. A second call gives the same. */
  close(): Promise<{ conflicts: Conflict[] }>;
}

/** What {@linkcode createSluice} gives. One serves all users. */
export interface Sluice<Tools = AnyTools> {
  /**
   * Opens a chat's workspace for one request.
   * @throws {TypeError} When the id or the messages are not usable.
   */
  open<
    Message extends ChatMessage,
    Context extends Readonly<Record<string, unknown>> | undefined = undefined,
    Runtime = undefined,
  >(
    options: OpenOptions<Message, Context, Runtime>,
  ): Promise<Turn<Tools, Message, NoInfer<Context>, NoInfer<Runtime>>>;
  /**
   * Opens a turn for the `{ id, messages }` that `useChat` posts, with the request's signal. If the
   * body is malformed, it gives a 400 response that says why.
   * @throws {TypeError} Without `user`, since the client chooses the id.
   */
  openRequest<
    Context extends Readonly<Record<string, unknown>> | undefined = undefined,
    Runtime = undefined,
  >(
    request: Request,
    options: Omit<OpenOptions<never, Context, Runtime>, "id" | "messages"> & { user: string },
  ): Promise<Turn<Tools, ChatMessage, NoInfer<Context>, NoInfer<Runtime>> | Response>;
  /** Answers a GET of a link, or the PUT of an upload. Give `user`, or without users the `id`. */
  serveFiles(request: Request, owner: ChatKey): Promise<Response>;
  /** Deletes a chat's workspace, uploads and links. */
  delete(chat: ChatKey & { id: string }): Promise<void>;
}
