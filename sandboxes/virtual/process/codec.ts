import { decodeText, encodeText } from "./text.ts";

/** How a command sees text. It turns bytes into a string, and that string into the same bytes. */
export interface Codec {
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

/** The characters of a UTF-8 locale. */
export const UTF8: Codec = { decode: decodeText, encode: encodeText };
