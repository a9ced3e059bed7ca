// Who may talk to the proxy over HTTP. Any web page can make a browser send a request to loopback.
import { createHash, timingSafeEqual } from "node:crypto";
import { ERROR_CODES, type Fields } from "../protocol.ts";
import type { Sdk } from "../sdk.ts";

/** Who may connect. */
export interface AccessOptions {
  /** The address to bind to. Any but loopback needs a `token`. Default: `127.0.0.1`. */
  host?: string;
  /** Clients must send it as `Authorization: Bearer TOKEN`. */
  token?: string;
  /** Host names by which clients reach the proxy, beside `host` and those of loopback. */
  allowedHosts?: readonly string[];
  /** The origins of web pages that may connect, such as `https://chat.example.com`. */
  allowedOrigins?: readonly string[];
}

export const DEFAULT_HOST = "127.0.0.1";

/** A host as a URL spells it. */
export function hostInUrl(host: string): string {
  return host.includes(":") ? `[${host}]` : host;
}

/** A refusal in the form that MCP clients show. */
export function refusal(status: number, message: string, error: Fields = {}): Response {
  const body = { jsonrpc: "2.0", id: null, error: { code: ERROR_CODES.server, message, ...error } };
  return Response.json(body, { status });
}

export function checkAccessOptions(options: AccessOptions): void {
  const { host = DEFAULT_HOST, token, allowedHosts = [], allowedOrigins = [] } = options;
  if (token !== undefined && (typeof token !== "string" || token.length < 16)) {
    throw new TypeError("token must be a text of at least 16 characters");
  }
  if (!token && !["127.0.0.1", "::1", "localhost"].includes(host)) {
    throw new TypeError(
      `On the host "${host}", other computers could use your servers. Set a token.`,
    );
  }
  if (!Array.isArray(allowedHosts)) throw new TypeError("allowedHosts must list host names");
  const isOrigin = (text: string) => /^[\w+.-]+:\/\/[^/*]+$/.test(text);
  if (!Array.isArray(allowedOrigins) || !allowedOrigins.every(isOrigin)) {
    throw new TypeError('allowedOrigins must list origins, such as "https://chat.example.com"');
  }
}

function isSame(a: string, b: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}

/** Lets `answer` have a request that may pass, and refuses any other. */
export async function guard(
  sdk: Sdk,
  { host = DEFAULT_HOST, token, allowedHosts = [], allowedOrigins = [] }: AccessOptions,
  { method, headers }: Request,
  answer: () => Promise<Response>,
): Promise<Response> {
  const loopback = sdk.localhostAllowedHostnames();
  const hosts = [...loopback, hostInUrl(host), ...allowedHosts];
  if (!sdk.validateHostHeader(headers.get("host"), hosts).ok) {
    return refusal(403, "This host name is not in the proxy's allowedHosts.");
  }
  const origin = headers.get("origin");
  const isListed = origin !== null && allowedOrigins.includes(origin);
  if (!isListed && !sdk.validateOriginHeader(origin, loopback).ok) {
    return refusal(403, "This origin is not in the proxy's allowedOrigins.");
  }
  let response: Response;
  if (isListed && method === "OPTIONS") {
    const allowed = {
      "access-control-allow-methods": "GET, POST, DELETE",
      "access-control-allow-headers": headers.get("access-control-request-headers") ?? "",
    };
    response = new Response(null, { status: 204, headers: allowed });
  } else if (token && !isSame(headers.get("authorization") ?? "", `Bearer ${token}`)) {
    response = refusal(401, "Send the proxy's token as Authorization: Bearer TOKEN.");
  } else {
    response = await answer();
  }
  if (isListed) {
    response.headers.set("access-control-allow-origin", origin);
    response.headers.set("access-control-expose-headers", "mcp-session-id");
  }
  return response;
}
