// A workbook's text, which writes what XML cannot hold as _x0001_.
import { ByteBuffer, grown } from "../io/byte_buffer.ts";
import { Reservation } from "../io/meter.ts";
import { escapeXml, readXml } from "../io/xml.ts";
import type { ZipArchive } from "../io/zip.ts";

export function unescapeCell(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

// deno-lint-ignore no-control-regex -- what XML cannot hold, and what looks like its escape
const UNWRITABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[\da-fA-F]{4})/g;

export function escapeCell(text: string): string {
  const hex = (character: string) => character.charCodeAt(0).toString(16).toUpperCase();
  return escapeXml(text).replace(
    UNWRITABLE,
    (character) => `_x${hex(character).padStart(4, "0")}_`,
  );
}

/** The strings that cells refer to by number, as one run of UTF-8. */
export class SharedStrings {
  readonly buffer = new ByteBuffer();
  /** Where each string starts. The one after the last is where that ends. */
  offsets: Int32Array = new Int32Array(16);
  count = 0;

  async read(archive: ZipArchive, path: string): Promise<void> {
    const memory = new Reservation(archive.meter);
    // `rPh` holds the pronunciation of Japanese text.
    let [isInText, isInReading] = [false, false];
    await readXml(archive, path, {
      open(name) {
        if (name === "rPh") isInReading = true;
        isInText = name === "t" && !isInReading;
      },
      text: (text) => {
        if (isInText) this.buffer.write(unescapeCell(text));
      },
      close: (name) => {
        isInText = false;
        memory.resize(this.buffer.bytes.length + this.offsets.byteLength);
        if (name === "rPh") isInReading = false;
        if (name !== "si") return;
        if (++this.count === this.offsets.length) this.offsets = grown(this.offsets);
        this.offsets[this.count] = this.buffer.length;
      },
    });
  }
}
