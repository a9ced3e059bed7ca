// Bytes as a stream of text, and that text as a window for parsers that work on UTF-8.
import { isAscii } from "node:buffer";
import { type DecodeOptions, TextFileDecoder } from "../../core/decode.ts";
import { ByteBuffer } from "./byte_buffer.ts";
import { FormatError } from "./errors.ts";
import { type Meter, Reservation } from "./meter.ts";

/** The most that one row, record or tag may take. */
export const MAX_RECORD_BYTES = 8 << 20;

/** A text file, which is read from its start for each call. It throws `EncodingError`s. */
export class TextFile {
  constructor(
    private readonly chunks: () => AsyncIterable<Uint8Array>,
    private readonly options?: DecodeOptions,
  ) {}

  async *strings(): AsyncGenerator<string> {
    const decoder = new TextFileDecoder(this.options);
    for await (const chunk of this.chunks()) yield decoder.write(chunk);
    yield decoder.end();
  }

  /** For parsers that want UTF-8: chunks of ASCII are that already, and come as they are. */
  async *pieces(): AsyncGenerator<string | Uint8Array> {
    const decoder = new TextFileDecoder(this.options);
    let isBetweenCharacters = false;
    for await (const chunk of this.chunks()) {
      yield isBetweenCharacters && isAscii(chunk) ? chunk : decoder.write(chunk);
      isBetweenCharacters = decoder.encoding === "utf-8" && chunk[chunk.length - 1] < 0x80;
    }
    yield decoder.end();
  }
}

/** The part of a text that a parser can see. */
export class TextWindow {
  readonly buffer = new ByteBuffer();
  /** Whether the text ends where the buffer does. */
  isLast = false;
  /** The parser sets this to the number of bytes that it is done with. */
  used = 0;
  /** How many bytes came before the buffer. */
  offset = 0;
  /** A caller that holds the whole file anyway can lift this. */
  maxRecordBytes = MAX_RECORD_BYTES;

  /** Yields each time that the buffer holds more. `record` names what is too long, if any is. */
  async *slide(
    file: TextFile,
    meter: Meter,
    record: () => string,
  ): AsyncGenerator<void> {
    const { buffer } = this;
    const memory = new Reservation(meter);
    let left = 0;
    try {
      for await (const piece of file.pieces()) {
        if (typeof piece === "string") buffer.write(piece);
        else buffer.copy(piece, 0, piece.length);
        // A parser starts an unfinished record anew, so it gets twice as much for the next try.
        if (buffer.length < Math.min(2 * left, this.maxRecordBytes + 1)) continue;
        // What is made of the buffer takes a few times its size.
        memory.resize(4 * buffer.bytes.length);
        const { length } = buffer;
        yield;
        buffer.bytes.copyWithin(0, this.used, length);
        left = buffer.length = length - this.used;
        this.offset += this.used;
        this.used = 0;
        if (left > this.maxRecordBytes) {
          throw new FormatError(`${record()} is longer than the limit of 8 MiB`);
        }
      }
      this.isLast = true;
      yield;
    } finally {
      memory.release();
    }
  }
}
