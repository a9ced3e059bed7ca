import { checkNumber, checkOptionNames } from "../../core/values.ts";
import { type McpProxyOptions, MIB, PROXY_OPTIONS, settingsFrom } from "../options.ts";
import { ERROR_CODES } from "../protocol.ts";
import type { McpProxy } from "../stdio.ts";
import {
  type AccessOptions,
  checkAccessOptions,
  DEFAULT_HOST,
  guard,
  hostInUrl,
  refusal,
} from "./access.ts";
import { type ClientLimits, Clients } from "./clients.ts";
import { type HttpHandler, listen } from "./listener.ts";

/** Options of {@linkcode serveHttp}. */
export interface McpHttpOptions extends McpProxyOptions, AccessOptions, ClientLimits {
  /** Default: a free one. */
  port?: number;
  /** The largest request. Default: 4 MiB. */
  maxBodyBytes?: number;
}

/** A proxy that is serving over HTTP. */
export interface McpHttpProxy extends McpProxy {
  /** The address to give a client. */
  readonly url: string;
}

const HTTP_OPTIONS = [
  "port",
  "host",
  "token",
  "allowedHosts",
  "allowedOrigins",
  "maxSessions",
  "idleTimeout",
  "maxBodyBytes",
] satisfies (keyof McpHttpOptions)[];

const PATH = "/mcp";

/** The options that a proxy over stdio has too. */
export function withoutHttpOptions(options: McpHttpOptions): McpProxyOptions {
  const entries = Object.entries(options).filter(([name]) => !HTTP_OPTIONS.includes(name as never));
  return Object.fromEntries(entries) as unknown as McpProxyOptions;
}

/**
 * Serves any number of clients over Streamable HTTP, on loopback unless `host` says otherwise.
 * Each client gets its own workspace, and its own connections to the servers.
 *
 * @example
 * ```ts
 * import { serveHttp } from "@sluice/sluice/mcp";
 *
 * const proxy = await serveHttp({ mcpServers: { farm: { command: "farm-server" } } });
 * console.log(proxy.url); // http://127.0.0.1:PORT/mcp
 * await proxy.close();
 * ```
 */
export async function serveHttp(options: McpHttpOptions): Promise<McpHttpProxy> {
  checkOptionNames("The MCP proxy", options, [...PROXY_OPTIONS, ...HTTP_OPTIONS]);
  checkAccessOptions(options);
  const { host = DEFAULT_HOST, port = 0, maxBodyBytes = 4 * MIB } = options;
  checkNumber("port", port, 0);
  checkNumber("maxBodyBytes", maxBodyBytes);
  checkNumber("maxSessions", options.maxSessions);
  checkNumber("idleTimeout", options.idleTimeout);
  const settings = await settingsFrom(withoutHttpOptions(options), 25 * MIB);
  const { sdk } = settings;
  const clients = new Clients(settings, options);

  const answer: HttpHandler = async (request, ended) => {
    if (new URL(request.url).pathname !== PATH) return refusal(404, `The proxy is at ${PATH}.`);
    if (request.method !== "POST") return await clients.answer(request, undefined, ended);
    const { text } = await sdk.readRequestBody(request, maxBodyBytes);
    if (text === undefined) {
      const response = refusal(413, `The request is larger than maxBodyBytes, ${maxBodyBytes}.`);
      response.headers.set("connection", "close");
      return response;
    }
    let body: unknown;
    try {
      body = JSON.parse(text);
    } catch {
      return refusal(400, "The request is not JSON.", { code: ERROR_CODES.parse });
    }
    return await clients.answer(request, body, ended);
  };
  const listener = await listen(
    (request, ended) => guard(sdk, options, request, () => answer(request, ended)),
    { host, port },
    settings.log,
  );

  const { promise: stopping, resolve: stop } = Promise.withResolvers<void>();
  const closed = stopping.then(() => clients.close()).then(listener.close);
  return {
    url: `http://${hostInUrl(host)}:${listener.port}${PATH}`,
    closed,
    close: () => (stop(), closed),
  };
}
