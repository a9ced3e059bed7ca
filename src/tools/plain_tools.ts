// `bash`, `readFile` and `writeFile`: the small set for data work, with bash-tool's field names.
import { z } from "zod";
import { decodeTextFile } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import { headAndTail } from "../core/excerpt.ts";
import { showImage, showingImages } from "../core/images.ts";
import { readBytes, writeBytes } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { documentText } from "./documents.ts";
import { checkWellFormed } from "./file_tool.ts";
import { DEFAULT_MAX_OUTPUT_LENGTH, describeCommands, keepWhole, runShell } from "./shell_run.ts";
import type { Workdir } from "./workdir.ts";

/** What the `bash` tool gives the model. */
export interface CommandOutput {
  /** Standard output, or its head and tail with the path of the whole. */
  stdout: string;
  /** Standard error, shortened in the same way. */
  stderr: string;
  /** Zero for success. */
  exitCode: number;
}

/** The three tools that {@linkcode createBashTools} always gives. */
export type PlainTools = {
  /** Runs a command. */
  bash: Tool<{ command: string }, CommandOutput | ToolError>;
  /** Reads a text file or a document, or the head and tail of a long one. It shows an image. */
  readFile: Tool<
    { path: string },
    { content: string; note?: string; media?: unknown[] } | ToolError
  >;
  /** Writes a text file. */
  writeFile: Tool<{ path: string; content: string }, { success: true } | ToolError>;
};

/**
 * Settings of the {@linkcode PlainTools}.
 * @internal
 */
export interface PlainToolsOptions {
  /** Appended to the description of `bash`. */
  extraInstructions?: string;
  /** Characters of stdout, stderr or a file that the model reads. Default: 30,000. */
  maxOutputLength?: number;
  /** Milliseconds that one command, or one delivery, may take. Default: five minutes. */
  timeout?: number;
  /** Called before each command. When it throws, the command does not run. */
  onBeforeCommand?: (event: { command: string }) => unknown;
  /** Called after each command, with what the model will read. */
  onAfterCommand?: (event: { command: string } & CommandOutput) => unknown;
}

export const DEFAULT_TIMEOUT_MS = 300_000;

/** `notes` are further sentences for the description of `bash`. */
export async function createPlainTools(
  workdir: Workdir,
  options: PlainToolsOptions,
  notes: readonly string[],
): Promise<PlainTools> {
  const { sandbox, reader } = workdir;
  const { maxOutputLength = DEFAULT_MAX_OUTPUT_LENGTH, timeout = DEFAULT_TIMEOUT_MS } = options;
  const sentences = [
    `Run bash in ${await workdir.start()}.`,
    describeCommands(sandbox),
    ...notes,
    options.extraInstructions,
  ];
  return {
    bash: defineTool({
      description: sentences.filter(Boolean).join(" "),
      input: z.object({ command: z.string() }),
      effect: "exec",
      async execute({ command }, call) {
        await options.onBeforeCommand?.({ command });
        const { stdout, stderr, exitCode } = await runShell(sandbox, command, {
          maxOutputLength,
          call,
          signal: call.abortSignal,
          timeout: Number.isFinite(timeout) ? timeout : undefined,
        });
        try {
          await options.onAfterCommand?.({ command, stdout, stderr, exitCode });
        } catch (error) {
          // Without this, the model would run the command, and send its file, again.
          const ran = `The command did run, with exit code ${exitCode}`;
          throw new Error(`${ran}, but onAfterCommand failed: ${messageOf(error)}`);
        }
        return { stdout, stderr, exitCode };
      },
    }),

    readFile: showingImages(defineTool({
      description: "Read text, a document or an image.",
      input: z.object({ path: z.string() }),
      effect: "read",
      async execute(input, call) {
        const path = await workdir.resolve(input.path);
        const bytes = await readBytes(reader, path);
        const image = showImage(path, bytes, call);
        if (image) return image;
        const document = await documentText(reader, path, bytes, call.abortSignal);
        if (document) {
          const content = await keepWhole(sandbox, "document", document.text, maxOutputLength);
          return { content, note: document.note };
        }
        const { text } = decodeTextFile(bytes, { name: path, keepBom: true });
        return { content: headAndTail(text, maxOutputLength, `Full file: ${path}`) };
      },
    })),

    writeFile: defineTool({
      description: "Write a text file.",
      input: z.object({ path: z.string(), content: z.string() }),
      effect: "write",
      async execute({ path, content }) {
        checkWellFormed("content", content);
        await writeBytes(sandbox, await workdir.resolve(path), content);
        return { success: true };
      },
    }),
  };
}
