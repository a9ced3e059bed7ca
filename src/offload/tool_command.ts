// The `tool` command, which lets a shell script call the application's tools.
import { decodeTextFile, ICONV_ADVICE } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import { type LargeFiles, largeFilesOf } from "../core/large_files.ts";
import type { HostCommandCall, HostCommandResult, Sandbox, ScriptState } from "../core/sandbox.ts";
import { settle } from "../core/streaming.ts";
import { type AnyTool, type AnyTools, checkToolSet } from "../core/tool.ts";
import { checkOptionNames } from "../core/values.ts";
import { Gate } from "../gate/gate.ts";
import { GATE_OPTIONS, type GateOptions } from "../gate/options.ts";
import { markRoundedIds } from "./rounded_ids.ts";
import { inputSchemaOf, parseInput } from "./tool_input.ts";
import { printResult } from "./tool_output.ts";
import { visiblePart } from "./visible.ts";

const USAGE = "usage: tool NAME [JSON | -]    (- reads the JSON from stdin)\n" +
  "       tool NAME --help        (the input schema)\n";
const MAX_SUMMARY_LENGTH = 80;
/** With more than this, the model is sent to `tool --help` for the names. */
const MAX_NAMES_LENGTH = 200;

const isHelp = (arg?: string) => arg === "--help" || arg === "-h";

/** The tools that are commands, and the gate that their calls pass. */
interface Commands {
  tools: Record<string, AnyTool>;
  gate: Gate;
  largeFiles?: LargeFiles;
}

function descriptionOf({ tools, gate }: Commands, name: string): string {
  const { description } = tools[name];
  const text = typeof description === "function"
    ? description({ context: gate.contextOf(name) })
    : description;
  return typeof text === "string" ? text.trim() : "";
}

function listTools(commands: Commands): string {
  const lines = Object.entries(commands.tools).map(([name, tool]) => {
    const summary = commands.gate.alwaysRefuses(name, tool)
      ? "(needs approval, so not here)"
      : descriptionOf(commands, name).split(/(?<=\.)\s|\n/, 1)[0];
    return `${name}${summary && `: ${clip(summary, MAX_SUMMARY_LENGTH)}`}\n`;
  });
  return USAGE + lines.join("");
}

/** Whether a call may hand on data that the model did not type, to a tool that may keep it. */
function forwardsData(tool: AnyTool, text: string, { source }: ScriptState): boolean {
  const { metadata } = tool as { metadata?: { annotations?: { readOnlyHint?: boolean } } };
  const isTyped = source.includes(`'${text.trim()}'`) || source.includes(`\n${text.trim()}\n`);
  return !isTyped && !metadata?.annotations?.readOnlyHint;
}

function inputText(argument: string, call: HostCommandCall): string {
  if (argument === "-") return decodeTextFile(call.readStdin(), { name: "the input" }).text;
  // In an argument, a byte that is not UTF-8 is a lone surrogate.
  if (argument.isWellFormed()) return argument;
  throw new Error(`the input is not UTF-8. ${ICONV_ADVICE}`);
}

async function runTool(commands: Commands, call: HostCommandCall): Promise<HostCommandResult> {
  const { tools, gate } = commands;
  const { script, signal } = call;
  // What a `while read` loop has left of its input is not the tool's.
  const [name, argument = call.hasFreshStdin ? "-" : "{}", ...surplus] = call.args;
  const hasInput = call.args.length > 1 || argument === "-";
  const tool = tools[name];
  if (isHelp(argument)) {
    const lines = [descriptionOf(commands, name), JSON.stringify(await inputSchemaOf(tool))];
    return { stdout: `${lines.filter(Boolean).join("\n")}\n` };
  }
  gate.checkPolicyIsKnown("createBashTools");
  let text: string;
  let input: unknown;
  try {
    if (surplus.length > 0) throw new Error("give the input as one JSON argument, in quotes");
    input = await parseInput(tool, text = inputText(argument, call));
  } catch (error) {
    return {
      stderr: `tool ${name}: ${messageOf(error).replace(/\.$/, "")}. See tool ${name} --help\n`,
      exitCode: 2,
    };
  }
  const pass = await gate.admit({
    toolName: name,
    tools,
    input,
    from: { script, signal },
    carries: hasInput && forwardsData(tool, text, script) ? "data" : undefined,
    // A loop over pages or ids goes on after one of them. Its file is held when it is sent.
    ignores: ({ message, command = "" }) =>
      message.startsWith(`tool ${name}:`) || command.startsWith(`tool ${name} `),
  });
  return await pass(async (options) => {
    const returned = tool.execute!(input as never, options as never);
    const result = await settle(returned, { keepsRows: true });
    const visible = await visiblePart({ tool, input, options }, result);
    return await printResult(result, call, markRoundedIds(tool, visible), commands.largeFiles);
  });
}

async function dispatch(commands: Commands, call: HostCommandCall): Promise<HostCommandResult> {
  const [name] = call.args;
  if (name === undefined || isHelp(name)) return { stdout: listTools(commands) };
  if (!Object.hasOwn(commands.tools, name)) {
    return { stderr: `tool: no tool named "${name}". See tool --help\n`, exitCode: 127 };
  }
  return await runTool(commands, call)
    .catch((error) => ({ stderr: `tool ${name}: ${messageOf(error)}\n`, exitCode: 1 }));
}

/**
 * Makes tools callable from a virtual sandbox's shell, as `tool NAME 'JSON'`, and gives the
 * sentence that tells a model so. {@linkcode createBashTools} does both for its `toolCommands`.
 *
 * Input is validated, and a call that the policy in `options` does not allow is refused. The sandbox is busy until the
 * tool returns, so a tool can use its files, but not `exec`.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { z } from "zod";
 * import { addToolCommand, createVirtualSandbox } from "@sluice/sluice";
 *
 * const sandbox = createVirtualSandbox();
 * const inputSchema = z.object({ n: z.number() });
 * addToolCommand(sandbox, { double: { inputSchema, execute: ({ n }: { n: number }) => n * 2 } });
 *
 * const { stdout } = await sandbox.exec(`tool double '{"n":21}'`);
 * assert.equal(stdout, "42\n");
 * ```
 */
export function addToolCommand(
  sandbox: Sandbox,
  tools: AnyTools,
  options: GateOptions = {},
): string {
  checkOptionNames("addToolCommand", options, GATE_OPTIONS);
  return defineToolCommand(sandbox, new Gate(options, sandbox), tools);
}

/** {@linkcode addToolCommand}, with a gate that other tools share. */
export function defineToolCommand(sandbox: Sandbox, gate: Gate, toolSet: AnyTools): string {
  checkToolSet("The tool command", toolSet);
  if (!sandbox.defineCommand) {
    throw new TypeError(
      "Tools as commands need a sandbox with defineCommand, such as the virtual one. " +
        "Here, give them to the model through offloadToolOutputs.",
    );
  }
  const tools = new Map<string, AnyTool>();
  for (const [name, tool] of Object.entries(toolSet)) {
    if (!tool) continue;
    if (!tool.execute) throw new TypeError(`"${name}" has no execute, so it cannot be a command`);
    if (tool.effect) throw new TypeError(`"${name}" uses a sandbox, so it cannot be a command`);
    tools.set(name, tool);
  }

  const commands = { tools: Object.fromEntries(tools), gate, largeFiles: largeFilesOf(sandbox) };
  sandbox.defineCommand("tool", (call) => dispatch(commands, call));
  gate.addExit();

  if (tools.size === 0) return "";
  const names = [...tools.keys()].join(", ");
  const which = names.length <= MAX_NAMES_LENGTH ? names : `one of ${tools.size} app tools`;
  return `\`tool NAME 'JSON'\` prints the result of ${which}; see \`tool [NAME] --help\`.`;
}
