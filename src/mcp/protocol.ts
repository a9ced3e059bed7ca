// The members of MCP's messages that the proxy reads. All others pass through untouched.
import type { JsonSchema } from "../core/schema.ts";

export type Fields = Record<string, unknown>;

/** A request or a notification. */
export interface Message<Params = Fields> {
  method: string;
  params: Params;
}

export interface Named extends Fields {
  name: string;
}

export interface ToolDefinition extends Named {
  description?: string;
  inputSchema: JsonSchema;
  annotations?: Fields & { readOnlyHint?: boolean };
}

export interface ToolResult extends Fields {
  content: Fields[];
  isError?: boolean;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What goes with a request on its way from the client to a server. */
export interface Exchange {
  signal?: AbortSignal;
  /** Present when the client has asked for progress. */
  onProgress?(progress: Progress): void;
  /** The request's `_meta`, without the token for progress. */
  meta?: Fields;
}

/** The lists whose changes a server announces. */
export const LISTS = ["tools", "prompts", "resources"] as const;
export type ListName = typeof LISTS[number];

export const IMPLEMENTATION = { name: "sluice", version: "0.1.0" };

export const ERROR_CODES = {
  server: -32000,
  resourceNotFound: -32002,
  unsupportedVersion: -32022,
  urlElicitationRequired: -32042,
  invalidParams: -32602,
  methodNotFound: -32601,
  parse: -32700,
} as const;

/** An error that the SDK sends to the client with this code. */
export function protocolError(code: number, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** A number for an error that a server has sent, and a word for one of the SDK's own. */
export function codeOf(error: unknown): unknown {
  return Object(error).code;
}

export function textPart(text: string): Fields {
  return { type: "text", text };
}
