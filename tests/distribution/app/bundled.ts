// What a bundler gets: the inline engines, and `curl` against a server of its own.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createVirtualSandbox } from "@sluice/sluice";
import { engines } from "./inline/engines.ts";
import { everything } from "./job.ts";

export async function bundled(): Promise<string> {
  const server = createServer((_, response) => response.end("fetched\n")).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const network = { allowedUrlPrefixes: [origin], denyPrivateRanges: false };
  const { stdout, stderr } = await createVirtualSandbox({ network }).exec(`curl -sS ${origin}`);
  server.close().closeAllConnections();
  return await everything(engines) + stdout + stderr;
}
