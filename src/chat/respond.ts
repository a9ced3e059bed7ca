// Turns a turn into a UI message stream response, which ends only when the workspace is saved.
import type { UIMessage, UIMessageChunk } from "ai";
import { keepRequestAlive } from "../core/runtime.ts";
import { checkFunctions, checkOptionNames } from "../core/values.ts";
import type { FilePartData } from "../sink/ui_message_sink.ts";
import type { ChatMessage } from "./messages.ts";
import type { ProgressPartData } from "./progress.ts";

/**
 * What `streamText` and an agent's `stream` give.
 * @internal
 */
export interface StreamResult {
  /** The reply, as the chunks of a UI message. */
  toUIMessageStream(options?: never): ReadableStream<unknown>;
}

/** Options of {@linkcode Turn.respond}. */
export interface RespondOptions<Message = ChatMessage> {
  /** Gets the history to store, once the workspace is saved. It is also called after a Stop. */
  onEnd?: (event: { messages: Message[] }) => unknown;
  /** Keeps the request alive for the save, after its client has gone. Workers need none. */
  waitUntil?: (work: Promise<unknown>) => void;
  /** Further headers of the response. */
  headers?: Headers | Record<string, string>;
  /** The options of the SDK's `toUIMessageStream`, such as `onError` and `messageMetadata`. */
  stream?: object;
}

/** A part that a turn adds to the reply. */
export type DataPart =
  | { type: "data-file"; id: string; data: FilePartData }
  | { type: "data-progress"; id: string; data: ProgressPartData };

/** What the response needs of a turn. */
export interface Source {
  messages: readonly ChatMessage[];
  /** Hands over the parts so far, and each later one. */
  onPart(write: (part: DataPart) => void): void;
  stop(): void;
  close(): Promise<unknown>;
}

const NOT_SAVED = "The files of this reply could not be saved.";
const NOT_FINISHED = "The reply could not be finished.";

/** Writes the reply, with the turn's parts between its start and its finish. */
async function relay(
  reply: ReadableStream<UIMessageChunk>,
  turn: Source,
  write: (chunk: UIMessageChunk) => void,
): Promise<void> {
  let hasStarted = false;
  // A client may send its next request as soon as it has read one of these.
  const endings: UIMessageChunk[] = [];
  try {
    for await (const chunk of reply) {
      if (["finish", "error", "abort"].includes(chunk.type)) endings.push(chunk);
      else write(chunk);
      if (!hasStarted) turn.onPart(write);
      hasStarted = true;
    }
  } finally {
    await turn.close().catch((error) => {
      console.error(NOT_SAVED, error);
      write({ type: "error", errorText: NOT_SAVED });
    });
    endings.forEach(write);
  }
}

/** Reads `source` to its end, whether or not the stream that it gives is read. */
function detach(source: ReadableStream<UIMessageChunk>, onCancel: () => void) {
  let client: ReadableStreamDefaultController<UIMessageChunk> | undefined;
  const stream = new ReadableStream<UIMessageChunk>({
    start: (controller) => void (client = controller),
    cancel() {
      client = undefined;
      onCancel();
    },
  });
  async function pump(): Promise<void> {
    try {
      for await (const chunk of source) client?.enqueue(chunk);
    } catch (error) {
      console.error(NOT_FINISHED, error);
      client?.enqueue({ type: "error", errorText: NOT_FINISHED });
    }
    client?.close();
  }
  return { stream, done: pump() };
}

type Respond = (result: StreamResult, turn: Source, options: RespondOptions<never>) => Response;

/** Loads the SDK ahead, so that the response can be made at once. */
export async function loadRespond(): Promise<Respond> {
  const { createUIMessageStream, createUIMessageStreamResponse } = await import("ai");
  return (result, turn, options) => {
    checkOptionNames("respond", options, ["onEnd", "waitUntil", "headers", "stream"]);
    const { onEnd, waitUntil, headers } = options;
    checkFunctions({ onEnd, waitUntil });
    if (typeof result?.toUIMessageStream !== "function") {
      throw new TypeError("respond takes the result of streamText, or of `await agent.stream()`");
    }
    const reply = result.toUIMessageStream(options.stream as never) as ReadableStream<
      UIMessageChunk
    >;
    const whole = createUIMessageStream({
      originalMessages: turn.messages.filter(({ parts }) => parts) as UIMessage[],
      execute: ({ writer }) => relay(reply, turn, (chunk) => writer.write(chunk)),
      onFinish: onEnd &&
        (async ({ messages }) => void await onEnd({ messages: messages as never })),
    });
    const { stream, done } = detach(whole, turn.stop);
    keepRequestAlive(done);
    waitUntil?.(done);
    return createUIMessageStreamResponse({ stream, headers });
  };
}
