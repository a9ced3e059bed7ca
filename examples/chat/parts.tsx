/** @jsxRuntime automatic */
/** @jsxImportSource react */
/** @jsxImportSourceTypes @types/react */
// The parts of a message. The model wrote their text, so none of it is rendered as HTML.
import type { FilePartData, ProgressPartData } from "@sluice/sluice";
import {
  type DynamicToolUIPart,
  getToolName,
  isToolUIPart,
  type ToolUIPart,
  type UIMessage,
} from "ai";

export type ChatMessage = UIMessage<unknown, { file: FilePartData; progress: ProgressPartData }>;

interface Controls {
  /** Whether the message is still being written. */
  isLive: boolean;
  /** Absent once a later message has taken the question's place. */
  onAnswer?(answer: { id: string; approved: boolean }): void;
}

function sizeOf(bytes = 0): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function Content({ text }: { text: string }) {
  const lines = text.trim().split("\n");
  if (!lines.every((line) => /^\|.*\|$/.test(line))) return <pre>{text}</pre>;
  const [names, , ...rows] = lines.map((line) => line.split("|").slice(1, -1));
  return (
    <table>
      <thead>
        <tr>{names.map((name, at) => <th key={at}>{name}</th>)}</tr>
      </thead>
      <tbody>
        {rows.map((row, at) => <tr key={at}>{row.map((cell, at) => <td key={at}>{cell}</td>)}</tr>)}
      </tbody>
    </table>
  );
}

function SentFile({ fileName, mediaType, size, url, content }: FilePartData) {
  return (
    <section className="card">
      <div className="row">
        <strong>{fileName}</strong>
        <small>{sizeOf(size)}</small>
        <a href={url} download aria-label={`Download ${fileName}`}>Download</a>
      </div>
      {mediaType.startsWith("image/")
        ? <img src={url} alt={fileName} />
        : content && <Content text={content} />}
    </section>
  );
}

function stateOf({ state, output }: ToolUIPart | DynamicToolUIPart, isLive: boolean): string {
  if (state === "output-denied") return "Declined";
  if (state === "output-error" || Object(output).exitCode || Object(output).error) return "Failed";
  return state === "output-available" ? "Done" : isLive ? "Running" : "Stopped";
}

function ToolCall(
  { part, progress, isLive, onAnswer }: Controls & {
    part: ToolUIPart | DynamicToolUIPart;
    progress?: ProgressPartData;
  },
) {
  const name = getToolName(part);
  const input = Object(part.input).command ?? JSON.stringify(part.input);
  if (part.state === "approval-requested" && onAnswer) {
    const { id } = part.approval;
    return (
      <section className="card row question">
        <span>
          Allow <strong>{name}</strong>? <code>{input}</code>
        </span>
        <button type="button" onClick={() => onAnswer({ id, approved: false })}>Decline</button>
        <button type="button" className="primary" onClick={() => onAnswer({ id, approved: true })}>
          Allow
        </button>
      </section>
    );
  }
  const state = stateOf(part, isLive);
  const calls = Object.entries(progress?.calls ?? {}).map(([name, count]) => `${name} × ${count}`);
  const seconds = progress?.seconds ? [`${progress.seconds} s`] : [];
  return (
    <details className={state.toLowerCase()}>
      <summary>{[`${state}: ${name}`, ...calls, ...seconds].join(" · ")}</summary>
      <pre>{input}</pre>
    </details>
  );
}

export function Message(
  { message: { role, parts }, ...controls }: Controls & { message: ChatMessage },
) {
  const progress = parts.flatMap((part) => part.type === "data-progress" ? [part.data] : []);
  return (
    <article className={role}>
      {parts.map((part, at) => {
        if (part.type === "text") return <p key={at}>{part.text}</p>;
        if (part.type === "file") {
          return <a key={at} href={part.url} download className="chip">{part.filename}</a>;
        }
        if (part.type === "data-file") return <SentFile key={at} {...part.data} />;
        if (!isToolUIPart(part)) return null;
        const own = progress.find(({ toolCallId }) => toolCallId === part.toolCallId);
        return <ToolCall key={at} part={part} progress={own} {...controls} />;
      })}
    </article>
  );
}
