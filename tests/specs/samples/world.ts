// What the samples take for granted. The test builds it, and this file gives it types.
import type { ToolSet } from "ai";
import type { RedisClientType } from "redis";
import { scriptedModel, toolResults } from "../../../examples/scripted_model.ts";

export interface World {
  /** An empty folder, which is also the current one. `home` is the home directory. */
  folder: string;
  home: string;
  /** Every call to `console.log` and `console.warn` so far. */
  printed: unknown[][];
  /** The options that point a client at a loopback stand-in for its service. */
  vercel(): Promise<{ token: string; teamId: string; projectId: string; fetch: typeof fetch }>;
  e2b(): Promise<{ apiUrl: string; sandboxUrl: string }>;
  parallel(): Promise<{ baseURL: string }>;
  github(files: Record<string, string>): Promise<{ apiUrl: string; rawUrl: string }>;
  /** A client of a real redis-server. */
  redis(): Promise<RedisClientType>;
  /** A client of a real MCP server, whose `listCows` gives 3,000 cows in two barns. */
  mcp(): Promise<{ tools: ToolSet }>;
}

/** Samples by the heading under which their README has them. */
export type Samples = Record<string, (world: World) => void | Promise<void>>;

/** A scripted model that calls tools one after another, and then says "Done." */
export function calling(...calls: [tool: string, input: unknown][]) {
  return scriptedModel([...calls.map(([tool, input]) => ({ tool, input })), "Done."]);
}

type Scripted = ReturnType<typeof scriptedModel>;

/** Each tool result that a model has read, as text. */
export function readBy(model: Scripted): string[] {
  return toolResults(model.requests.at(-1)!)
    .map((result) => typeof result === "string" ? result : JSON.stringify(result));
}

export function toolsOfferedTo(model: Scripted): string[] {
  return (model.requests[0].tools ?? []).map(({ name }) => name).sort();
}

export function systemPromptOf(model: Scripted): string {
  return String(model.requests[0].prompt.find(({ role }) => role === "system")?.content);
}

export function skillText(name: string): string {
  return `---\nname: ${name}\ndescription: Handles ${name} jobs.\n---\nSteps for ${name}.\n`;
}
