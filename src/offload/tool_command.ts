// The `tool` command, which lets a shell script call the application's tools.
import { decodeTextFile, ICONV_ADVICE } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import type { HostCommandCall, HostCommandResult, Sandbox } from "../core/sandbox.ts";
import { settle } from "../core/streaming.ts";
import { type AnyTool, type AnyTools, checkToolSet } from "../core/tool.ts";
import { FROM_SHELL } from "./layer.ts";
import { inputSchemaOf, parseInput } from "./tool_input.ts";
import { printResult } from "./tool_output.ts";

const USAGE = "usage: tool NAME [JSON | -]    (- reads the JSON from stdin)\n" +
  "       tool NAME --help        (the input schema)\n";
const MAX_SUMMARY_LENGTH = 80;
/** With more than this, the model is sent to `tool --help` for the names. */
const MAX_NAMES_LENGTH = 200;

const isHelp = (arg?: string) => arg === "--help" || arg === "-h";

function descriptionOf({ description }: AnyTool): string {
  const text = typeof description === "function"
    ? description({ context: undefined })
    : description;
  return typeof text === "string" ? text.trim() : "";
}

function listTools(tools: ReadonlyMap<string, AnyTool>): string {
  const lines = [...tools].map(([name, tool]) => {
    const [sentence] = descriptionOf(tool).split(/(?<=\.)\s|\n/, 1);
    const summary = tool.needsApproval === true ? "(needs approval, so not here)" : sentence;
    return `${name}${summary && `: ${clip(summary, MAX_SUMMARY_LENGTH)}`}\n`;
  });
  return USAGE + lines.join("");
}

async function callTool(tool: AnyTool, input: unknown, abortSignal: AbortSignal): Promise<unknown> {
  const options = {
    toolCallId: crypto.randomUUID(),
    messages: [],
    abortSignal,
    [FROM_SHELL]: true,
  };
  const { needsApproval } = tool;
  if (typeof needsApproval === "function" ? await needsApproval(input, options) : needsApproval) {
    throw new Error("this call needs the user's approval, which a command cannot ask for; not run");
  }
  return await settle(tool.execute!(input as never, options as never), { keepsRows: true });
}

function inputText(argument: string, call: HostCommandCall): string {
  if (argument === "-") return decodeTextFile(call.readStdin(), { name: "the input" }).text;
  // In an argument, a byte that is not UTF-8 is a lone surrogate.
  if (argument.isWellFormed()) return argument;
  throw new Error(`the input is not UTF-8. ${ICONV_ADVICE}`);
}

async function runTool(tool: AnyTool, call: HostCommandCall): Promise<HostCommandResult> {
  // What a `while read` loop has left of its input is not the tool's.
  const [name, argument = call.hasFreshStdin ? "-" : "{}", ...surplus] = call.args;
  if (isHelp(argument)) {
    const lines = [descriptionOf(tool), JSON.stringify(await inputSchemaOf(tool))];
    return { stdout: `${lines.filter(Boolean).join("\n")}\n` };
  }
  let input: unknown;
  try {
    if (surplus.length > 0) throw new Error("give the input as one JSON argument, in quotes");
    input = await parseInput(tool, inputText(argument, call));
  } catch (error) {
    return {
      stderr: `tool ${name}: ${messageOf(error).replace(/\.$/, "")}. See tool ${name} --help\n`,
      exitCode: 2,
    };
  }
  return await printResult(await callTool(tool, input, call.signal), call);
}

async function dispatch(
  tools: ReadonlyMap<string, AnyTool>,
  call: HostCommandCall,
): Promise<HostCommandResult> {
  const [name] = call.args;
  if (name === undefined || isHelp(name)) return { stdout: listTools(tools) };
  const tool = tools.get(name);
  if (!tool) return { stderr: `tool: no tool named "${name}". See tool --help\n`, exitCode: 127 };
  return await runTool(tool, call)
    .catch((error) => ({ stderr: `tool ${name}: ${messageOf(error)}\n`, exitCode: 1 }));
}

/**
 * Makes tools callable from a virtual sandbox's shell, as `tool NAME 'JSON'`, and gives the
 * sentence that tells a model so. {@linkcode createBashTools} does both for its `toolCommands`.
 *
 * Input is validated, and a call that needs approval is refused. The sandbox is busy until the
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
export function addToolCommand(sandbox: Sandbox, toolSet: AnyTools): string {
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

  sandbox.defineCommand("tool", async (call) => {
    const result = await dispatch(tools, call);
    // A loop goes on after a failed call, and its file then lacks a page.
    if (result.exitCode) call.script.mayLackData = true;
    return result;
  });

  if (tools.size === 0) return "";
  const names = [...tools.keys()].join(", ");
  const which = names.length <= MAX_NAMES_LENGTH ? names : `one of ${tools.size} app tools`;
  return `\`tool NAME 'JSON'\` prints the result of ${which}; see \`tool [NAME] --help\`.`;
}
