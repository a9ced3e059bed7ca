// The SDK's transports to a server, mended where they would leave a child or a request hanging.
import process from "node:process";
import { waitAtMost } from "../../core/abort.ts";
import { ERROR_CODES } from "../protocol.ts";
import type { Sdk, Transport } from "../sdk.ts";
import type { Address } from "./config.ts";

/** The SDK's own limit of 10 MB would end the connection on just the results that we are for. */
export const MAX_MESSAGE_BYTES = 256 << 20;
/** A client gives the proxy two seconds to exit, so its children get two thirds of that. */
const GRACE_MS = 650;

/** Closes the child's input, and then sends SIGTERM and SIGKILL sooner than the SDK would. */
async function endChild(pid: number | null | undefined, closing: Promise<void>): Promise<void> {
  let hasEnded = false;
  const ended = closing.finally(() => hasEnded = true);
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await waitAtMost(GRACE_MS, ended);
    if (hasEnded || !pid) return;
    try {
      process.kill(pid, signal);
    } catch { /* It has gone, and a child of its own holds the pipes. */ }
  }
  await waitAtMost(GRACE_MS / 2, ended);
}

/** The SDK would go on waiting for an answer whose stream has broken. */
function failBrokenRequests(transport: Transport): void {
  const send = transport.send.bind(transport);
  const error = {
    code: ERROR_CODES.server,
    message: "The connection to the server broke. The call may or may not have taken effect.",
  };
  transport.send = (message, options) =>
    send(message, {
      // The client ignores a second answer to a request.
      onRequestStreamEnd: () => transport.onmessage?.({ jsonrpc: "2.0", id: message.id, error }),
      ...options,
    });
}

export function createTransport(sdk: Sdk, address: Address): Transport {
  let transport: Transport;
  if (address.kind === "stdio") {
    const { kind: _, ...child } = address;
    transport = new sdk.StdioClientTransport({ ...child, maxBufferSize: MAX_MESSAGE_BYTES });
  } else {
    const options = { requestInit: { headers: address.headers } };
    if (address.kind === "sse") return new sdk.SSEClientTransport(address.url, options);
    transport = new sdk.StreamableHTTPClientTransport(address.url, options);
    failBrokenRequests(transport);
  }
  const close = transport.close.bind(transport);
  let closing: Promise<void> | undefined;
  transport.close = () =>
    closing ??= address.kind === "stdio"
      ? endChild(transport.pid, close())
      : waitAtMost(2 * GRACE_MS, transport.terminateSession?.()).then(close);
  return transport;
}
