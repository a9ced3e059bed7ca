import type { ToolSettings } from "../core/tool.ts";
import { checkNumber, checkOptionNames } from "../core/values.ts";

/**
 * Options of every tool.
 * @internal
 */
export interface ToolOptions<Input> extends ToolSettings<Input> {
  /** Replaces what the model is told about the tool. */
  description?: string;
}

/**
 * Options of the six tools and the web tools.
 * @internal
 */
export interface ToolConfig<Input> extends ToolOptions<Input> {
  /** Milliseconds that a call may take. Default for the six: 120,000. */
  timeout?: number;
}

/**
 * Options of the five tools that take a path.
 * @internal
 */
export interface FileToolConfig<Input> extends ToolConfig<Input> {
  /**
   * The only places that the tool may touch, after `..` and links are resolved: files,
   * directories with all that is in them, or globs. Bash is not bound by it.
   */
  allowedPaths?: readonly string[];
}

/** Options of Glob and Grep. */
export interface SearchConfig<Input> extends FileToolConfig<Input> {
  /** Characters of results in one answer. Default: 30,000. */
  maxOutputLength?: number;
}

/** Options of Write and Edit. */
export interface WriteConfig<Input> extends FileToolConfig<Input> {
  /** The most bytes that a file may have afterwards. */
  maxFileSize?: number;
}

export const DEFAULT_TIMEOUT_MS = 120_000;
export const SETTINGS = ["description", "needsApproval", "strict", "providerOptions"] as const;

const NUMBERS = ["timeout", "maxFileSize", "maxOutputLength"];
const LISTS = ["allowedPaths", "blockedCommands"];

/** Throws unless every option is a common one or among the tool's `own`, and well formed. */
export function checkConfig(tool: string, config: object, own: readonly string[]): void {
  checkOptionNames(tool, config, ["timeout", ...own, ...SETTINGS]);
  for (const [name, value] of Object.entries(config)) {
    if (NUMBERS.includes(name)) checkNumber(`${tool}.${name}`, value);
    if (!LISTS.includes(name) || value === undefined) continue;
    if (Array.isArray(value) && value.every((item) => typeof item === "string" && item)) continue;
    throw new TypeError(`${tool}.${name} must be a list of strings, none of them empty`);
  }
}

/** The options that go on the tool itself, without those that are undefined. */
export function settingsOf<Input>(config: ToolOptions<Input>): ToolOptions<Input> {
  const given = SETTINGS.filter((name) => config[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, config[name]]));
}
