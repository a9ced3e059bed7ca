// The command's configuration: a file that an MCP client could have, with our options under `sluice`.
import { readFile, realpath } from "node:fs/promises";
import { homedir } from "node:os";
import process from "node:process";
import { parseEnv } from "node:util";
import { decodeTextFile } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { HOME } from "../core/sandbox_files.ts";
import { isRecord } from "../core/values.ts";
import type { McpHttpOptions } from "./http/serve.ts";
import type { Fields } from "./protocol.ts";
import { isEnabled } from "./upstream/config.ts";

/** Lists the files of the proxies above this one. A client's file may name the proxy itself. */
const ANCESTORS = "SLUICE_MCP_ANCESTORS";
const STRING = /("(?:[^"\\]|\\.)*")/.source;
const COMMENT = new RegExp(`${STRING}|//.*|/\\*[^]*?\\*/`, "g");
const LAST_COMMA = new RegExp(`${STRING}|,(?=\\s*[}\\]])`, "g");
const VARIABLE = /\$\{(?:env:)?([\w:-]+?)(?::-([^}]*))?\}/g;

async function readText(path: string): Promise<string> {
  return decodeTextFile(await readFile(path), { name: path }).text;
}

/** Editors allow comments and last commas. Blanks in their place keep an error's position right. */
function parseJsonc(text: string): unknown {
  const blank = (match: string, string?: string) => string ?? match.replace(/./g, " ");
  return JSON.parse(text.replace(COMMENT, blank).replace(LAST_COMMA, blank));
}

/** Puts in `${NAME}`, `${env:NAME}` and `${NAME:-default}`, at any depth. */
function expand<Value>(value: Value): Value {
  const lookUp = (match: string, name: string, fallback?: string): string => {
    const found = name === "userHome" ? homedir() : process.env[name];
    if (found) return found;
    if (fallback !== undefined || found !== undefined) return fallback ?? "";
    throw new Error(`${match} is not set. Export it, or write its value in the file.`);
  };
  return JSON.parse(
    JSON.stringify(value),
    (_, item) => typeof item === "string" ? item.replace(VARIABLE, lookUp) : item,
  );
}

async function prepareServer(given: unknown, lineage: string[]): Promise<unknown> {
  if (!isRecord(given)) return given;
  const entry = expand(given);
  if (entry.command === undefined || !isRecord(entry.env ?? {})) return entry;
  const fromFile = typeof entry.envFile === "string" ? parseEnv(await readText(entry.envFile)) : {};
  const env = { ...fromFile, ...entry.env as Fields, [ANCESTORS]: JSON.stringify(lineage) };
  return { ...entry, env };
}

export async function readConfigFile(path: string): Promise<McpHttpOptions> {
  try {
    const file = await realpath(path);
    const ancestors: string[] = JSON.parse(process.env[ANCESTORS] ?? "[]");
    if (ancestors.includes(file)) {
      throw new Error("it lists the proxy itself. Give the proxy a file of its own.");
    }
    const { mcpServers, servers = mcpServers, sluice = {} } = Object(
      parseJsonc(await readText(file)),
    );
    if (!isRecord(servers)) throw new Error('it needs an object "mcpServers".');
    if (!isRecord(sluice)) throw new Error('"sluice" must be an object of options.');
    const options = expand(sluice);
    if (typeof options.saveTo === "string") options.saveTo = options.saveTo.replace(HOME, homedir);
    const prepared = Object.entries(servers).filter(([, entry]) => isEnabled(entry))
      .map(async ([name, entry]) => [name, await prepareServer(entry, [...ancestors, file])]);
    return { ...options, mcpServers: Object.fromEntries(await Promise.all(prepared)) };
  } catch (cause) {
    throw new Error(`Cannot use ${path}: ${messageOf(cause)}`, { cause });
  }
}
