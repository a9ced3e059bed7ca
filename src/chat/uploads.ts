// Turns the files in a user's messages into workspace files, and gives the model their receipts.
import { createHash } from "node:crypto";
import { concat, toBase64 } from "../core/bytes.ts";
import { charsetOf } from "../core/decode.ts";
import { messageOf } from "../core/errors.ts";
import {
  blocksOf,
  type Chunks,
  largeFilesOf,
  SMALL_FILE_BYTES,
  spool,
  type Spooled,
} from "../core/large_files.ts";
import { mediaTypeOf, sniffExtension } from "../core/media_types.ts";
import { writeNewFile } from "../core/new_files.ts";
import { extname, join } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";
import { readBytes, startDirectory } from "../core/sandbox_files.ts";
import { fromBytes } from "../offload/content.ts";
import type { PreviewOptions } from "../offload/options.ts";
import { inspectFor, storedAt, writeReceipt } from "../offload/receipt.ts";
import { variantsOf } from "../offload/store.ts";
import { labelOf, shellSafe } from "./file_names.ts";
import { type AnyPart, declaredType, decodeInline, NOT_FETCHED, sourceOf } from "./file_parts.ts";
import { type ChatFiles, type FileLabel, tokenIn } from "./files.ts";
import type { ChatMessage } from "./messages.ts";

/** What a chat remembers of its uploads, so that each is written once. */
export interface UploadLog {
  /** The token under which a file that came inside a message was stored, by its hash. */
  tokens: Record<string, string>;
  /** By the token, and by how often the conversation has attached that file before. */
  written: Record<string, { path: string; hash: string; receipt: string }>;
}

interface Upload extends FileLabel {
  /** The same each time that the file comes. */
  key: string;
  link?: string;
  /** Undefined when a stored file has expired. */
  read(): Promise<{ size: number; chunks: Chunks } | undefined>;
}

/** An upload cannot be used. The message goes on from the file's name. */
class UploadError extends Error {}

/** The kinds that the providers take. */
const IMAGE = /^image\/(?:png|jpe?g|gif|webp)\b/;
const HINT = "The user uploaded this file. Process it with bash; do not print it whole.";
const EXPIRED = "is gone. If you need it, ask the user to upload it again";

const hashOf = (content: Uint8Array | string, prefix = ""): string =>
  createHash("sha256").update(prefix).update(content).digest("hex").slice(0, 32);

/** The same hash, of content that comes in chunks. */
async function hashOfAll(chunks: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex").slice(0, 32);
}

const notSaved = (error: unknown): Promise<never> =>
  Promise.reject(new UploadError(`was not saved: ${messageOf(error)}`));

/** The uploads of one history. */
export class Uploads {
  /** The entries that this turn adds to the log. */
  readonly added: UploadLog = { tokens: {}, written: {} };
  /** The history as the model is to get it. */
  readonly shown: ChatMessage[] = [];
  /** The history as it should be stored, with a link for each upload. */
  readonly stored: ChatMessage[] = [];
  readonly #counts = new Map<string, number>();
  readonly #originals = new Map<string, { upload: Upload; hash: string }>();

  /** Without `keepsCopies`, a file that comes inside a message stays there. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly files: ChatFiles,
    private readonly log: UploadLog,
    private readonly settings: { keepsCopies: boolean; preview?: PreviewOptions | false },
  ) {}

  async take(messages: readonly ChatMessage[]): Promise<void> {
    const lastReply = messages.findLastIndex(({ role }) => role !== "user");
    for (const [index, message] of messages.entries()) {
      const [shown, stored] = await this.#takeFrom(message, index > lastReply);
      this.shown.push(shown);
      this.stored.push(stored);
    }
  }

  /** Writes the upload that was at `path` once more, if that has changed, and gives the new path. */
  async restore(path: string): Promise<string | undefined> {
    const original = this.#originals.get(path);
    if (!original || await this.#holds(path, original.hash)) return undefined;
    const { upload } = original;
    return await this.#using(upload, (content) => this.#write(upload, content))
      .catch((error) => error instanceof UploadError ? undefined : Promise.reject(error));
  }

  /** Gives the message in both forms. */
  async #takeFrom<Holder extends Partial<ChatMessage>>(
    message: Holder,
    isNew: boolean,
    isUsers = message.role === "user",
  ): Promise<[shown: Holder, stored: Holder]> {
    const field = message.parts ? "parts" : "content";
    const parts = message[field];
    if (!Array.isArray(parts)) return [message, message];
    const shown: unknown[] = [];
    const stored: unknown[] = [];
    for (const part of parts as AnyPart[]) {
      // AI SDK 7 keeps what the user adds during a reply inside that reply.
      const [seen, kept] = part.type === "steering-message"
        ? await this.#takeFrom(part as Partial<ChatMessage>, false, true)
        : isUsers && (part.type === "file" || part.type === "image")
        ? await this.#takePart(part, field === "parts", isNew)
        : [part, part];
      shown.push(...[seen].flat());
      stored.push(kept);
    }
    return [{ ...message, [field]: shown }, { ...message, [field]: stored }];
  }

  async #takePart(part: AnyPart, isUi: boolean, isNew: boolean): Promise<[AnyPart[], AnyPart]> {
    let stored = part;
    try {
      const upload = await this.#find(part);
      const { link, fileName: filename, mediaType } = upload;
      if (link) stored = { type: "file", filename, mediaType, [isUi ? "url" : "data"]: link };
      const shown: AnyPart[] = [{ type: "text", text: await this.#receiptFor(upload, isNew) }];
      const found = IMAGE.test(mediaType) && await upload.read();
      if (found && found.size <= (largeFilesOf(this.sandbox)?.maxWholeBytes ?? Infinity)) {
        const image = concat(await Array.fromAsync(found.chunks));
        const body = isUi
          ? { url: `data:${mediaType};base64,${toBase64(image)}` }
          : { data: image };
        const { providerMetadata, providerOptions } = part;
        shown.push({ type: "file", mediaType, ...body, providerMetadata, providerOptions });
      }
      return [shown, stored];
    } catch (error) {
      // Throwing would end the chat for good, since every later request holds the same part.
      if (!(error instanceof UploadError)) throw error;
      const name = JSON.stringify(labelOf(part.filename, part.mediaType).fileName);
      return [[{ type: "text", text: `[The user's file ${name} ${error.message}.]` }], stored];
    }
  }

  async #find(part: AnyPart): Promise<Upload> {
    const { files, log, added } = this;
    const source = sourceOf(part) ?? { address: "" };
    if ("address" in source) {
      const token = tokenIn(source.address);
      if (!token) throw new UploadError(`${NOT_FETCHED}. Ask the user to upload the file itself`);
      const read = async () => {
        const file = await files.get(token);
        return file && { size: file.size, chunks: file.read() };
      };
      const link = files.linkTo(token);
      return { ...labelOf(part.filename, part.mediaType), key: token, link, read };
    }
    let bytes: Uint8Array | undefined;
    const decode = (): Uint8Array => {
      if ((bytes ??= decodeInline(source.inline))) return bytes;
      throw new UploadError("arrived damaged. Ask the user to upload it again");
    };
    // A part's own type may be as vague as `image/*`, and a data URL's may add a charset.
    const types = [String(part.mediaType), declaredType(source.inline)];
    const type = types.find((type) => charsetOf(type)) ??
      types.find((type) => /\/\w/.test(`${type}`));
    const label = labelOf(part.filename, type ?? mediaTypeOf(sniffExtension(decode())));
    const read = () =>
      Promise.resolve().then(() => ({ size: decode().length, chunks: [decode()] }));
    const upload = { ...label, read };
    const hash = hashOf(source.inline, `${label.fileName}/`);
    if (!this.settings.keepsCopies) return { ...upload, key: hash };
    const token = log.tokens[hash] ?? (added.tokens[hash] ??= await files.put(label, [decode()]));
    return { ...upload, key: token, link: files.linkTo(token) };
  }

  async #receiptFor(upload: Upload, isNew: boolean): Promise<string> {
    const count = (this.#counts.get(upload.key) ?? 0) + 1;
    this.#counts.set(upload.key, count);
    const key = `${upload.key}.${count}`;
    let entry: UploadLog["written"][string] | undefined = this.log.written[key];
    // A reply that is being retried may have changed the file.
    if (!entry || (isNew && !await this.#holds(entry.path, entry.hash))) {
      entry = await this.#using(upload, (content) => this.#enter(upload, content));
      this.added.written[key] = entry;
    }
    this.#originals.set(entry.path, { upload, hash: entry.hash });
    return entry.receipt;
  }

  /** Reads an upload, into the store if it is large, for the length of `use`. */
  async #using<T>(upload: Upload, use: (content: Spooled) => Promise<T>): Promise<T> {
    const found = await upload.read();
    if (!found) throw new UploadError(EXPIRED);
    const { size, chunks } = found;
    const large = size > SMALL_FILE_BYTES && largeFilesOf(this.sandbox);
    if (!large) {
      const all = await Array.fromAsync(chunks);
      return await use({ data: all.length === 1 ? all[0] : concat(all) });
    }
    const content = await spool(large, chunks).catch(notSaved);
    return await use(content).finally(() => content.file?.close());
  }

  async #enter(upload: Upload, spooled: Spooled): Promise<UploadLog["written"][string]> {
    const { sandbox, settings: { preview } } = this;
    const { data, file } = spooled;
    const extension = extname(upload.fileName).slice(1).toLowerCase() || fromBytes(data).extension;
    const content = { ...spooled, extension, charset: charsetOf(upload.mediaType) };
    const found = await inspectFor(sandbox, content, { preview });
    const path = await this.#write(upload, spooled);
    const receipt = writeReceipt(await storedAt(sandbox, path, found), {}, preview);
    const hash = file ? await hashOfAll(blocksOf(file)) : hashOf(data);
    return { path, hash, receipt: JSON.stringify({ ...receipt, hint: HINT }) };
  }

  async #holds(path: string, hash: string): Promise<boolean> {
    const file = await largeFilesOf(this.sandbox)?.open(path);
    const found = file ? hashOfAll(blocksOf(file)) : readBytes(this.sandbox, path).then(hashOf);
    return await found.catch(() => undefined).finally(() => file?.close()) === hash;
  }

  async #write({ fileName }: Upload, { data, file }: Spooled): Promise<string> {
    const path = join(await startDirectory(this.sandbox), "uploads", shellSafe(fileName));
    const options = { messages: this.shown };
    return await writeNewFile(this.sandbox, variantsOf(path), file ?? data, options).catch(
      notSaved,
    );
  }
}
