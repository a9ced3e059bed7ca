// What useChat does, for a script: sends the history, and reads the reply into a message.
import type { FilePartData } from "@sluice/sluice";
import { DefaultChatTransport, readUIMessageStream, type UIMessage } from "ai";

export class ChatClient {
  readonly messages: UIMessage[] = [];
  readonly id = crypto.randomUUID();
  readonly headers = { cookie: `visitor=${crypto.randomUUID()}` };

  /** Gives the files of the reply. */
  async ask(server: URL, text: string, files: UIMessage["parts"] = []): Promise<FilePartData[]> {
    const { id: chatId, messages, headers } = this;
    messages.push({
      id: crypto.randomUUID(),
      role: "user",
      parts: [...files, { type: "text", text }],
    });
    const transport = new DefaultChatTransport({ api: new URL("/api/chat", server).href, headers });
    const request = { chatId, messages, messageId: undefined, abortSignal: undefined };
    const stream = await transport.sendMessages({ ...request, trigger: "submit-message" });
    const drafts = await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }));
    const reply = drafts.at(-1)!;
    messages.push(reply);
    return reply.parts.flatMap((part) =>
      part.type === "data-file" ? [part.data as FilePartData] : []
    );
  }
}
