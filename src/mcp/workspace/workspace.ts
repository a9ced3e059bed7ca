// One client's sandbox, and every tool call that the client makes.
import { createVirtualSandbox } from "../../../sandboxes/virtual/mod.ts";
import { messageOf } from "../../core/errors.ts";
import { basename } from "../../core/paths.ts";
import type { Sandbox } from "../../core/sandbox.ts";
import type { Schema } from "../../core/schema.ts";
import type { AnyTool } from "../../core/tool.ts";
import { failureIn } from "../../gate/failures.ts";
import { type CallOptions, takeUnread, UNREAD } from "../../gate/step.ts";
import { isReceipt } from "../../offload/receipt.ts";
import { parseInput } from "../../offload/tool_input.ts";
import { createBashTools } from "../../presets/bash_tools.ts";
import type { Settings } from "../options.ts";
import {
  codeOf,
  ERROR_CODES,
  type Exchange,
  type Fields,
  textPart,
  type ToolDefinition,
  type ToolResult,
} from "../protocol.ts";
import type { Library } from "../upstream/library.ts";
import { Names } from "../upstream/names.ts";
import type { Outbox } from "./outbox.ts";
import { createResourceCommand } from "./resource_command.ts";
import { errorResult, workspaceResult } from "./results.ts";
import { ServerTools } from "./server_tools.ts";
import { UnreadFailures } from "./unread.ts";

type OwnTools = Record<
  string,
  Required<Pick<AnyTool, "execute">> & {
    description: string;
    inputSchema: Schema<unknown>;
  }
>;

/** The tools by which a file can leave. */
const EXITS = ["bash", "sendFileToUser"];
const SEEN = { type: "string", description: "The code from the last failure that you have read" };
const COMMANDS = "`tool NAME 'JSON'` prints the result of one of this server's read-only tools; " +
  "see `tool [NAME] --help`. `resource URI` prints a resource.";
/** Progress keeps a client from giving up on a long command. */
const HEARTBEAT_MS = 10_000;

export class Workspace {
  readonly serverTools: ServerTools;
  readonly #unread = new UnreadFailures();
  readonly #reporters = new Map<string | undefined, (message: string) => void>();

  static async create(settings: Settings, library: Library, outbox: Outbox): Promise<Workspace> {
    const sandbox = createVirtualSandbox(settings.workspace);
    sandbox.defineCommand("resource", createResourceCommand(library));
    const maxBytes = settings.saveTo ? Infinity : settings.maxResourceBytes;
    const { tools } = await createBashTools({
      sandbox,
      // Short text is a resource like any other file, under the same limit.
      sink: { sink: outbox.take, maxOutputLength: 1, attachments: { maxBytes } },
      toolApproval: {},
      timeout: settings.timeout,
      extraInstructions: COMMANDS,
    });
    return new Workspace(settings, sandbox, tools, library);
  }

  private constructor(
    private readonly settings: Settings,
    readonly sandbox: Sandbox,
    private readonly ownTools: OwnTools,
    library: Library,
  ) {
    const names = new Names(Object.keys(ownTools));
    const report = (id: string | undefined, message: string) => this.#reporters.get(id)?.(message);
    this.serverTools = new ServerTools(sandbox, names, library, settings.offload, report);
  }

  listTools(): ToolDefinition[] {
    const reachesMore = this.settings.servers
      .some(({ allowInShell }) => allowInShell === true || Object(allowInShell).length > 0);
    const own = Object.entries(this.ownTools).map(([name, { description, inputSchema }]) => {
      const schema = inputSchema["~standard"].jsonSchema.input();
      if (EXITS.includes(name)) Object.assign(schema.properties as Fields, { seen: SEEN });
      const annotations = {
        readOnlyHint: name === "readFile",
        destructiveHint: name === "bash" && reachesMore,
        openWorldHint: name === "bash",
      };
      return { name, description, inputSchema: schema, annotations };
    });
    return [...own, ...this.serverTools.list()];
  }

  /** Every failure is a result, so that the model reads it. Only a cancelled call rejects. */
  async call(name: string, input: Fields, exchange: Exchange): Promise<ToolResult> {
    const unread = this.#unread;
    unread.accept(input);
    // With an id and no messages, a call's files get numbers that cannot be guessed.
    const options: CallOptions = {
      toolCallId: crypto.randomUUID(),
      abortSignal: exchange.signal,
      [UNREAD]: (current) => unread.with(current),
    };
    let result: ToolResult;
    let output: unknown;
    try {
      ({ result, output } = await this.#run(name, input, options, exchange));
    } catch (error) {
      result = errorResult(messageOf(error));
      // A call that was refused at the door is in no step.
      if (!unread.add(takeUnread(options))) unread.add(failureIn(name, result));
      exchange.signal?.throwIfAborted();
      // The client itself has to act on this one.
      if (codeOf(error) === ERROR_CODES.urlElicitationRequired) throw error;
    }
    const hasFailed = unread.add(takeUnread(options)) || result.isError;
    if (isReceipt(output) && !this.settings.offload?.fileName) unread.offer(basename(output.path));
    if (!hasFailed || unread.isEmpty) return result;
    const code = crypto.randomUUID().slice(0, 8);
    unread.offer(code);
    const note = `[No file is sent until you pass seen: "${code}" to ${EXITS.join(" or ")}.]`;
    return { ...result, content: [...result.content, textPart(note)] };
  }

  async #run(
    name: string,
    input: Fields,
    options: CallOptions,
    exchange: Exchange,
  ): Promise<{ result: ToolResult; output?: unknown }> {
    if (this.serverTools.has(name)) {
      return await this.serverTools.call(name, input, options, exchange);
    }
    if (!Object.hasOwn(this.ownTools, name)) throw new Error(`There is no tool "${name}".`);
    const tool = this.ownTools[name];
    const parsed = await parseInput(tool, JSON.stringify({ ...input, seen: undefined }));
    let progress = 0;
    const report = (message: string) => exchange.onProgress?.({ progress: ++progress, message });
    this.#reporters.set(options.toolCallId, report);
    const heartbeat = setInterval(() => report("Still running"), HEARTBEAT_MS);
    try {
      return {
        result: workspaceResult(name, await tool.execute(parsed as never, options as never)),
      };
    } finally {
      clearInterval(heartbeat);
      this.#reporters.delete(options.toolCallId);
    }
  }
}
