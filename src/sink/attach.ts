// The two ways by which a model sends a file: a tool, and a command.
import { z } from "zod";
import { messageOf } from "../core/errors.ts";
import { type LargeFiles, largeFilesOf } from "../core/large_files.ts";
import { Mutex } from "../core/mutex.ts";
import { resolve } from "../core/paths.ts";
import type { HostCommand, Sandbox } from "../core/sandbox.ts";
import { readBytes, resolvePath } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolCallOptions, type ToolError } from "../core/tool.ts";
import type { Gate, Pass } from "../gate/gate.ts";
import { withDeadline } from "../tools/deadline.ts";
import { DEFAULT_MAX_TEXT_LENGTH, deliver, type Delivery, prepareFile } from "./deliver.ts";
import { checkSinkOptions, type SinkOptions } from "./options.ts";

/** What the model is told of a delivery. It never holds the content. */
export type SinkResult =
  | { sent: true; path: string; characterCount: number; byteCount?: number; warning?: string }
  | { sent: false; error: string };

/** Sends a file to the user. */
export type SinkTool = Tool<{ path: string }, SinkResult | ToolError>;

/** The sink tool under its name, which is also the name that a policy knows `send` by. */
interface Outlet {
  gate: Gate;
  options: SinkOptions;
  toolName: string;
  tools: Record<string, SinkTool>;
  largeFiles?: LargeFiles;
}

const USAGE = "usage: send FILE...\n";

function describe({ attachments, maxOutputLength = DEFAULT_MAX_TEXT_LENGTH }: SinkOptions): string {
  const limit = Number.isFinite(maxOutputLength) ? ` of up to ${maxOutputLength} characters` : "";
  const what = attachments ? "a file of any type" : `a text file${limit}`;
  return `Send the user ${what}. Do not repeat it.`;
}

function createSinkTool(sandbox: Sandbox, outlet: Outlet, timeout?: number): SinkTool {
  const { gate, options, toolName, tools, largeFiles } = outlet;
  // Reads run side by side, but the parts of a report must arrive in their order.
  const turns = new Mutex();
  async function send(
    { input, call }: { input: { path: string }; call: ToolCallOptions },
    signal: AbortSignal,
  ): Promise<SinkResult> {
    const from = { options: call };
    const pass = await gate.admit({ toolName, tools, input, from, carries: "file" });
    const path = await resolvePath(sandbox, input.path);
    const read = (path: string) => readBytes(sandbox, path);
    const delivery = await prepareFile(path, { read, largeFiles, signal }, options);
    await pass(() => deliver(delivery, options, signal));
    const { file, warning } = delivery;
    return {
      sent: true,
      path,
      characterCount: file.characterCount,
      ...file.isAttachment && { byteCount: file.size },
      ...warning && { warning },
    };
  }
  const sendInTime = withDeadline({ timeout }, "The file may or may not have arrived.", send);
  return defineTool({
    description: options.description ?? describe(options),
    input: z.object({ path: z.string() }),
    effect: "read",
    ...options.needsApproval && { needsApproval: true },
    async execute(input, call): Promise<SinkResult> {
      try {
        return await turns.run(() => {
          call.abortSignal?.throwIfAborted();
          return sendInTime({ input, call }, call);
        });
      } catch (error) {
        call.abortSignal?.throwIfAborted();
        return { sent: false, error: messageOf(error) };
      }
    },
  });
}

/** What became of the other files, when the one at `index` did not get through. */
function progressOf(files: readonly Delivery[], index: number): string {
  const list = (label: string, some: readonly Delivery[]) =>
    some.length > 0 ? ` ${label}: ${some.map(({ file }) => file.path).join(", ")}.` : "";
  return list("Already delivered", files.slice(0, index)) +
    list("Not tried", files.slice(index + 1));
}

function createSendCommand({ gate, options, toolName, tools, largeFiles }: Outlet): HostCommand {
  return async ({ args, cwd, print, readBytes, script, signal }) => {
    if (args[0] === "--help") return { stdout: USAGE };
    const paths = args[0] === "--" ? args.slice(1) : args;
    if (paths.length === 0 || paths.includes("-")) return { stderr: USAGE, exitCode: 2 };
    const origin = { read: readBytes, largeFiles, signal };
    const files: (Delivery & { pass: Pass })[] = [];
    try {
      // All are checked first, so that a mistake in one name does not leave half of them sent.
      for (const path of paths) {
        const from = { script, signal };
        const pass = await gate.admit({ toolName, tools, input: { path }, from, carries: "file" });
        files.push({ pass, ...await prepareFile(resolve(cwd, path), origin, options) });
      }
    } catch (error) {
      for (const { handle } of files) handle?.close();
      return { stderr: `send: ${messageOf(error)}\n`, exitCode: 1 };
    }
    for (const [index, { pass, file, warning, handle }] of files.entries()) {
      const tell = (problem: string) =>
        print(`send: ${problem}${progressOf(files, index)}\n`, "stderr");
      // The shell does not wait for the result of a command that it stops.
      const onStop = () => tell(`${file.path} may or may not have arrived.`);
      signal.addEventListener("abort", onStop);
      try {
        await pass(() => deliver({ file, warning, handle }, options, signal));
      } catch (error) {
        if (!signal.aborted) tell(messageOf(error));
        return { exitCode: 1 };
      } finally {
        signal.removeEventListener("abort", onStop);
      }
      print(`Sent ${file.path} (${file.size} bytes)${warning ? `. ${warning}` : ""}\n`);
    }
    return {};
  };
}

/**
 * Gives the sink tool under its name, and defines `send` where the sandbox and the gate allow it.
 * `instructions` is the sentence on `send` for the shell tool's description, or empty.
 * `timeout` is for the tool: `send` has that of its command.
 */
export function attachSink(
  sandbox: Sandbox,
  gate: Gate,
  options: SinkOptions,
  timeout?: number,
): { tools: Record<string, SinkTool>; instructions: string } {
  checkSinkOptions(options);
  const { toolName = "sendFileToUser" } = options;
  const tools: Outlet["tools"] = {};
  const outlet = { gate, options, toolName, tools, largeFiles: largeFilesOf(sandbox) };
  tools[toolName] = createSinkTool(sandbox, outlet, timeout);
  gate.addExit();
  const isPolicyKnown = gate.options.toolApproval !== undefined;
  if (!sandbox.defineCommand || !isPolicyKnown || options.needsApproval) {
    return { tools, instructions: "" };
  }
  sandbox.defineCommand("send", createSendCommand(outlet));
  const isUsable = !gate.alwaysRefuses(toolName);
  return {
    tools,
    instructions: isUsable ? "End with `&& send FILE` to send the user a file." : "",
  };
}
