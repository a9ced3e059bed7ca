import { z } from "zod";
import { toBytes } from "../core/bytes.ts";
import { writeBytes } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkConfig, settingsOf, type WriteConfig } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { checkSize, checkWellFormed } from "./file_tool.ts";
import { PathGuard } from "./path_guard.ts";
import type { Workdir } from "./workdir.ts";

/** The input of Write. */
export interface WriteInput {
  /** The file to create or replace. */
  file_path: string;
  /** Its whole text. */
  content: string;
}

/** What Write gives. */
export interface WriteOutput {
  /** What the model reads. */
  message: string;
  /** The size of the file, in UTF-8. */
  bytes_written: number;
  /** The absolute path. */
  file_path: string;
}

/**
 * Creates or replaces a file.
 * @internal
 */
export type WriteTool = Tool<WriteInput, WriteOutput | ToolError>;

export function writeTool(workdir: Workdir, config: WriteConfig<WriteInput>): WriteTool {
  checkConfig("Write", config, ["allowedPaths", "maxFileSize"]);
  const guard = new PathGuard(workdir, config.allowedPaths);

  async function write({ file_path, content }: WriteInput, signal: AbortSignal) {
    if (/(^|\/)$/.test(file_path)) throw new Error(`"${file_path}" does not name a file`);
    checkWellFormed("content", content);
    const path = await guard.admit(file_path);
    const size = toBytes(content).length;
    checkSize(path, size, config.maxFileSize, "Nothing was written.");
    signal.throwIfAborted();
    await writeBytes(workdir.sandbox, path, content);
    return { message: `Wrote ${size} bytes to ${path}`, bytes_written: size, file_path: path };
  }

  return defineTool({
    description: "Create or overwrite a file, with its parent directories. " +
      "To change a part of a file, use Edit.",
    input: z.object({ file_path: z.string(), content: z.string() }),
    effect: "write",
    ...settingsOf(config),
    toModelText: ({ message }) => message,
    execute: withDeadline(config, "Read the file to see whether it was written.", write),
  });
}
