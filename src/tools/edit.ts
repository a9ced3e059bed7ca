import { z } from "zod";
import { toBytes } from "../core/bytes.ts";
import { decodeTextFile } from "../core/decode.ts";
import { writeBytes } from "../core/sandbox_files.ts";
import { defineTool, type Tool, type ToolError } from "../core/tool.ts";
import { checkConfig, settingsOf, type WriteConfig } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { checkSize, checkWellFormed, inspect, load, MAX_LOADED_BYTES } from "./file_tool.ts";
import { PathGuard } from "./path_guard.ts";
import { replaceText } from "./replace_text.ts";
import type { Workdir } from "./workdir.ts";

/** The input of Edit. */
export interface EditInput {
  /** A UTF-8 file. */
  file_path: string;
  /** The text to replace. Its LF also matches a CRLF. */
  old_string: string;
  /** What takes its place, literally. */
  new_string: string;
  /** Replaces every occurrence. Otherwise there must be exactly one. */
  replace_all?: boolean | null;
}

/** What Edit gives. */
export interface EditOutput {
  /** What the model reads. */
  message: string;
  /** The absolute path. */
  file_path: string;
  /** How many occurrences were replaced. */
  replacements: number;
}

/**
 * Replaces text in a file.
 * @internal
 */
export type EditTool = Tool<EditInput, EditOutput | ToolError>;

export function editTool(workdir: Workdir, config: WriteConfig<EditInput>): EditTool {
  checkConfig("Edit", config, ["allowedPaths", "maxFileSize"]);
  const guard = new PathGuard(workdir, config.allowedPaths);

  async function loadText(path: string, signal: AbortSignal): Promise<string> {
    const entry = await inspect(workdir.reader, path, signal);
    if (entry.kind !== "file") {
      throw new Error(`${path} ${entry.kind === "missing" ? "does not exist" : "is a directory"}`);
    }
    const limit = Math.max(MAX_LOADED_BYTES, config.maxFileSize ?? 0);
    const bytes = await load(workdir.reader, { ...entry, path }, limit, "Change it with Bash.");
    const { text, encoding } = decodeTextFile(bytes, { name: path, keepBom: true });
    if (encoding === "utf-8") return text;
    throw new Error(
      `${path} is not UTF-8 but UTF-16, which Edit cannot write. ` +
        "Convert it with `iconv -f UTF-16 -t UTF-8`, and back afterwards.",
    );
  }

  async function edit(input: EditInput, signal: AbortSignal): Promise<EditOutput> {
    const { old_string: from, new_string: to } = input;
    if (from === "") throw new Error("old_string is empty. To create a file, use Write.");
    if (from === to) throw new Error("old_string and new_string are the same");
    checkWellFormed("old_string", from);
    checkWellFormed("new_string", to);
    const path = await guard.admit(input.file_path);
    const all = input.replace_all ?? false;
    const { text, count } = replaceText(await loadText(path, signal), { from, to, all });
    checkSize(path, toBytes(text).length, config.maxFileSize, "Nothing was changed.");
    signal.throwIfAborted();
    await writeBytes(workdir.sandbox, path, text);
    const message = `Replaced ${count} occurrence${count === 1 ? "" : "s"} in ${path}`;
    return { message, file_path: path, replacements: count };
  }

  return defineTool({
    description: "Replace exact text in a file. " +
      "old_string must occur exactly once, unless replace_all is set.",
    input: z.object({
      file_path: z.string(),
      old_string: z.string(),
      new_string: z.string(),
      replace_all: z.boolean().nullish(),
    }),
    effect: "write",
    ...settingsOf(config),
    toModelText: ({ message }) => message,
    execute: withDeadline(config, "Read the file to see whether it was changed.", edit),
  });
}
