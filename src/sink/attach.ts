// The two ways by which a model sends a file: a tool, and a command.
import { z } from "zod";
import { abortable } from "../core/abort.ts";
import { messageOf } from "../core/errors.ts";
import { Mutex } from "../core/mutex.ts";
import { resolve } from "../core/paths.ts";
import type { HostCommand, Sandbox } from "../core/sandbox.ts";
import { readBytes, resolvePath } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import type { Layer } from "../core/wrap_tools.ts";
import { DEFAULT_MAX_TEXT_LENGTH, deliver, prepareFile, warningOn } from "./deliver.ts";
import { holdBackLayer } from "./hold_back.ts";
import { checkSinkOptions, type SinkOptions, type SinkPayload } from "./options.ts";

/** What the model is told of a delivery. It never holds the content. */
export type SinkResult =
  | { sent: true; path: string; characterCount: number; byteCount?: number; warning?: string }
  | { sent: false; error: string };

/** Sends a file to the user. */
export type SinkTool = Tool<{ path: string }, SinkResult | ToolError>;

const USAGE = "usage: send FILE...\n";
const HELD_BACK = "send: Not sent: a tool call or a part of a pipeline failed in this command, " +
  "so data may be missing. Fix it, or if the file is right anyway, send it in a new command.\n";

function describe({ attachments, maxOutputLength = DEFAULT_MAX_TEXT_LENGTH }: SinkOptions): string {
  const limit = Number.isFinite(maxOutputLength) ? ` of up to ${maxOutputLength} characters` : "";
  const what = attachments ? "a file of any type" : `a text file${limit}`;
  return `Send the user ${what}. Do not repeat it.`;
}

function createSinkTool(sandbox: Sandbox, options: SinkOptions): SinkTool {
  // Reads run side by side, but the parts of a report must arrive in their order.
  const turns = new Mutex();
  async function send(given: string, signal?: AbortSignal): Promise<SinkResult> {
    const path = await resolvePath(sandbox, given);
    const file = await prepareFile(path, (path) => readBytes(sandbox, path), options);
    signal?.throwIfAborted();
    await deliver(file, options);
    const { characterCount, isAttachment, bytes } = file;
    const warning = warningOn(file);
    return {
      sent: true,
      path,
      characterCount,
      ...isAttachment && { byteCount: bytes.length },
      ...warning && { warning },
    };
  }
  return defineTool({
    description: options.description ?? describe(options),
    input: z.object({ path: z.string() }),
    effect: "read",
    ...options.needsApproval && { needsApproval: true },
    async execute({ path }, { abortSignal }): Promise<SinkResult> {
      try {
        return await turns.run(() => abortable(send(path, abortSignal), abortSignal));
      } catch (error) {
        abortSignal?.throwIfAborted();
        return { sent: false, error: messageOf(error) };
      }
    },
  });
}

function createSendCommand(options: SinkOptions): HostCommand {
  return async ({ args, cwd, readBytes, script, signal }) => {
    if (args[0] === "--help") return { stdout: USAGE };
    const paths = args[0] === "--" ? args.slice(1) : args;
    if (paths.length === 0 || paths.includes("-")) return { stderr: USAGE, exitCode: 2 };
    if (script.mayLackData) return { stderr: HELD_BACK, exitCode: 1 };
    let stdout = "";
    try {
      // All are checked first, so that a mistake in one name does not leave half of them sent.
      const files: SinkPayload[] = [];
      for (const path of paths) {
        files.push(await prepareFile(resolve(cwd, path), readBytes, options));
      }
      for (const file of files) {
        signal.throwIfAborted();
        await deliver(file, options);
        const warning = warningOn(file);
        stdout += `Sent ${file.path} (${file.bytes.length} bytes)${
          warning ? `. ${warning}` : ""
        }\n`;
      }
      return { stdout };
    } catch (error) {
      return { stdout, stderr: `send: ${messageOf(error)}\n`, exitCode: 1 };
    }
  };
}

/**
 * Gives the sink tool under its name, and defines `send` where the sandbox allows it.
 * `instructions` is the sentence on `send` for the shell tool's description, or empty.
 * `layer` goes around the workspace's tools, inside their queue.
 */
export function attachSink(
  sandbox: Sandbox,
  options: SinkOptions,
): { tools: Record<string, SinkTool>; layer: Layer; instructions: string } {
  checkSinkOptions(options);
  const name = options.toolName ?? "sendFileToUser";
  const parts = { tools: { [name]: createSinkTool(sandbox, options) }, layer: holdBackLayer(name) };
  if (!sandbox.defineCommand || options.needsApproval) return { ...parts, instructions: "" };
  sandbox.defineCommand("send", createSendCommand(options));
  return { ...parts, instructions: "End with `&& send FILE` to send the user a file." };
}
