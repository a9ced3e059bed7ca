// Serves a fetch handler with node:http, which all three runtimes have.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { messageOf } from "../../core/errors.ts";

/** `ended` resolves when the response is complete, or the client has hung up. */
export type HttpHandler = (request: Request, ended: Promise<unknown>) => Promise<Response>;

export interface Listener {
  port: number;
  close(): Promise<void>;
}

function toRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  const { method, url = "/" } = incoming;
  const headers = Object.entries(incoming.headers).map((
    [name, value],
  ): [string, string] => [name, String(value)]);
  const chunks = incoming[Symbol.asyncIterator]();
  const body = method !== "POST" ? undefined : new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const init = { method, headers, body, signal, duplex: "half" };
  return new Request(new URL(url, "http://localhost"), init as RequestInit);
}

async function respond(handler: HttpHandler, incoming: IncomingMessage, outgoing: ServerResponse) {
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  const hangUp = new AbortController();
  outgoing.once("close", () => hangUp.abort());
  hangUp.signal.addEventListener("abort", () => end());
  try {
    const response = await handler(toRequest(incoming, hangUp.signal), ended);
    // An event stream may be silent for long, and its client waits for the headers.
    outgoing.writeHead(response.status, Object.fromEntries(response.headers)).flushHeaders();
    const writer = new WritableStream({ write: (chunk) => void outgoing.write(chunk) });
    await response.body?.pipeTo(writer, { signal: hangUp.signal });
    outgoing.end();
  } catch (error) {
    if (!hangUp.signal.aborted) throw error;
  } finally {
    end();
  }
}

export async function listen(
  handler: HttpHandler,
  address: { host: string; port: number },
  log: (line: string) => void,
): Promise<Listener> {
  const server = createServer((incoming, outgoing) => {
    respond(handler, incoming, outgoing).catch((error) => {
      log(`A request failed: ${messageOf(error)}`);
      if (outgoing.headersSent) outgoing.destroy();
      else outgoing.writeHead(500).end();
    });
  });
  await once(server.listen(address), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
