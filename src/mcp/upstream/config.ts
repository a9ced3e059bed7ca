// An entry of `mcpServers`, in the spellings of Claude, Cursor, VS Code, Windsurf and Gemini CLI.
import { z } from "zod";
import { isRecord } from "../../core/values.ts";

/** One server. Give `command` or `url`. Members that other programs use are ignored. */
export interface McpServerConfig {
  /** The program to start. No shell reads it or its arguments. */
  command?: string;
  /** The program's arguments. */
  args?: readonly string[];
  /** Its variables. Of the proxy's own it gets only a few, such as PATH and HOME. */
  env?: Record<string, string>;
  /** The directory that it starts in. */
  cwd?: string;
  /** The address of a Streamable HTTP server. */
  url?: string;
  /** Sent with every HTTP request. */
  headers?: Record<string, string>;
  /** `sse` for a server with the older HTTP transport. */
  type?: string;
  /** Leaves the server out. */
  disabled?: boolean;
  /** The only tools to offer. */
  includeTools?: readonly string[];
  /** Tools to leave out. */
  excludeTools?: readonly string[];
  /**
   * The tools that the shell may call although they are not marked read-only, or true for all.
   * With false it may call none, marked or not.
   */
  allowInShell?: boolean | readonly string[];
  /** Goes before the names of its tools and prompts. Default: `NAME_` when there are several servers. */
  prefix?: string;
}

/** How a server is reached. */
export type Address =
  | { kind: "stdio"; command: string; args: string[]; env: Record<string, string>; cwd?: string }
  | { kind: "http" | "sse"; url: URL; headers: Record<string, string> };

export interface ServerSettings {
  name: string;
  prefix: string;
  address: Address;
  allowInShell: boolean | readonly string[];
  offers(toolName: string): boolean;
}

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const names = z.array(z.string());
const url = z.url({ protocol: /^https?$/ }).optional();

const ENTRY = z.object({
  command: z.string().min(1).optional(),
  args: z.array(text).default([]),
  env: z.record(z.string(), text).default({}),
  cwd: z.string().optional(),
  url,
  serverUrl: url,
  httpUrl: url,
  headers: z.record(z.string(), text).default({}),
  type: z.string().optional(),
  includeTools: names.optional(),
  excludeTools: names.default([]),
  disabledTools: names.default([]),
  allowInShell: z.union([z.boolean(), names], "Expected true, false or a list of tool names")
    .default([]),
  prefix: z.string().regex(/^[\w-]*$/, "Expected only letters, digits, _ and -").optional(),
});

export function isEnabled(entry: unknown): boolean {
  return !isRecord(entry) || (entry.disabled !== true && entry.enabled !== false);
}

function addressOf(entry: z.output<typeof ENTRY>, where: string): Address {
  const { command, args, env, cwd, headers, type } = entry;
  const url = entry.url ?? entry.serverUrl ?? entry.httpUrl;
  if (command && !url) return { kind: "stdio", command, args, env, cwd };
  if (url && !command) return { kind: type === "sse" ? "sse" : "http", url: new URL(url), headers };
  throw new TypeError(`${where} needs either a command or a url`);
}

export function parseServers(mcpServers: unknown): ServerSettings[] {
  if (!isRecord(mcpServers)) {
    throw new TypeError("mcpServers must be an object with each server under its name");
  }
  const enabled = Object.entries(mcpServers).filter(([, entry]) => isEnabled(entry));
  return enabled.map(([name, given]) => {
    const where = `mcpServers.${name}`;
    const { data: entry, error } = ENTRY.safeParse(given);
    if (!entry) {
      const [{ path, message }] = error.issues;
      throw new TypeError(`${[where, ...path].join(".")}: ${message}`);
    }
    const excluded = [...entry.excludeTools, ...entry.disabledTools];
    return {
      name,
      // A client remembers its approvals by name, so a name must not depend on who else is up.
      prefix: entry.prefix ?? (enabled.length > 1 ? `${name}_` : ""),
      address: addressOf(entry, where),
      allowInShell: entry.allowInShell,
      offers: (tool) => (entry.includeTools?.includes(tool) ?? true) && !excluded.includes(tool),
    };
  });
}
