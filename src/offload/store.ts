// Names and writes the files of one result.
import { conversationOf } from "../core/held_paths.ts";
import { basename, dirname, extname, isInside, resolve } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { type FileSeries, unusedNumber, writeNewFile } from "../core/new_files.ts";
import { startDirectory } from "../core/sandbox_files.ts";
import type { ToolCall } from "../core/wrap_tools.ts";
import type { Content } from "./content.ts";
import type { OffloadSettings } from "./options.ts";
import type { StoredContent } from "./receipt.ts";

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

  async writeMain({ name, options }: ToolCall, content: Content): Promise<StoredContent> {
    const series = await this.#seriesFor(name, safeName(content.extension.replace(/^\./, "")));
    return { ...content, path: await writeNewFile(this.sandbox, series, content.data, options) };
  }

  /** An error takes no number from the tool's results, and is never taken for one of them. */
  async writeError({ name }: ToolCall, content: Content): Promise<StoredContent> {
    const file = `${safeName(name)}_error_${unusedNumber()}.${safeName(content.extension)}`;
    const series = variantsOf(resolve(await this.#findDirectory(), file));
    return { ...content, path: await writeNewFile(this.sandbox, series, content.data) };
  }

  /** Writes `listCows_1.<label>.<ext>` beside `listCows_1.json`. */
  async writeBeside(
    { options }: ToolCall,
    main: StoredContent,
    label: string,
    content: Content,
  ): Promise<StoredContent> {
    const stem = main.path.slice(0, main.path.length - extname(main.path).length);
    const series = variantsOf(`${stem}.${label}.${content.extension}`);
    const messages = conversationOf(options);
    const path = await writeNewFile(this.sandbox, series, content.data, { messages });
    return { ...content, path };
  }
}
