import { inspect } from "node:util";
import { abortable } from "../core/abort.ts";
import { toBytes, toText } from "../core/bytes.ts";
import { forWriting } from "../core/changes.ts";
import { isErrorResponse, messageOf, statusOf } from "../core/errors.ts";
import { clip, headAndTail } from "../core/excerpt.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { errorTextOf } from "../core/tool.ts";
import { isAsyncIterable, isRecord } from "../core/values.ts";
import type { Layer, ToolCall } from "../core/wrap_tools.ts";
import type { Content } from "./content.ts";
import { isMcpResult, mainFirst } from "./mcp.ts";
import { mediaOf, offloadSubstitute } from "./model_output.ts";
import { checkOffloadSettings, type OffloadSettings } from "./options.ts";
import {
  isReceipt,
  listFiles,
  type OffloadFailure,
  type Receipt,
  type StoredContent,
  textOf,
  within,
  writeReceipt,
} from "./receipt.ts";
import { serializeResult, StreamError } from "./serialize.ts";
import { Store } from "./store.ts";
import { isIterator, toJson, toJsonSafe } from "./to_json.ts";

/** In a call's options, it says that the result goes to the shell and not to the model. */
export const FROM_SHELL: unique symbol = Symbol("fromShell");

const DEFAULT_MIN_CHARACTERS = 800;
const MAX_EXCERPT_LENGTH = 1200;

function failure(error: string, text: string): OffloadFailure {
  return {
    offloaded: false,
    isError: true,
    error: within(600, (length) => clip(error, length)),
    excerpt: within(
      MAX_EXCERPT_LENGTH,
      (length) => headAndTail(text, length, "They are not kept."),
    ),
  };
}

function notStored(cause: unknown, text: string): OffloadFailure {
  const advice = "The tool did run, but this excerpt is all that is left of its result.";
  return failure(`${advice} It could not be saved: ${messageOf(cause)}`, text);
}

function readable(content: Content): string {
  return textOf(content)?.text ?? `(${content.data.length} bytes of binary data)`;
}

class Offloader {
  readonly #store: Store;

  constructor(sandbox: Sandbox, private readonly settings: OffloadSettings) {
    this.#store = new Store(forWriting(sandbox), settings);
  }

  async #serialize({ name, options }: ToolCall, result: unknown): Promise<Content[]> {
    const { serialize, maxStreamBytes } = this.settings;
    const custom = await serialize?.(result, name);
    if (!custom) {
      const contents = await serializeResult(result, {
        maxStreamBytes,
        signal: options.abortSignal,
      });
      return isMcpResult(result) ? mainFirst(contents) : contents;
    }
    if (typeof custom.text !== "string" || typeof custom.extension !== "string") {
      throw new TypeError("serialize must return { text, extension } or undefined");
    }
    // `serialize` may have used up a stream, and then only its text is left.
    const isSpent = result instanceof Response || isAsyncIterable(result) || isIterator(result);
    const data = isSpent ? toBytes(custom.text) : custom.text;
    return [{ data, extension: custom.extension, isCustom: true }];
  }

  #staysInline(result: unknown, contents: readonly Content[]): boolean {
    if (result instanceof Error) return true;
    if (contents.some(({ data }) => typeof data !== "string")) return false;
    let length = contents.reduce((sum, { data }) => sum + data.length, 0);
    const { minCharacters = DEFAULT_MIN_CHARACTERS } = this.settings;
    // What stays inline is the result, which `serialize` may have made far shorter.
    if (contents[0].isCustom && length < minCharacters) {
      length = typeof result === "string" ? result.length : toJson(result, 0).length;
    }
    // However long an error's message is, the model has to read it. Data beside it still counts.
    const message = JSON.stringify(errorTextOf(result)).length - 2;
    return length - message < minCharacters;
  }

  async #write(toolName: string, [first, ...rest]: readonly Content[]): Promise<Receipt> {
    const { preview } = this.settings;
    const main = await this.#store.writeMain(toolName, first);
    const sections = [first, ...rest].flatMap(({ sections = [] }) => sections);
    const others: StoredContent[] = [];
    for (const content of [...sections.filter(({ extension }) => extension === "json"), ...rest]) {
      others.push(await this.#store.writeBeside(main, `${others.length + 2}`, content));
    }
    const files = listFiles(others, preview !== false);
    if (files.length === others.length) {
      return writeReceipt(main, files.length > 0 ? { files } : {}, preview);
    }
    const data = JSON.stringify(others.map(({ path, source }) => ({ path, source })), null, 2);
    const list = await this.#store.writeBeside(main, "files", { data, extension: "json" });
    return writeReceipt(main, { files, fileList: list.path }, preview);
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
    if (isReceipt(result) || (isRecord(result) && result.isError === true)) return result;
    let contents: Content[] | undefined;
    let receipt: Receipt;
    try {
      contents = await abortable(this.#serialize(call, result), call.options.abortSignal);
      if (isErrorResponse(result)) return failure(statusOf(result), readable(contents[0]));
      if (this.#staysInline(result, contents)) {
        return call.tool.toModelOutput ? result : toJsonSafe(result);
      }
      receipt = await this.#write(call.name, contents);
    } catch (error) {
      call.options.abortSignal?.throwIfAborted();
      if (error instanceof StreamError) return notStored(error, toText(error.partial));
      return notStored(error, contents ? readable(contents[0]) : inspect(result));
    }
    await this.#announce(call.name, receipt);
    const media = await mediaOf(call, result);
    return media.length > 0 ? { ...receipt, media } : receipt;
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
      const result = await next();
      return FROM_SHELL in call.options ? result : await offloader.offload(call, result);
    },
    substitute: offloadSubstitute,
    keepsRows: true,
  };
}
