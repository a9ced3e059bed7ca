import type { Tool, ToolError } from "../core/tool.ts";

/** The input of Grep. */
export interface GrepInput {
  /** A regular expression in ripgrep's syntax. */
  pattern: string;
  /** A file or a directory. Default: the current directory. */
  path?: string | null;
  /** Only files that match this glob, or with `!` those that do not. */
  glob?: string | null;
  /** Only files of this type, such as `py` or `ts`. */
  type?: string | null;
  /** Default: `files_with_matches`. */
  output_mode?: "content" | "files_with_matches" | "count" | null;
  /** Ignores case. */
  "-i"?: boolean | null;
  /** Gives line numbers. Default: true. */
  "-n"?: boolean | null;
  /** Lines of context before a match. */
  "-B"?: number | null;
  /** Lines of context after a match. */
  "-A"?: number | null;
  /** Lines of context on both sides. */
  "-C"?: number | null;
  /** The most results to give. Default: 250. */
  head_limit?: number | null;
  /** How many results to skip. */
  offset?: number | null;
  /** Lets a match span lines, and `.` match a newline. Each of its lines is a result. */
  multiline?: boolean | null;
}

/**
 * One matching line.
 * @internal
 */
export interface GrepMatch {
  /** The absolute path. */
  file: string;
  /** Counted from 1. */
  line_number?: number;
  /** Of a long line, 500 characters with the first match in them. */
  line: string;
  /** The lines before it. */
  before_context?: string[];
  /** The lines after it. */
  after_context?: string[];
}

/**
 * The matching lines of one file.
 * @internal
 */
export interface GrepCount {
  /** The absolute path. */
  file: string;
  /** How many of its lines match. */
  count: number;
}

/** What Grep gives, by `output_mode`. A total counts all results, and `note` says which are shown. */
export type GrepOutput =
  | { files: string[]; count: number; note?: string }
  | { matches: GrepMatch[]; total_matches: number; note?: string }
  | { counts: GrepCount[]; total: number; note?: string };

/**
 * Searches the text of files.
 * @internal
 */
export type GrepTool = Tool<GrepInput, GrepOutput | ToolError>;
