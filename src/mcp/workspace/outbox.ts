// The files that one client has been sent, as resources.
import { mkdir, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { toBase64, toBytes, toText } from "../../core/bytes.ts";
import { isPlainText } from "../../core/decode.ts";
import { basename, extname } from "../../core/paths.ts";
import type { SinkPayload } from "../../sink/options.ts";
import type { Settings } from "../options.ts";
import { codeOf, ERROR_CODES, type Fields, protocolError } from "../protocol.ts";

export const SENT = "sluice://sent/";

/** A sent file, as a list of resources and a link to one describe it. */
export interface SentFile extends Fields {
  uri: string;
  name: string;
  mimeType: string;
  size: number;
}

/** Writes a new file under a name that the model chose, and gives its URL. */
async function save(folder: string, { fileName, bytes }: SinkPayload): Promise<string> {
  // Programs read hidden files unasked, and the other characters mean something on Windows.
  const name = fileName.replace(/^\.|[\p{Cc}\p{Bidi_Control}\\/:*?"<>|]/gu, "_");
  const extension = extname(name);
  await mkdir(folder, { recursive: true });
  for (let number = 1;; number++) {
    const suffix = number > 1 ? `_${number}` : "";
    const path = `${folder}/${basename(name, extension)}${suffix}${extension}`;
    try {
      await writeFile(path, bytes, { flag: "wx" });
      return pathToFileURL(path).href;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }
}

export class Outbox {
  readonly #kept = new Map<string, { file: SentFile; bytes: Uint8Array }>();
  #keptBytes = 0;
  #untold: SentFile[] = [];

  constructor(private readonly settings: Settings, private readonly onChange: () => void) {}

  /** The sink. */
  readonly take = async (payload: SinkPayload): Promise<void> => {
    const { saveTo, maxResourceBytes, maxKeptBytes } = this.settings;
    const name = payload.fileName.toWellFormed();
    const size = payload.bytes.length;
    const fits = size <= maxResourceBytes && this.#keptBytes + size <= maxKeptBytes;
    if (!fits && !saveTo) {
      throw new Error(
        `the files sent to this client would pass ${maxKeptBytes} bytes. ` +
          "The user can set saveTo or raise maxKeptBytes",
      );
    }
    const saved = saveTo && await save(saveTo, payload);
    const file = {
      uri: fits ? `${SENT}${crypto.randomUUID()}/${encodeURIComponent(name)}` : saved!,
      name,
      mimeType: payload.mediaType,
      size,
      ...saved && { description: `Saved as ${saved}` },
      annotations: { audience: ["user"] },
    };
    this.#untold.push(file);
    if (!fits) return;
    this.#kept.set(file.uri, { file, bytes: new Uint8Array(payload.bytes) });
    this.#keptBytes += size;
    this.onChange();
  };

  /** The files that no result has linked to yet. */
  takeUntold(): SentFile[] {
    return this.#untold.splice(0);
  }

  list(): SentFile[] {
    return [...this.#kept.values()].map(({ file }) => file);
  }

  read(uri: string): { contents: Fields[] } {
    const kept = this.#kept.get(uri);
    if (!kept) {
      throw protocolError(ERROR_CODES.resourceNotFound, `${uri} was not sent in this session.`);
    }
    const { file: { mimeType }, bytes } = kept;
    const text = isPlainText(bytes) ? toText(bytes) : undefined;
    // The limit on a file allows for base64. Escapes can make text longer than that.
    const isText = text !== undefined &&
      toBytes(JSON.stringify(text)).length <= this.settings.maxResourceBytes * 4 / 3;
    return { contents: [{ uri, mimeType, ...isText ? { text } : { blob: toBase64(bytes) } }] };
  }
}
