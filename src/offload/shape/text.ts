// What any text has, whatever its format: a length, lines, an encoding and line ends.
import { Buffer } from "node:buffer";
import { iconvNameOf, TextFileDecoder } from "../../core/decode.ts";
import { headOf } from "../../core/excerpt.ts";
import { charge, type Meter } from "../../formats/io/meter.ts";
import { CHUNK_BYTES, chunksOf, type Source } from "../../formats/io/source.ts";

export class TextFacts {
  characterCount = 0;
  /** The start of the text, with any byte order mark. */
  head = "";
  encoding = "utf-8";
  #lineFeeds = 0;
  #crlfs = 0;
  #hasCr = false;
  #last = "\n";

  constructor(private readonly headLength: number) {}

  get lineCount(): number {
    return this.#lineFeeds + Number(this.#last !== "\n");
  }

  /** The encoding and the line ends, in words. */
  get storage(): string {
    const { encoding } = this;
    const hasBom = this.head.startsWith("\ufeff");
    const facts = [encoding.toUpperCase().replace("WINDOWS", "Windows")];
    if (hasBom) facts[0] += " with BOM";
    if (this.#crlfs > 0) facts.push(this.#crlfs < this.#lineFeeds ? "CRLF and LF mixed" : "CRLF");
    else if (this.#hasCr && this.#lineFeeds === 0) facts.push("CR line ends");
    if (encoding !== "utf-8") {
      // Told the byte order, iconv would keep the mark.
      facts.push(
        `decode it first (iconv -f ${hasBom ? "UTF-16" : iconvNameOf(encoding)} -t UTF-8)`,
      );
    }
    return facts.join(", ");
  }

  add(text: string): void {
    if (text === "") return;
    if (this.characterCount <= this.headLength) this.head += text.toWellFormed();
    this.characterCount += text.length;
    this.#hasCr ||= text.includes("\r");
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
      this.#lineFeeds++;
      if (this.#hasCr && (text[at - 1] ?? this.#last) === "\r") this.#crlfs++;
    }
    this.#last = text[text.length - 1];
  }

  /** @throws {EncodingError} When the file is no text in that charset. */
  async addFile(source: Source, charset: string | undefined, meter: Meter): Promise<void> {
    const name = `This text of ${source.size} bytes`;
    const decoder = new TextFileDecoder({ name, charset, keepBom: true });
    for await (const chunk of chunksOf(source)) {
      this.add(decoder.write(chunk));
      await charge(meter, chunk.length);
    }
    this.add(decoder.end());
    this.encoding = decoder.encoding!;
  }

  /** Gives the text as UTF-8, which it makes a piece at a time. */
  async addString(text: string, meter: Meter): Promise<Uint8Array> {
    const pieces: string[] = [];
    let size = 0;
    for (let at = 0; at < text.length; at += pieces.at(-1)!.length) {
      const piece = headOf(text.slice(at, at + CHUNK_BYTES + 1), CHUNK_BYTES);
      this.add(piece);
      pieces.push(piece);
      size += Buffer.byteLength(piece);
      await charge(meter, piece.length);
    }
    const [bytes, encoder] = [new Uint8Array(size), new TextEncoder()];
    size = 0;
    for (const piece of pieces) {
      size += encoder.encodeInto(piece, bytes.subarray(size)).written;
      await charge(meter, piece.length);
    }
    return bytes;
  }
}
