import { z } from "zod";
import { decodeTextFile } from "../core/decode.ts";
import { countLines, headOf } from "../core/excerpt.ts";
import { showImage, showingImages } from "../core/images.ts";
import { join } from "../core/paths.ts";
import { defineTool, type Tool, type ToolCallOptions, type ToolError } from "../core/tool.ts";
import { checkConfig, type FileToolConfig, settingsOf } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { documentText } from "./documents.ts";
import { fitting, inspect, load, MAX_LOADED_BYTES, noteOf, withNote } from "./file_tool.ts";
import { PathGuard } from "./path_guard.ts";
import type { Workdir } from "./workdir.ts";

/** The input of Read. */
export interface ReadInput {
  /** A file or a directory. */
  file_path: string;
  /** The first line or entry, counted from 1. */
  offset?: number | null;
  /** How many lines or entries. Default: 2,000. */
  limit?: number | null;
}

/**
 * A page of a text file or a document. The model reads `content` and `note` only.
 * @internal
 */
export interface ReadTextOutput {
  /** Tells it from a directory. */
  type: "text";
  /** The page, with its own line ends and without a BOM. */
  content: string;
  /** The same page line by line, for user interfaces. */
  lines: { line_number: number; content: string }[];
  /** The lines in the whole file. */
  total_lines: number;
  /** What is not shown, and whether the file is other than UTF-8 with LF. */
  note?: string;
  /** For an image, the part that shows it, in the AI SDK's form. `content` then gives its size. */
  media?: unknown[];
}

/**
 * A page of a directory.
 * @internal
 */
export interface ReadDirectoryOutput {
  /** Tells it from a text file. */
  type: "directory";
  /** Names, sorted. */
  entries: string[];
  /** The entries in the whole directory. */
  count: number;
  /** What is not shown. */
  note?: string;
}

/** What Read gives. */
export type ReadOutput = ReadTextOutput | ReadDirectoryOutput;

/** Options of Read. */
export interface ReadConfig extends FileToolConfig<ReadInput> {
  /** A file with more bytes is refused. Default: 32 MiB. */
  maxFileSize?: number;
  /** Characters in one page. Default: 50,000. */
  maxOutputLength?: number;
}

/**
 * Reads a file, or lists a directory.
 * @internal
 */
export type ReadTool = Tool<ReadInput, ReadOutput | ToolError>;

const DEFAULT_LIMIT = 2000;
const DEFAULT_PAGE_LENGTH = 50_000;

interface Range {
  first: number;
  limit: number;
  maxLength: number;
}

/** Says where a page stands, unless it is the whole. */
function position(unit: string, first: number, shown: number, total: number): string | undefined {
  if (first > Math.max(total, 1)) {
    throw new Error(`offset ${first} is past the end: there are ${total} ${unit.toLowerCase()}`);
  }
  if (shown === total) return undefined;
  const last = first + shown - 1;
  const next = last < total ? ` Continue with offset ${last + 1}.` : "";
  return `${unit} ${first}-${last} of ${total}.${next}`;
}

/** The lines of a range with their line ends. The rest of a large file is never split. */
function linesOf(text: string, { first, limit }: Range): string[] {
  const lines: string[] = [];
  for (let start = 0, number = 1; start < text.length && lines.length < limit; number++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (number >= first) lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

function pageOfText(text: string, range: Range, remark?: string | false): ReadTextOutput {
  const { first, maxLength } = range;
  const page = fitting(linesOf(text, range), maxLength, (line) => line.length);
  const total = countLines(text);
  const length = page[0]?.replace(/\r?\n$/, "").length ?? 0;
  if (length > maxLength) page[0] = headOf(page[0], maxLength);
  const content = page.join("");
  return {
    type: "text",
    content,
    lines: page.map((line, at) => ({
      line_number: first + at,
      content: line.replace(/\r?\n$/, ""),
    })),
    total_lines: total,
    ...noteOf(
      total === 0 && "The file is empty.",
      length > maxLength &&
        `Line ${first} is cut at ${content.length} of ${length} characters: use Bash for the rest.`,
      position("Lines", first, page.length, total),
      remark,
      content.includes("\r\n") && "CRLF line ends.",
    ),
  };
}

function pageOfDirectory(names: string[], { first, limit, maxLength }: Range): ReadDirectoryOutput {
  const wanted = names.sort().slice(first - 1, first - 1 + limit);
  const entries = fitting(wanted, maxLength, (name) => name.length + 1);
  const count = names.length;
  const note = noteOf(position("Entries", first, entries.length, count));
  return { type: "directory", entries, count, ...note };
}

// No line numbers: on short lines they would cost more than the text, and Edit needs none.
function toModelText(output: ReadOutput): string {
  if (output.type === "text") return withNote(output.content.replaceAll("\r\n", "\n"), output.note);
  return withNote(output.entries.join("\n"), output.note ?? `A directory of ${output.count}.`);
}

export function readTool(workdir: Workdir, config: ReadConfig): ReadTool {
  checkConfig("Read", config, ["allowedPaths", "maxFileSize", "maxOutputLength"]);
  const { maxFileSize = MAX_LOADED_BYTES, maxOutputLength = DEFAULT_PAGE_LENGTH } = config;
  const guard = new PathGuard(workdir, config.allowedPaths);

  async function read(
    input: ReadInput,
    signal: AbortSignal,
    call: ToolCallOptions,
  ): Promise<ReadOutput> {
    const first = input.offset || 1;
    const range = { first, limit: input.limit || DEFAULT_LIMIT, maxLength: maxOutputLength };
    if (first < 0 || range.limit < 0) throw new Error("offset and limit cannot be negative");
    const path = await guard.admit(input.file_path);
    const entry = await inspect(workdir.reader, path, signal);
    if (entry.kind === "file") {
      const advice = "Read a part of it with Grep or Bash.";
      const bytes = await load(workdir.reader, { ...entry, path }, maxFileSize, advice);
      const image = showImage(path, bytes, call);
      if (image) return { type: "text", lines: [], total_lines: 0, ...image };
      const document = await documentText(workdir.reader, path, bytes, signal);
      if (document) return pageOfText(document.text, range, document.note);
      const { text, encoding } = decodeTextFile(bytes, { name: path });
      return pageOfText(text, range, encoding !== "utf-8" && `Decoded as ${encoding}.`);
    }
    if (entry.kind === "missing") throw new Error(`${path} does not exist`);
    const [names, isAllowed] = await Promise.all([workdir.reader.readDir(path), guard.below(path)]);
    return pageOfDirectory(names.filter((name) => isAllowed(join(path, name))), range);
  }

  return showingImages(defineTool({
    description:
      "Read text, a document or an image, or list a directory. A long file comes in pages. " +
      "A last line `[note: ...]` is not part of the file.",
    input: z.object({
      file_path: z.string(),
      offset: z.int().nullish().describe("The first line, from 1"),
      limit: z.int().nullish().describe(`How many lines. Default ${DEFAULT_LIMIT}`),
    }),
    effect: "read",
    ...settingsOf(config),
    toModelText,
    execute: withDeadline(config, "Try again.", read),
  }));
}
