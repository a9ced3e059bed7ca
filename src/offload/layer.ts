import { inspect } from "node:util";
import { abortable } from "../core/abort.ts";
import { isForProgram } from "../core/callers.ts";
import { forWriting } from "../core/changes.ts";
import { isErrorResponse, messageOf, statusOf } from "../core/errors.ts";
import { clip } from "../core/excerpt.ts";
import { type LargeFiles, largeFilesOf } from "../core/large_files.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { errorTextOf, MAX_ERROR_LENGTH } from "../core/tool.ts";
import { type Layer, ownConverter, type ToolCall } from "../core/wrap_tools.ts";
import { sourceLayer } from "../gate/step.ts";
import { type Content, fromBytes } from "./content.ts";
import { excerptOf, failure, fitsExcerpt, notStored, readable, thrownText } from "./failure.ts";
import { isMcpResult, mainFirst } from "./mcp.ts";
import { mediaOf, offloadSubstitute } from "./model_output.ts";
import { checkOffloadSettings, type OffloadSettings } from "./options.ts";
import {
  isOffloadFailure,
  isReceipt,
  listFiles,
  type OffloadFailure,
  type Receipt,
  type StoredFile,
  warningIn,
  within,
  writeReceipt,
} from "./receipt.ts";
import { markRoundedIds } from "./rounded_ids.ts";
import { isStream, serializeResult, StreamError, warningsOn } from "./serialize.ts";
import { Store } from "./store.ts";
import { toJson, toJsonSafe } from "./to_json.ts";
import { ConverterError, type Visible, visiblePart, whole } from "./visible.ts";

const DEFAULT_MIN_CHARACTERS = 800;

/** The characters that a model would read of a result, which `serialize` may have shortened. */
function lengthOf(value: unknown, contents: readonly Content[]): number {
  const length = contents.reduce(
    (sum, { data, source }) => sum + (source === "image" ? 0 : data.length),
    0,
  );
  if (!contents[0].isCustom) return length;
  return Math.max(length, typeof value === "string" ? value.length : toJson(value, 0).length);
}

class Offloader {
  readonly #store: Store;
  readonly #largeFiles?: LargeFiles;
  readonly #minLength: number;
  readonly #maxErrorLength: number;

  constructor(sandbox: Sandbox, private readonly settings: OffloadSettings) {
    this.#store = new Store(forWriting(sandbox), settings);
    this.#largeFiles = largeFilesOf(sandbox);
    this.#minLength = settings.minCharacters ?? DEFAULT_MIN_CHARACTERS;
    this.#maxErrorLength = Math.max(this.#minLength, MAX_ERROR_LENGTH);
  }

  /** What the application's `serialize` makes of a result, if anything. */
  async #custom({ name }: ToolCall, result: unknown): Promise<Content[] | undefined> {
    const custom = !whole(result).isError && await this.settings.serialize?.(result, name);
    if (!custom) return undefined;
    if (typeof custom.text !== "string" || typeof custom.extension !== "string") {
      throw new TypeError("serialize must return { text, extension } or undefined");
    }
    return [{ data: custom.text, extension: custom.extension, isCustom: true }];
  }

  /** What may be saved of a result. The converter cannot read a stream that another has to. */
  async #visible(call: ToolCall, result: unknown, isCustom: boolean): Promise<Visible> {
    const { raw = false } = this.settings;
    // The converters of the workspace's own tools hide nothing: they only save tokens.
    const isRaw = call.tool.effect !== undefined ||
      (typeof raw === "boolean" ? raw : raw.includes(call.name));
    if (!isRaw && !isCustom) return await visiblePart(call, result);
    if (isStream(result)) return whole(result);
    const visible = await visiblePart(call, result).catch(() => ({ ...whole(result), media: [] }));
    return isRaw ? { ...visible, ...whole(result) } : visible;
  }

  /** Writes the contents after the first beside the main file, and gives what names them. */
  async #writeOthers(
    call: ToolCall,
    main: StoredFile,
    contents: readonly Content[],
  ): Promise<Pick<Receipt, "files" | "fileList">> {
    const rest = contents.slice(1);
    const sections = contents.flatMap(({ sections = [] }) => sections);
    const others: StoredFile[] = [];
    for (const content of [...sections.filter(({ extension }) => extension === "json"), ...rest]) {
      others.push(await this.#store.writeBeside(call, main, `${others.length + 2}`, content));
    }
    const files = listFiles(others, this.settings.preview !== false);
    if (files.length === others.length) return files.length > 0 ? { files } : {};
    const data = JSON.stringify(others.map(({ path, source }) => ({ path, source })), null, 2);
    const list = await this.#store.writeBeside(call, main, "files", { data, extension: "json" });
    return { files, fileList: list.path };
  }

  /** Cuts an error to its start and its end, and saves the whole. */
  async #saveError(call: ToolCall, error: string, contents: Content[]): Promise<OffloadFailure> {
    const [first, ...rest] = contents;
    const text = readable(first);
    if (rest.length === 0 && fitsExcerpt(text)) return failure(error, text);
    try {
      const main = await this.#store.writeError(call, first);
      const others = await this.#writeOthers(call, main, contents);
      const excerpt = excerptOf(text, `The whole error is in ${main.path}`);
      return { ...failure(error, excerpt), path: main.path, ...others };
    } catch (cause) {
      return failure(error, excerptOf(text, `They could not be saved: ${messageOf(cause)}`));
    }
  }

  /** The receipt or the failure that stands for a result. Undefined when it stays inline. */
  async #substitute(
    call: ToolCall,
    result: unknown,
    { value, isError, warning: flaw }: Visible,
    contents: Content[],
  ): Promise<Receipt | OffloadFailure | undefined> {
    if (isErrorResponse(result)) return await this.#saveError(call, statusOf(result), contents);
    // A stream has been used up, and bytes are of no use to a model.
    const isText = !isStream(result) && contents.every(({ data }) => typeof data === "string");
    const length = isStream(result) ? Infinity : lengthOf(value, contents);
    const message = errorTextOf(value);
    const dataLength = length - (JSON.stringify(message).length - 2);
    if (isError || (isText && message && dataLength < this.#minLength)) {
      if (length <= this.#maxErrorLength) return undefined;
      return await this.#saveError(call, "The tool failed.", contents);
    }
    if (isText && length < this.#minLength && !flaw) return undefined;

    const ordered = isMcpResult(value) ? mainFirst(contents) : contents;
    const main = await this.#store.writeMain(call, ordered[0]);
    const warning = [
      ...message
        ? [
          `Beside its data, the result has an error: ${
            within(250, (length) => clip(message, length))
          }`,
        ]
        : [],
      ...flaw ? [flaw] : [],
      ...warningsOn(result, contents),
    ].join(" ");
    const others = await this.#writeOthers(call, main, ordered);
    return writeReceipt(main, { ...others, warning }, this.settings.preview);
  }

  async #announce(toolName: string, { path, characterCount, lineCount }: Receipt): Promise<void> {
    try {
      await this.settings.onOffload?.({ toolName, path, characterCount, lineCount });
    } catch (cause) {
      // Without the path, the model would call the tool again.
      const problem = `onOffload failed: ${messageOf(cause)}`;
      throw new Error(`The tool did run, and its result is in ${path}, but ${problem}`, { cause });
    }
  }

  async offload(call: ToolCall, result: unknown): Promise<unknown> {
    if (isReceipt(result) || isOffloadFailure(result)) return result;
    const { maxStreamBytes } = this.settings;
    const { abortSignal: signal } = call.options;
    let visible: Visible | undefined;
    let contents: Content[] | undefined;
    let substitute: Receipt | OffloadFailure | undefined;
    try {
      contents = await abortable(this.#custom(call, result), signal);
      visible = await abortable(this.#visible(call, result, contents !== undefined), signal);
      if (!contents) visible = markRoundedIds(call.tool, visible);
      contents ??= await abortable(
        serializeResult(visible.value, { maxStreamBytes, signal, largeFiles: this.#largeFiles }),
        signal,
      );
      substitute = await this.#substitute(call, result, visible, contents);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof ConverterError) throw error;
      if (error instanceof StreamError) return notStored(error, readable(fromBytes(error.partial)));
      if (contents) return notStored(error, readable(contents[0]));
      // When `serialize` is what failed, nothing says which fields may be shown.
      return notStored(error, visible ? inspect(visible.value) : "");
    } finally {
      contents?.[0].file?.close();
    }
    if (!substitute) return ownConverter(call.tool) ? result : toJsonSafe(result);
    if (substitute.offloaded) await this.#announce(call.name, substitute);
    const media = mediaOf(visible, call.options);
    return media.length > 0 ? { ...substitute, media } : substitute;
  }

  /** Throws what a tool threw, or a short error in place of a very long one. */
  async rethrow(call: ToolCall, cause: unknown): Promise<never> {
    const data = thrownText(cause);
    if (data.length <= this.#maxErrorLength || call.options.abortSignal?.aborted) throw cause;
    const { excerpt } = await this.#saveError(call, "", [{ data, extension: "txt" }]);
    const error = new Error(excerpt, { cause });
    throw cause instanceof Error ? Object.assign(error, { name: cause.name }) : error;
  }
}

/** Writes large results into the sandbox, and gives the model a receipt. */
export function offloadLayer(sandbox: Sandbox, settings: OffloadSettings = {}): Layer {
  checkOffloadSettings(settings);
  const { include, exclude } = settings;
  const offloader = new Offloader(sandbox, settings);
  return {
    appliesTo: (name) => (include?.includes(name) ?? true) && !exclude?.includes(name),
    async run(call, next) {
      if (isForProgram(call.tool, call.options)) return await next();
      const result = await next().catch((error) => offloader.rethrow(call, error));
      return await offloader.offload(call, result);
    },
    substitute: offloadSubstitute,
    keepsRows: true,
  };
}

/** For the application's tools: offloading, and a hold on the step's deliveries when one fails. */
export function offloadLayers(sandbox: Sandbox, settings?: OffloadSettings): Layer[] {
  const layer = offloadLayer(sandbox, settings);
  return [{ ...sourceLayer(sandbox, warningIn), appliesTo: layer.appliesTo }, layer];
}
