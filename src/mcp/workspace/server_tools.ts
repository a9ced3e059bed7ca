// The servers' tools under their names for the client, called directly or from the shell.
import type { Sandbox } from "../../core/sandbox.ts";
import type { AnyTool, ToolCallOptions } from "../../core/tool.ts";
import { type Layer, wrapTools } from "../../core/wrap_tools.ts";
import type { GateOptions } from "../../gate/options.ts";
import { sourceLayer } from "../../gate/step.ts";
import { offloadLayer } from "../../offload/layer.ts";
import type { OffloadSettings } from "../../offload/options.ts";
import { warningIn } from "../../offload/receipt.ts";
import { addToolCommand } from "../../offload/tool_command.ts";
import type { Exchange, Fields, ToolDefinition, ToolResult } from "../protocol.ts";
import type { Library } from "../upstream/library.ts";
import type { Names } from "../upstream/names.ts";
import type { Upstream } from "../upstream/upstream.ts";
import { offloadedResult } from "./results.ts";

interface Entry {
  upstream: Upstream;
  definition: ToolDefinition;
}

const NOT_FROM_SHELL = {
  type: "user-approval",
  reason: "call it directly, or ask the user to list it in the server's allowInShell",
};

function mayRunInShell({ upstream, definition }: Entry): boolean {
  const { allowInShell } = upstream.settings;
  if (typeof allowInShell === "boolean") return allowInShell;
  return definition.annotations?.readOnlyHint === true || allowInShell.includes(definition.name);
}

/** Parsing the request may have rounded such a number, and the server would get another id. */
function checkIntegers(input: Fields): void {
  JSON.stringify(input, (key, value) => {
    const isLong = Number.isInteger(value) && !Number.isSafeInteger(value) &&
      /\d{15}[1-9]/.test(value.toExponential().replace(".", ""));
    if (!isLong) return value;
    throw new RangeError(`Not run: "${key}" has too many digits to pass on. Give it as a string.`);
  });
}

export class ServerTools {
  #entries = new Map<string, Entry>();
  readonly #source: Layer;
  readonly #offload: Layer;
  /** For each running `tool` command, the id of its `bash` call. */
  readonly #parents = new Map<string | undefined, string | undefined>();

  constructor(
    private readonly sandbox: Sandbox,
    private readonly names: Names,
    private readonly library: Library,
    offload: OffloadSettings | undefined,
    /** Tells the client how the `bash` call with this id is getting on. */
    private readonly report: (callId: string | undefined, message: string) => void,
  ) {
    this.#source = sourceLayer(sandbox, warningIn);
    this.#offload = offloadLayer(sandbox, offload);
  }

  /** Takes the servers' lists as they are now. */
  update(upstreams: readonly Upstream[]): void {
    const entries = upstreams.flatMap((upstream) =>
      upstream.tools.map((definition): [string, Entry] => [
        this.names.nameFor(upstream, definition.name),
        { upstream, definition },
      ])
    );
    this.#entries = new Map(entries);
    const gate: GateOptions = {
      toolApproval: Object.fromEntries(
        entries.filter(([, entry]) => !mayRunInShell(entry))
          .map(([name]) => [name, NOT_FROM_SHELL]),
      ),
      onGateEvent: ({ type, toolCallId, parentCallId }) =>
        void (type === "start"
          ? this.#parents.set(toolCallId, parentCallId)
          : this.#parents.delete(toolCallId)),
    };
    const commands = entries.map(([name, entry]) => [name, this.#asCommand(name, entry)]);
    addToolCommand(this.sandbox, Object.fromEntries(commands), gate);
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  list(): ToolDefinition[] {
    return [...this.#entries].map(([name, { definition }]) => ({
      ...definition,
      name,
      // A receipt would not fit the schema, and the proxy runs no tasks.
      ...this.#isOffloaded(name) && { outputSchema: undefined },
      execution: undefined,
    }));
  }

  /** Makes a direct call. `output` is the receipt, when there is one. */
  async call(
    name: string,
    input: Fields,
    options: ToolCallOptions,
    exchange: Exchange,
  ): Promise<{ result: ToolResult; output: unknown }> {
    checkIntegers(input);
    const entry = this.#entries.get(name)!;
    let result!: ToolResult;
    const execute = async (_input: Fields, _options: ToolCallOptions) =>
      result = await this.#send(entry, input, exchange);
    const tools = wrapTools({ [name]: { execute } }, [this.#source, this.#offload]);
    const output = await tools[name].execute(input, options);
    return { result: this.#isOffloaded(name) ? offloadedResult(result, output) : result, output };
  }

  #isOffloaded(name: string): boolean {
    return this.#offload.appliesTo!(name, {});
  }

  async #send(
    { upstream, definition }: Entry,
    input: unknown,
    exchange: Exchange,
  ): Promise<ToolResult> {
    const result = await upstream.callTool(definition, input, exchange);
    this.library.noteLinks(upstream, result);
    // With this member, offloading knows it for an MCP result whatever its parts hold.
    return { ...result, isError: result.isError ?? false };
  }

  #asCommand(name: string, entry: Entry): AnyTool & { metadata: Fields } {
    const { description, inputSchema, annotations } = entry.definition;
    return {
      description,
      inputSchema: { jsonSchema: inputSchema },
      metadata: { annotations },
      execute: (input: unknown, { abortSignal: signal, toolCallId }: ToolCallOptions) => {
        const report = (more = "") => this.report(this.#parents.get(toolCallId), name + more);
        report();
        return this.#send(entry, input, {
          signal,
          onProgress: ({ progress, message }) => report(`: ${message ?? progress}`),
        });
      },
    };
  }
}
