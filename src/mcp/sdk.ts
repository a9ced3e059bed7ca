// The official MCP SDK, version 2. It takes 22 MB, so it is optional, and is typed here.
import { importOptional } from "../core/optional.ts";
import type { Fields, Message, Progress, ToolDefinition, ToolResult } from "./protocol.ts";

export interface RequestOptions {
  signal?: AbortSignal;
  timeout?: number;
  onprogress?(progress: Progress): void;
  cacheMode?: "bypass";
  toolDefinition?: ToolDefinition;
}

/** What a handler gets beside its request. */
export interface Context {
  mcpReq: {
    signal: AbortSignal;
    _meta?: Fields;
    notify(notification: Message): Promise<void>;
    send(request: Message, options: RequestOptions): Promise<Fields>;
  };
}

export type Handler<Params = Fields> = (
  request: Message<Params>,
  context: Context,
) => Fields | Promise<Fields>;

export interface Transport {
  onclose?(): void;
  onmessage?(message: Fields): void;
  send(message: Fields, options?: { onRequestStreamEnd?(): void }): Promise<void>;
  close(): Promise<void>;
  /** Over stdio. */
  readonly pid?: number | null;
  /** Over Streamable HTTP. */
  readonly sessionId?: string;
  terminateSession?(): Promise<void>;
}

interface Endpoint {
  onclose?(): void;
  onerror?(error: Error): void;
  connect(transport: Transport, options?: RequestOptions): Promise<void>;
  close(): Promise<void>;
  request(request: Message, options: RequestOptions): Promise<Fields>;
  notification(notification: Message): Promise<void>;
  setRequestHandler<Params>(method: string, handler: Handler<Params>): void;
  setNotificationHandler(method: string, handler: (notification: Message) => unknown): void;
  getNegotiatedProtocolVersion(): string | undefined;
}

/** Fetches every page. */
type List<Result> = (params: undefined, options: RequestOptions) => Promise<Result>;

export interface Client extends Endpoint {
  getInstructions(): string | undefined;
  getServerCapabilities(): Fields | undefined;
  callTool(params: Fields, options: RequestOptions): Promise<ToolResult>;
  listTools: List<{ tools: ToolDefinition[] }>;
  listPrompts: List<Fields>;
  listResources: List<Fields>;
  listResourceTemplates: List<Fields>;
}

export interface Server extends Endpoint {
  oninitialized?(): void;
  sendLoggingMessage(params: Fields, sessionId?: string): Promise<void>;
  readonly transport?: Transport;
  use(
    method: string,
    middleware: (request: Message, context: Context, next: Handler) => Promise<Fields>,
  ): void;
}

/** Answers a request whose body has been read. */
type Answer = (request: Request, options: { parsedBody?: unknown }) => Promise<Response>;

export interface Sdk {
  Client: new (info: Fields, options: Fields) => Client;
  StdioClientTransport: new (options: Fields) => Transport;
  StreamableHTTPClientTransport: new (url: URL, options: Fields) => Transport;
  SSEClientTransport: new (url: URL, options: Fields) => Transport;

  Server: new (info: Fields, options: Fields) => Server;
  StdioServerTransport: new (input: unknown, output: unknown, options: Fields) => Transport;
  serveStdio(create: () => Server, options: Fields): { close(): Promise<void> };
  WebStandardStreamableHTTPServerTransport: new (
    options: Fields,
  ) => Transport & { handleRequest: Answer };
  createMcpHandler(create: () => Server, options: Fields): {
    fetch: Answer;
    close(): Promise<void>;
    bus: { publish(event: { kind: string }): void };
  };
  isLegacyRequest(request: Request, parsedBody?: unknown): Promise<boolean>;
  isInitializeRequest(message: unknown): boolean;
  readRequestBody(request: Request, maxBytes: number): Promise<{ text?: string }>;
  validateHostHeader(header: string | null, hostnames: string[]): { ok: boolean };
  validateOriginHeader(header: string | null, hostnames: string[]): { ok: boolean };
  localhostAllowedHostnames(): string[];
  SUPPORTED_PROTOCOL_VERSIONS: string[];
}

export const SDK_RANGES = {
  "@modelcontextprotocol/client": "^2.6.0",
  "@modelcontextprotocol/server": "^2.6.0",
};

export async function loadSdk(): Promise<Sdk> {
  const needs = { feature: "The MCP proxy", ranges: SDK_RANGES };
  const sdk = {};
  for (const name of Object.keys(SDK_RANGES)) {
    for (const subpath of ["", "/stdio"]) {
      Object.assign(sdk, await importOptional<object>(needs, name, subpath));
    }
  }
  return sdk as Sdk;
}
