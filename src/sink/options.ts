import { checkFunctions, checkNumber, checkOptionNames, isRecord } from "../core/values.ts";

/** A file on its way to the user. */
export interface SinkPayload {
  /** Where the file is in the sandbox. */
  path: string;
  /** The last part of `path`. The model chose it. */
  fileName: string;
  /** From the extension, or else from the content. It has no parameters. */
  mediaType: string;
  /**
   * The file, exactly, but for the quotes that keep a table's cells text. Reading this or `content`
   * throws for a file in a store that is too large to hold: over 32 MiB on Workers, else 256 MiB.
   */
  bytes: Uint8Array<ArrayBuffer>;
  /** The number of bytes. */
  readonly size: number;
  /** The same bytes, of a file of any size. */
  stream(): ReadableStream<Uint8Array>;
  /** The file as text, or "" when it is binary or in an encoding that it does not declare. */
  content: string;
  /** The length of `content`. */
  characterCount: number;
  /** Whether the file has no `content`, or too much. Only ever true with `attachments`. */
  isAttachment: boolean;
}

/**
 * Takes a file to the user. When it throws, or returns a `Response` with an error status, the model
 * is told that nothing was sent.
 */
export type Sink = (file: SinkPayload) => unknown;

/** Where delivered files go, and which are accepted. */
export interface SinkOptions {
  /** Receives each file. During `send` it can use the sandbox's files, but not `exec` or `save`. */
  sink: Sink;
  /** The name that the model calls. Default: `sendFileToUser`. */
  toolName?: string;
  /** Replaces the tool's description. */
  description?: string;
  /** Longer text is refused, never cut. Default: 4,000 characters. */
  maxOutputLength?: number;
  /** Accepts binary files and longer text, up to `maxBytes` (default: 25 MiB). Default: false. */
  attachments?: boolean | { maxBytes?: number };
  /** Called just before `sink`, and only for a file that is accepted. */
  onBeforeSend?: Sink;
  /** Whether the user must approve each delivery. With it there is no `send` command. */
  needsApproval?: boolean;
  /** Delivers CSV and TSV cells that a spreadsheet would run as they are. Default: false. */
  allowFormulas?: boolean;
}

export function checkSinkOptions(options: SinkOptions): void {
  if (typeof options?.sink !== "function") {
    throw new TypeError("The sink option needs a function: { sink: { sink: (file) => ... } }");
  }
  checkOptionNames("The sink", options, [
    "sink",
    "toolName",
    "description",
    "maxOutputLength",
    "attachments",
    "onBeforeSend",
    "needsApproval",
    "allowFormulas",
  ]);
  checkNumber("sink.maxOutputLength", options.maxOutputLength);
  checkFunctions({ "sink.onBeforeSend": options.onBeforeSend });
  for (const name of ["needsApproval", "allowFormulas"] as const) {
    if (typeof (options[name] ?? false) === "boolean") continue;
    throw new TypeError(`sink.${name} must be true or false`);
  }
  if (isRecord(options.attachments)) {
    checkOptionNames("sink.attachments", options.attachments, ["maxBytes"]);
    checkNumber("sink.attachments.maxBytes", options.attachments.maxBytes);
  }
  if (!/^[\w.-]{1,64}$/.test(options.toolName ?? "default")) {
    throw new TypeError(`sink.toolName "${options.toolName}" is not a name that providers accept`);
  }
}
