import { checkFunctions, checkNumber, checkOptionNames } from "../core/values.ts";

/**
 * How much of a file's start a receipt shows.
 * @internal
 */
export interface PreviewOptions {
  /** Default: 10. */
  lines?: number;
  /** Default: 800. More than that lengthens the receipt past 2,000 characters. */
  maxCharacters?: number;
}

/**
 * A tool result as the text of a file.
 * @internal
 */
export interface SerializedToolResult {
  /** The file's content. */
  text: string;
  /** The file's extension, without the dot. */
  extension: string;
}

/**
 * What a file name can be built from.
 * @internal
 */
export interface FileNameContext {
  /** The tool's name in its set. */
  toolName: string;
  /** Counts this tool's offloaded results, from 1. */
  callCount: number;
  /** The extension that fits the content, without the dot. */
  extension: string;
}

/** A file that a result was written to. */
export interface OffloadEvent {
  /** The tool's name in its set. */
  toolName: string;
  /** Where the file is. */
  path: string;
  /** Zero for a binary file. */
  characterCount: number;
  /** Zero for a binary file. */
  lineCount: number;
}

/** Which results go into files, and how. */
export interface OffloadSettings {
  /** Where the files go. Default: `data` in the directory that the shell started in. */
  directory?: string;
  /** Shorter results stay inline. Default: 800. */
  minCharacters?: number;
  /** The excerpt in the receipt, or false for none. Default: 10 lines or 800 characters. */
  preview?: PreviewOptions | false;
  /** The tools to wrap. Default: all. */
  include?: readonly string[];
  /** The tools to leave alone. */
  exclude?: readonly string[];
  /**
   * The tools whose results are saved whole, with the fields that their `toModelOutput` keeps from
   * the model, or true for all. Default: none.
   */
  raw?: boolean | readonly string[];
  /** Names a file in `directory`. A name that is taken gets a number. Default: `<tool>_<n>.<ext>`. */
  fileName?: (context: FileNameContext) => string;
  /** Converts a tool's raw result. Return undefined for the default conversion. */
  serialize?: (
    result: unknown,
    toolName: string,
  ) => SerializedToolResult | undefined | Promise<SerializedToolResult | undefined>;
  /** Called once for each offloaded result, after its files are written. */
  onOffload?: (event: OffloadEvent) => unknown;
  /** The most that is read from a stream or a `Response`. Default: 256 MiB, or 24 MiB on Workers. */
  maxStreamBytes?: number;
}

export function checkOffloadSettings(settings: OffloadSettings): void {
  checkOptionNames("Offloading", settings, [
    "directory",
    "minCharacters",
    "preview",
    "include",
    "exclude",
    "raw",
    "fileName",
    "serialize",
    "onOffload",
    "maxStreamBytes",
  ]);
  const { fileName, serialize, onOffload } = settings;
  checkFunctions({ fileName, serialize, onOffload });
  checkNumber("minCharacters", settings.minCharacters, 0);
  checkNumber("maxStreamBytes", settings.maxStreamBytes);
  for (const name of ["include", "exclude"] as const) {
    if (!Array.isArray(settings[name] ?? [])) throw new TypeError(`${name} must list tool names`);
  }
  if (typeof (settings.raw ?? false) !== "boolean" && !Array.isArray(settings.raw)) {
    throw new TypeError("raw must be true, or list tool names");
  }
  if (!settings.preview) return;
  if (!["object", "boolean"].includes(typeof settings.preview)) {
    throw new TypeError("preview must be false, or such as { lines: 10, maxCharacters: 800 }");
  }
  checkOptionNames("preview", settings.preview, ["lines", "maxCharacters"]);
  checkNumber("preview.lines", settings.preview.lines, 0);
  checkNumber("preview.maxCharacters", settings.preview.maxCharacters, 0);
}
