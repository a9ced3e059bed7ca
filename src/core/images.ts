// Images for the model to look at. A provider that refuses one refuses the rest of the chat too.
import { isFromSdk7 } from "./approval.ts";
import { toBase64, toLatin1 } from "./bytes.ts";
import { mediaTypeOf, sniffExtension } from "./media_types.ts";
import type { JsonValue, ModelOutput, Tool, ToolCallOptions } from "./tool.ts";

/** What the strictest provider takes: 5 MB of base64, and so many pixels on a side. */
const MAX_BYTES = 3_750_000;
const MAX_SIDE = 8000;

/** How much may follow the mark that ends an image. */
const TRAILER_BYTES = 4096;

type Size = [width: number, height: number];

function jpegSize(view: DataView): Size {
  for (let at = 2;;) {
    const marker = view.getUint8(at + 1);
    const isFrame = marker >> 4 === 0xc && marker !== 0xc4 && marker !== 0xc8 && marker !== 0xcc;
    if (isFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
}

function webpSize(view: DataView): Size {
  const bits = (at: number, shift: number, count: number) =>
    view.getUint32(at, true) >>> shift & (1 << count) - 1;
  const kind = String.fromCharCode(view.getUint8(15));
  if (kind === "X") return [bits(23, 8, 24) + 1, bits(26, 8, 24) + 1];
  return kind === "L"
    ? [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1]
    : [bits(26, 0, 14), bits(26, 16, 14)];
}

/** The formats that providers take. Each gives the size, unless the file is cut off. */
const FORMATS: Readonly<Record<string, (view: DataView, bytes: Uint8Array) => Size | false>> = {
  png: (view, bytes) =>
    toLatin1(bytes.subarray(-TRAILER_BYTES)).includes("IEND") &&
    [view.getUint32(16), view.getUint32(20)],
  // A phone puts more after the end, such as a film.
  jpg: (view, bytes) => {
    const text = toLatin1(bytes);
    return text.includes("\xff\xd9", text.indexOf("\xff\xda")) && jpegSize(view);
  },
  gif: (view, bytes) =>
    bytes.subarray(-TRAILER_BYTES).includes(0x3b) &&
    [view.getUint16(6, true), view.getUint16(8, true)],
  webp: (view, bytes) => view.getUint32(4, true) + 8 <= bytes.length && webpSize(view),
};

function sizeOf(bytes: Uint8Array, extension: string): Size | false {
  try {
    return FORMATS[extension](new DataView(bytes.buffer, bytes.byteOffset, bytes.length), bytes);
  } catch {
    return false;
  }
}

/** An image as a part of a tool's result. No one form suits both: AI SDK 6 drops the second, and 7 warns of the first. */
export function imagePart(data: unknown, mediaType: unknown, options: ToolCallOptions): unknown {
  return "experimental_context" in options && !isFromSdk7(options)
    ? { type: "image-data", data, mediaType }
    : { type: "file", data: { type: "data", data }, mediaType };
}

/**
 * A few words on an image, and the part that shows it. Undefined for any other file.
 * @throws {Error} When a provider would refuse it.
 */
export function showImage(
  path: string,
  bytes: Uint8Array,
  options: ToolCallOptions,
): { content: string; media: unknown[] } | undefined {
  const extension = sniffExtension(bytes) ?? "";
  if (!Object.hasOwn(FORMATS, extension)) return undefined;
  const [width, height] = sizeOf(bytes, extension) || [0, 0];
  if (width * height === 0) throw new Error(`${path} is a binary image that is damaged or cut off`);
  const content = `${extension.toUpperCase()} image, ${width} by ${height} pixels`;
  if (bytes.length > MAX_BYTES || Math.max(width, height) > MAX_SIDE) {
    throw new Error(
      `${path} is too large to show (${content}, ${bytes.length} bytes). The limits are ` +
        `${MAX_BYTES} bytes and ${MAX_SIDE} pixels on a side. Draw it smaller, as with pdftoppm -r 100`,
    );
  }
  return { content, media: [imagePart(toBase64(bytes), mediaTypeOf(extension), options)] };
}

/** Makes a tool show the model what {@linkcode showImage} gave. */
export function showingImages<Input, Output extends object>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  const { toModelOutput } = tool;
  tool.toModelOutput = (result): ModelOutput => {
    const { content, media } = result.output as { content: string; media?: never[] };
    if (media) return { type: "content", value: [{ type: "text", text: content }, ...media] };
    return toModelOutput?.(result) ?? { type: "json", value: result.output as JsonValue };
  };
  return tool;
}
