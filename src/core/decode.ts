// Turns a file's bytes into text. The encoding is the one that a byte order mark or the source
// declares, or else UTF-8. It is never guessed: bytes that do not fit it are an error.
import { isUtf8 } from "node:buffer";
// Node's own TextDecoder reads Windows-1252 as Latin-1, which loses the euro sign.
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { concat, toText } from "./bytes.ts";
import { sniffExtension } from "./media_types.ts";

export interface DecodeOptions {
  /** What error messages call the bytes, such as a path. */
  name?: string;
  /** The charset that the source or the user declares. A byte order mark overrides it. */
  charset?: string;
  /** Keeps a byte order mark in the text, as U+FEFF. */
  keepBom?: boolean;
}

export interface DecodedText {
  text: string;
  /** The web's name for it, in lower case. */
  encoding: string;
}

/** Bytes are not text in the expected encoding. The message says how to convert them. */
export class EncodingError extends Error {
  override name = "EncodingError";

  /** `isBinary` tells binary data from what may be text in another encoding. */
  constructor(message: string, readonly isBinary = false) {
    super(message);
  }
}

/** How to convert text whose encoding nobody has declared. */
export const ICONV_ADVICE = "Convert it with `iconv -f CHARSET -t UTF-8`, where CHARSET may be " +
  "CP1252, CP1251, CP932, GB18030 or CP949.";

/** The encodings that iconv knows by another name than the web does. */
const ICONV_NAMES: Record<string, string> = {
  "big5": "CP950",
  "euc-kr": "CP949",
  "gbk": "GB18030",
  "iso-8859-8-i": "ISO-8859-8",
  "shift_jis": "CP932",
  "x-mac-cyrillic": "MAC-CYRILLIC",
};

/** What `iconv -f` takes for an {@linkcode DecodedText.encoding}. */
export function iconvNameOf(encoding: string): string {
  return ICONV_NAMES[encoding] ?? encoding.toUpperCase();
}

/** The charset that a media type declares, if it is a known one. */
export function charsetOf(mediaType = ""): string | undefined {
  return encodingOf(/;\s*charset\s*=\s*"?([^\s";]+)/i.exec(mediaType)?.[1] ?? "");
}

/** The web's name for a charset, given by one of its labels or by iconv's name. */
export function encodingOf(charset: string): string | undefined {
  const encoding = normalizeEncoding(charset) ??
    Object.keys(ICONV_NAMES).find((name) => ICONV_NAMES[name] === charset.toUpperCase());
  return encoding === "replacement" ? undefined : encoding;
}

/** How much of a file's start tells whether it is binary. */
export const SAMPLE_BYTES = 4096;
// deno-lint-ignore no-control-regex -- all but white space, bell, backspace, escape and separators
const CONTROLS = /[\x00-\x06\x0e-\x19]/g;

function sampleOf(bytes: Uint8Array, encoding: string): string {
  return new TextDecoder(encoding).decode(bytes.subarray(0, SAMPLE_BYTES), { stream: true });
}

/** A stray NUL in a line does not make a log binary, but one among other control characters does. */
function isBinary(sample: string): boolean {
  const nul = sample.indexOf("\0");
  if (nul < 0) return false;
  const isLegible = sample.includes("\n", nul) && !sample.includes("\ufffd");
  return sample.match(CONTROLS)!.length > Math.max(sample.length / 100, Number(isLegible));
}

/** UTF-16 has as many NULs as binary data. Telling them apart only chooses the error. */
function mayBeUtf16(bytes: Uint8Array): boolean {
  return ["utf-16le", "utf-16be"].map((encoding) => sampleOf(bytes, encoding))
    .some((sample) => /\w\w|\n/.test(sample) && !/[\0\ufffd]/.test(sample));
}

/**
 * Decodes a file that comes in chunks, which may end anywhere. It throws an
 * {@linkcode EncodingError} for binary data, an unknown charset or invalid bytes.
 */
export class TextFileDecoder {
  /** The file's first bytes, until there are enough to tell what it is. */
  #start: Uint8Array = new Uint8Array();
  #decoder?: InstanceType<typeof TextDecoder>;
  readonly #name: string;

  constructor(private readonly options: DecodeOptions = {}) {
    this.#name = options.name ?? "The file";
  }

  /** Known once there has been any text, or an end. */
  get encoding(): string | undefined {
    return this.#decoder?.encoding;
  }

  /** The text that is complete so far, which may be none. */
  write(chunk: Uint8Array): string {
    return this.#decode(chunk, true);
  }

  /** The rest of the text. */
  end(chunk: Uint8Array = new Uint8Array()): string {
    return this.#decode(chunk, false);
  }

  #decode(chunk: Uint8Array, stream: boolean): string {
    if (!this.#decoder) {
      if (this.#start.length > 0) chunk = concat([this.#start, chunk]);
      if (stream && chunk.length < SAMPLE_BYTES) {
        this.#start = new Uint8Array(chunk);
        return "";
      }
      this.#decoder = this.#decoderFor(chunk, !stream);
    }
    try {
      return this.#decoder.decode(chunk, { stream });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      const { encoding } = this.#decoder;
      const problem = encoding === "utf-8"
        ? "is not UTF-8"
        : `is not UTF-8, nor valid ${iconvNameOf(encoding)} as declared`;
      throw new EncodingError(`${this.#name} ${problem}. ${ICONV_ADVICE}`);
    }
  }

  #decoderFor(start: Uint8Array, isWhole: boolean): InstanceType<typeof TextDecoder> {
    const { charset = "utf-8", keepBom } = this.options;
    const binary = `${this.#name} is binary${isWhole ? ` (${start.length} bytes)` : ""}`;
    const format = sniffExtension(start);
    if (format) throw new EncodingError(`${binary}, in the ${format} format.`, true);
    const encoding = getBOMEncoding(start) ?? encodingOf(charset);
    if (!encoding) {
      throw new EncodingError(
        `The charset "${charset}" is not known. Convert the file to UTF-8 with iconv.`,
      );
    }
    if (!isBinary(sampleOf(start, encoding))) {
      return new TextDecoder(encoding, { fatal: true, ignoreBOM: keepBom });
    }
    if (mayBeUtf16(start)) {
      throw new EncodingError(
        `${this.#name} is not UTF-8. Convert it with \`iconv -f CHARSET -t UTF-8\`, ` +
          "where CHARSET may be UTF-16LE or UTF-16BE.",
      );
    }
    throw new EncodingError(`${binary}, not UTF-8. If it is text, convert it with iconv.`, true);
  }
}

/** Decodes a whole file, and throws as {@linkcode TextFileDecoder} does. */
export function decodeTextFile(bytes: Uint8Array, options?: DecodeOptions): DecodedText {
  const decoder = new TextFileDecoder(options);
  const text = decoder.end(bytes);
  return { text, encoding: decoder.encoding! };
}

/** Like {@linkcode decodeTextFile}, for callers that also take what is not text. */
export function tryDecodeTextFile(
  bytes: Uint8Array,
  options?: DecodeOptions,
): DecodedText | EncodingError {
  try {
    return decodeTextFile(bytes, options);
  } catch (error) {
    if (error instanceof EncodingError) return error;
    throw error;
  }
}

/** What is legible of bytes that are not text, under the reason why the rest is not. */
export function legiblePart(bytes: Uint8Array, { isBinary, message }: EncodingError): string {
  return isBinary ? `(${bytes.length} bytes of binary data)` : `(${message})\n${toText(bytes)}`;
}

/**
 * What `Sandbox.readFile` gives. UTF-8 comes back as it was written, even with a BOM or NULs.
 * Binary data has no text to garble, and is read as Node reads it.
 */
export function fileContent(bytes: Uint8Array, name: string): string {
  if (isUtf8(bytes)) return toText(bytes);
  const decoded = tryDecodeTextFile(bytes, { name, keepBom: true });
  if (!(decoded instanceof EncodingError)) return decoded.text;
  if (decoded.isBinary) return toText(bytes);
  throw decoded;
}

/** Whether bytes survive being passed on as a string: UTF-8, without a NUL. */
export function isPlainText(bytes: Uint8Array): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}
