import {
  createVirtualSandbox,
  type VirtualSandbox,
  type VirtualSandboxOptions,
} from "../../sandboxes/virtual/mod.ts";
import { scoped } from "../cache/scope.ts";
import type { Sandbox } from "../core/sandbox.ts";
import type { AnyTools } from "../core/tool.ts";
import { checkFunctions, checkNumber, checkOptionNames } from "../core/values.ts";
import { wrapTools } from "../core/wrap_tools.ts";
import { Gate } from "../gate/gate.ts";
import { GATE_OPTIONS, type GateOptions } from "../gate/options.ts";
import { defineToolCommand } from "../offload/tool_command.ts";
import { attachSink, type SinkTool } from "../sink/attach.ts";
import type { SinkOptions } from "../sink/options.ts";
import {
  createPlainTools,
  DEFAULT_TIMEOUT_MS,
  type PlainTools,
  type PlainToolsOptions,
} from "../tools/plain_tools.ts";
import { queueLayer } from "../tools/queue.ts";
import { Workdir } from "../tools/workdir.ts";

/** Two lines for a system prompt, which keep a model from carrying the data itself. */
export const SYSTEM_PROMPT: string =
  "Offloaded files are real and complete: process them with bash, and never ask for the data " +
  "again.\nThe user already sees every file that you send: do not repeat its content in your answer.";

/** Options of {@linkcode createBashTools}. */
export interface BashToolsOptions
  extends PlainToolsOptions, GateOptions, Omit<VirtualSandboxOptions, "cwd"> {
  /** The directory that the shell starts in. Default: `/workspace`. */
  workingDirectory?: string;
  /** A sandbox of any kind to work in. The options that describe a new one are then refused. */
  sandbox?: Sandbox;
  /** Adds the tool that delivers a file to the user, and with `toolApproval` also `send`. */
  sink?: SinkOptions;
  /** Tools that the model calls from the shell, as `tool NAME 'JSON'`. They cost no definitions. */
  toolCommands?: AnyTools;
}

/**
 * The sink tool under the name that the options give it.
 * @internal
 */
export type SinkTools<Options> = Options extends { sink: infer Given } ? Record<
    Given extends { toolName: infer Name extends string } ? Name : "sendFileToUser",
    SinkTool
  >
  : Record<never, never>;

/**
 * The sandbox that the options bring, or else a virtual one.
 * @internal
 */
export type SandboxFor<Options> = Options extends { sandbox: infer Given extends Sandbox } ? Given
  : VirtualSandbox;

/** What {@linkcode createBashTools} gives. */
export interface BashTools<Options = BashToolsOptions> {
  /** `bash`, `readFile`, `writeFile` and, with a sink, the sink tool. */
  tools: PlainTools & SinkTools<Options>;
  /** The just-bash shell. Undefined when the sandbox is not a virtual one. */
  bash: SandboxFor<Options> extends { bash: infer Shell } ? Shell : undefined;
  /** The workspace that the tools share. */
  sandbox: SandboxFor<Options>;
}

const TOOL_OPTIONS = [
  "sandbox",
  "sink",
  "toolCommands",
  "extraInstructions",
  "maxOutputLength",
  "timeout",
  "onBeforeCommand",
  "onAfterCommand",
  ...GATE_OPTIONS,
] satisfies (keyof BashToolsOptions)[];

const SANDBOX_OPTIONS = [
  "workingDirectory",
  "files",
  "env",
  "engines",
  "limits",
  "python",
  "javascript",
  "network",
  "bashOptions",
] satisfies (keyof BashToolsOptions)[];

function sandboxFor(options: BashToolsOptions): Sandbox & { bash?: unknown } {
  const given = SANDBOX_OPTIONS.filter((name) => options[name] !== undefined);
  if (options.sandbox) {
    if (given.length === 0) return options.sandbox;
    throw new TypeError(`Set ${given.join(", ")} where the sandbox is created, not beside it`);
  }
  const { workingDirectory: cwd, ...rest }: BashToolsOptions = Object.fromEntries(
    given.map((name) => [name, options[name]]),
  );
  return createVirtualSandbox({ cwd, ...rest });
}

/**
 * Creates a workspace with the tools that a model needs to transform data in it and deliver the
 * result. Each call makes a new workspace, so call it once for each user or request.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createBashTools } from "@sluice/sluice";
 *
 * const received: string[] = [];
 * const { tools } = await createBashTools({
 *   files: { "milk.csv": "barn,litres\nnorth,20\nsouth,22\n" },
 *   sink: { sink: ({ content }) => received.push(content) },
 *   toolApproval: {},
 * });
 *
 * // A model makes this call when you pass `tools` to `generateText`.
 * await tools.bash.execute({
 *   command: "awk -F, 'NR > 1 { sum += $2 } END { print sum }' milk.csv > sum.txt && send sum.txt",
 * });
 * assert.deepEqual(received, ["42\n"]);
 * ```
 */
export async function createBashTools<const Options extends BashToolsOptions = BashToolsOptions>(
  options: Options = {} as Options,
): Promise<BashTools<Options>> {
  checkOptionNames("createBashTools", options, [...TOOL_OPTIONS, ...SANDBOX_OPTIONS]);
  checkNumber("maxOutputLength", options.maxOutputLength);
  checkNumber("timeout", options.timeout);
  const { onBeforeCommand, onAfterCommand } = options;
  checkFunctions({ onBeforeCommand, onAfterCommand });
  const sandbox = sandboxFor(options);
  const workdir = new Workdir(sandbox);
  const gate = new Gate(options, sandbox);
  const sink = options.sink &&
    attachSink(workdir.reader, gate, options.sink, options.timeout ?? DEFAULT_TIMEOUT_MS);
  const plain = await createPlainTools(workdir, options, [
    options.toolCommands ? defineToolCommand(sandbox, gate, options.toolCommands) : "",
    sink?.instructions ?? "",
  ]);
  const sinkName = options.sink?.toolName;
  if (sinkName && Object.hasOwn(plain, sinkName)) {
    throw new TypeError(`sink.toolName "${sinkName}" is the name of another tool`);
  }
  const tools = wrapTools(
    { ...scoped(plain, sandbox, workdir), ...sink?.tools },
    gate.layers([queueLayer(sandbox)]),
  );
  return { tools, bash: sandbox.bash, sandbox } as BashTools<Options>;
}
