import process from "node:process";
import { parseArgs } from "node:util";
import { messageOf } from "../core/errors.ts";
import { readConfigFile } from "./config_file.ts";
import { serveHttp, withoutHttpOptions } from "./http/serve.ts";
import { logToStderr } from "./options.ts";
import { type McpProxy, serveStdio } from "./stdio.ts";

const USAGE = `usage: mcp CONFIG [--http PORT]

Stands in front of the MCP servers that the JSON file CONFIG lists under "mcpServers".
  --http PORT  serve Streamable HTTP at http://127.0.0.1:PORT/mcp, in place of stdio`;

async function start(path: string, port?: string): Promise<McpProxy> {
  const options = await readConfigFile(path);
  if (port === undefined) return await serveStdio(withoutHttpOptions(options));
  if (!/^\d+$/.test(port)) throw new Error(`--http takes the number of a port, not "${port}"`);
  const proxy = await serveHttp({ ...options, port: Number(port) });
  logToStderr(`Listening on ${proxy.url}`);
  return proxy;
}

async function runCommand(args: readonly string[]): Promise<number> {
  try {
    const { values, positionals } = parseArgs({
      args: [...args],
      allowPositionals: true,
      options: { http: { type: "string" }, help: { type: "boolean", short: "h" } },
    });
    if (values.help) return console.log(USAGE), 0;
    if (positionals.length !== 1) return console.error(USAGE), 2;
    const proxy = await start(positionals[0], values.http);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, proxy.close);
    await proxy.closed;
    return 0;
  } catch (error) {
    logToStderr(messageOf(error));
    return 1;
  }
}

/** The proxy's command line. It serves until its client leaves or a signal comes, and then exits. */
export async function main(args: readonly string[]): Promise<never> {
  // A server's own children may still hold its pipes, which would keep this process alive.
  process.exit(await runCommand(args));
}
