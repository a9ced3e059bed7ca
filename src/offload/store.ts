// Names and writes the files of one result.
import { conversationOf } from "../core/held_paths.ts";
import { basename, dirname, extname, isInside, resolve } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { type FileSeries, unusedNumber, writeNewFile } from "../core/new_files.ts";
import { startDirectory } from "../core/sandbox_files.ts";
import type { ToolCallOptions } from "../core/tool.ts";
import type { ToolCall } from "../core/wrap_tools.ts";
import type { Content } from "./content.ts";
import type { OffloadSettings } from "./options.ts";
import { inspectFor, storedAt, type StoredFile } from "./receipt.ts";

/** A name that is safe to type unquoted, and cannot leave its directory. */
function safeName(name: string): string {
  return name.slice(0, 64).replace(/[^\w.-]|^[.-]|\.(?=\.)/g, "_") || "tool";
}

/** `report.csv`, then `report_2.csv` and so on. */
export function variantsOf(path: string): FileSeries {
  const extension = extname(path);
  const stem = basename(path, extension);
  const name = (number: number) => number === 1 ? basename(path) : `${stem}_${number}${extension}`;
  return { directory: dirname(path), key: path, name };
}

export class Store {
  /** Stands in for `nextNumber`, which a sandbox need not have. */
  readonly #callCounts = new Map<string, number>();
  /** Kept, because a sandbox without `workingDirectory` tells only where its shell is now. */
  #directory?: string;

  constructor(private readonly sandbox: Sandbox, private readonly settings: OffloadSettings) {}

  async #findDirectory(): Promise<string> {
    const { directory = "data" } = this.settings;
    return this.#directory ??= resolve(await startDirectory(this.sandbox), directory);
  }

  async #seriesFor(toolName: string, extension: string): Promise<FileSeries> {
    const { sandbox, settings } = this;
    const directory = await this.#findDirectory();
    const stem = safeName(toolName);
    if (!settings.fileName) {
      return { directory, key: stem, name: (number) => `${stem}_${number}.${extension}` };
    }
    const callCount = sandbox.nextNumber?.(stem) ?? (this.#callCounts.get(stem) ?? 0) + 1;
    this.#callCounts.set(stem, callCount);
    const name = settings.fileName({ toolName, callCount, extension });
    const path = resolve(directory, name);
    // The name may be built from a tool's name, which an MCP server chooses.
    const staysInside = path !== directory && isInside(path, directory);
    return variantsOf(staysInside ? path : resolve(directory, safeName(name)));
  }

  /** Writes a content under the extension that it turns out to have. */
  async #write(
    content: Content,
    { abortSignal: signal }: ToolCallOptions,
    seriesOf: (extension: string) => FileSeries | Promise<FileSeries>,
    options?: ToolCallOptions,
  ): Promise<StoredFile> {
    const { sandbox, settings: { preview } } = this;
    const found = await inspectFor(sandbox, content, { preview, signal });
    const series = await seriesOf(safeName(found.extension.replace(/^\./, "")));
    const data = content.file ?? (sandbox.writeBytes ? found.bytes : content.data);
    const path = await writeNewFile(sandbox, series, data, options);
    return { ...await storedAt(sandbox, path, found), source: content.source };
  }

  writeMain({ name, options }: ToolCall, content: Content): Promise<StoredFile> {
    return this.#write(content, options, (extension) => this.#seriesFor(name, extension), options);
  }

  /** An error takes no number from the tool's results, and is never taken for one of them. */
  writeError({ name, options }: ToolCall, content: Content): Promise<StoredFile> {
    return this.#write(content, options, async (extension) => {
      const file = `${safeName(name)}_error_${unusedNumber()}.${extension}`;
      return variantsOf(resolve(await this.#findDirectory(), file));
    });
  }

  /** Writes `listCows_1.<label>.<ext>` beside `listCows_1.json`. */
  writeBeside(
    { options }: ToolCall,
    main: StoredFile,
    label: string,
    content: Content,
  ): Promise<StoredFile> {
    const stem = main.path.slice(0, main.path.length - extname(main.path).length);
    const seriesOf = (extension: string) => variantsOf(`${stem}.${label}.${extension}`);
    return this.#write(content, options, seriesOf, { messages: conversationOf(options) });
  }
}
