import process from "node:process";
import { createVirtualSandbox, type VirtualSandboxOptions } from "../../sandboxes/virtual/mod.ts";
import { checkFunctions, checkNumber, checkOptionNames } from "../core/values.ts";
import { checkOffloadSettings, type OffloadSettings } from "../offload/options.ts";
import { loadSdk, type Sdk } from "./sdk.ts";
import { type McpServerConfig, parseServers, type ServerSettings } from "./upstream/config.ts";

/** Options of both {@linkcode serveStdio} and {@linkcode serveHttp}. */
export interface McpProxyOptions {
  /** The servers to stand in front of, by name, as an MCP client's configuration lists them. */
  mcpServers: Record<string, McpServerConfig>;
  /** Which results go into files, and how. Tools go by the names that the client sees. */
  offload?: OffloadSettings;
  /** The options of each client's virtual sandbox. */
  workspace?: VirtualSandboxOptions;
  /** Milliseconds that one command may take. Default: five minutes. */
  timeout?: number;
  /** Milliseconds that a client's first requests wait for slow servers. Default: 20,000. */
  startupWait?: number;
  /** A folder that also gets every sent file, whatever its size. Nothing in it is overwritten. */
  saveTo?: string;
  /** The largest file that is sent as a resource. Default: 7 MiB over stdio, 25 MiB over HTTP. */
  maxResourceBytes?: number;
  /** How much one client's resources may take together. Default: 256 MiB. */
  maxKeptBytes?: number;
  /** Gets each line of the log. Default: it goes to standard error. */
  log?: (line: string) => void;
}

/** What all sessions of one proxy share. */
export interface Settings extends Omit<McpProxyOptions, "mcpServers"> {
  sdk: Sdk;
  servers: ServerSettings[];
  startupWait: number;
  maxResourceBytes: number;
  maxKeptBytes: number;
  log: (line: string) => void;
}

export const MIB = 1024 * 1024;

export const PROXY_OPTIONS = [
  "mcpServers",
  "offload",
  "workspace",
  "timeout",
  "startupWait",
  "saveTo",
  "maxResourceBytes",
  "maxKeptBytes",
  "log",
] satisfies (keyof McpProxyOptions)[];

export function logToStderr(line: string): void {
  process.stderr.write(`sluice: ${line}\n`);
}

/** Checks the options before any client comes, and loads the SDK. */
export async function settingsFrom(
  options: McpProxyOptions,
  defaultResourceBytes: number,
): Promise<Settings> {
  checkOptionNames("The MCP proxy", options, PROXY_OPTIONS);
  const {
    mcpServers,
    startupWait = 20_000,
    maxResourceBytes = defaultResourceBytes,
    maxKeptBytes = 256 * MIB,
    log = logToStderr,
    ...rest
  } = options;
  const servers = parseServers(mcpServers);
  checkOffloadSettings(rest.offload ?? {});
  await createVirtualSandbox(rest.workspace).destroy();
  checkNumber("timeout", rest.timeout);
  checkNumber("startupWait", startupWait, 0);
  checkNumber("maxResourceBytes", maxResourceBytes);
  checkNumber("maxKeptBytes", maxKeptBytes);
  checkFunctions({ log });
  if (rest.saveTo !== undefined && (typeof rest.saveTo !== "string" || rest.saveTo === "")) {
    throw new TypeError("saveTo must be the path of a folder");
  }
  const sdk = await loadSdk();
  return { ...rest, sdk, servers, startupWait, maxResourceBytes, maxKeptBytes, log };
}
