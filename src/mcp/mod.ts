/**
 * A proxy that gives any MCP client offloading, the shell and delivery, in front of any MCP servers.
 * It is also a command:
 *
 * ```sh
 * deno run -A jsr:@sluice/sluice/mcp servers.json
 * ```
 *
 * @module
 */
import process from "node:process";
import { main } from "./command.ts";

export { main };
export type { AccessOptions } from "./http/access.ts";
export type { ClientLimits } from "./http/clients.ts";
export { type McpHttpOptions, type McpHttpProxy, serveHttp } from "./http/serve.ts";
export type { McpProxyOptions } from "./options.ts";
export { type McpProxy, serveStdio } from "./stdio.ts";
export type { McpServerConfig } from "./upstream/config.ts";

if (import.meta.main) main(process.argv.slice(2));
