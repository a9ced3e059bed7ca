import process from "node:process";
import { type McpProxyOptions, MIB, settingsFrom } from "./options.ts";
import { createFront } from "./server.ts";
import { Session } from "./session.ts";
import { MAX_MESSAGE_BYTES } from "./upstream/transport.ts";

/** As base64 this stays under the 10 MiB at which the SDK's clients end a stdio connection. */
const MAX_RESOURCE_BYTES = 7 * MIB;

/** A proxy that is serving. */
export interface McpProxy {
  /** Resolves once the proxy has stopped, and its servers have ended. */
  readonly closed: Promise<void>;
  /** Stops it, ends its servers and frees the workspaces. */
  close(): Promise<void>;
}

/**
 * Serves the one client that started this process, until it closes standard input. Nothing else
 * may print on standard output meanwhile.
 *
 * @example
 * ```ts ignore
 * import { serveStdio } from "@sluice/sluice/mcp";
 *
 * const proxy = await serveStdio({ mcpServers: { farm: { command: "farm-server" } } });
 * await proxy.closed;
 * ```
 */
export async function serveStdio(options: McpProxyOptions): Promise<McpProxy> {
  const settings = await settingsFrom(options, MAX_RESOURCE_BYTES);
  const { sdk, log } = settings;
  const session = await Session.create(settings);
  const transport = new sdk.StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  const serving = sdk.serveStdio(() => {
    const { server, downstream } = createFront(session);
    session.downstream = downstream;
    return server;
  }, { transport, onerror: (error: Error) => log(error.message) });

  const { promise: closed, resolve } = Promise.withResolvers<void>();
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    resolve(session.close());
  };
  return { closed, close: () => serving.close().then(() => closed) };
}
