/** @jsxRuntime automatic */
/** @jsxImportSource react */
/** @jsxImportSourceTypes @types/react */
/// <reference lib="dom" />
import { useChat } from "@ai-sdk/react";
import { type FileUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } from "ai";
// @ts-types="@types/react"
import { useEffect, useState } from "react";
// @ts-types="@types/react-dom/client"
import { createRoot } from "react-dom/client";
import { type ChatMessage, Message } from "./parts.tsx";
import { PROMPTS } from "./prompts.ts";

// This stands in for a sign-in.
if (!/\bvisitor=/.test(document.cookie)) {
  document.cookie = `visitor=${crypto.randomUUID()}; path=/; samesite=strict`;
}

/** Sends a file ahead of its message, which then holds only a link. */
async function upload(chat: string, file: File): Promise<FileUIPart> {
  const query = new URLSearchParams({ chat, name: file.name });
  const response = await fetch(`/api/files?${query}`, { method: "PUT", body: file });
  if (!response.ok) throw new Error(`${file.name}: ${await response.text()}`);
  return await response.json();
}

function Chat() {
  const chat = useChat<ChatMessage>({
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithApprovalResponses,
  });
  const [text, setText] = useState("");
  const [files, setFiles] = useState<FileUIPart[]>([]);
  const [isUploading, setUploading] = useState(false);
  const [uploadError, setUploadError] = useState<Error>();
  const { messages, status } = chat;
  const isBusy = status === "submitted" || status === "streaming";
  const error = uploadError ?? chat.error;
  // The other questions are about the records that the first one fetches.
  const hasRecords = messages.some(({ parts }) =>
    parts.some((part) => part.type === "data-file" && part.data.fileName === "milkings.csv")
  );
  const suggestions = hasRecords ? [PROMPTS.best, PROMPTS.vet] : [PROMPTS.report];
  const showEnd = () => void scrollTo(0, document.body.scrollHeight);
  useEffect(showEnd, [messages, status]);

  function send(text: string) {
    chat.sendMessage(text ? { text, files } : { files });
    setText("");
    setFiles([]);
  }

  async function attach(chosen: File[]) {
    setUploading(true);
    setUploadError(undefined);
    await Promise.all(
      chosen.map((file) =>
        upload(chat.id, file).then((part) => setFiles((files) => [...files, part]), setUploadError)
      ),
    );
    setUploading(false);
  }

  return (
    <>
      <header>
        <h1>Dairy assistant</h1>
        <p>The data stays in a workspace. The model sees only its shape.</p>
      </header>
      <main aria-live="polite" aria-busy={isBusy} onLoadCapture={showEnd}>
        {messages.map((message) => (
          <Message
            key={message.id}
            message={message}
            isLive={isBusy && message === messages.at(-1)}
            onAnswer={message === messages.at(-1) ? chat.addToolApprovalResponse : undefined}
          />
        ))}
        {error && <p role="alert">{error.message}</p>}
      </main>
      <footer>
        <div className="chips">
          {files.map(({ url, filename }) => <span key={url} className="chip">{filename}</span>)}
          {isUploading && <span className="chip">Uploading…</span>}
          {!isBusy && !isUploading && files.length === 0 && (
            <>
              {suggestions.map((one) => (
                <button type="button" key={one} onClick={() => send(one)}>{one}</button>
              ))}
              {messages.length > 0 && (
                <button type="button" onClick={() => chat.regenerate()}>Retry</button>
              )}
            </>
          )}
        </div>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (!isBusy) send(text.trim());
          }}
        >
          <label className="attach">
            Attach
            <input
              type="file"
              multiple
              onChange={({ target }) => {
                attach(Array.from(target.files ?? []));
                target.value = "";
              }}
            />
          </label>
          <input
            aria-label="Message"
            placeholder="Ask something, or attach a CSV or a PDF"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
          {isBusy
            ? <button type="button" key="stop" className="primary" onClick={chat.stop}>Stop</button>
            : (
              <button
                type="submit"
                key="send"
                className="primary"
                disabled={isUploading || (!text.trim() && files.length === 0)}
              >
                Send
              </button>
            )}
        </form>
      </footer>
    </>
  );
}

createRoot(document.getElementById("app")!).render(<Chat />);
