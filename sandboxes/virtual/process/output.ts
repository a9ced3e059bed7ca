import type { Budget } from "./budget.ts";
import { type Codec, UTF8 } from "./codec.ts";
import { CHUNK_BYTES } from "./sources.ts";
import type { Output as Stream } from "./streams.ts";

/** A file or a stream as a command writes it. */
export class Output {
  #text = "";
  #codec = UTF8;

  constructor(readonly stream: Stream, readonly budget: Budget) {}

  /** Appends text. Small strings are cheap. */
  write(text: string, codec: Codec = UTF8): void {
    if (codec === UTF8) return this.stream.write(text);
    this.#codec = codec;
    if ((this.#text += text).length >= CHUNK_BYTES / 2) this.flush();
  }

  /** Appends bytes, a chunk at a time. */
  async send(bytes: Uint8Array): Promise<void> {
    this.flush();
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      this.stream.write(chunk);
      if (this.budget.spend(chunk.length)) await this.budget.pause();
    }
  }

  flush(): void {
    const text = this.#text;
    this.#text = "";
    if (text) this.stream.write(this.#codec.encode(text));
  }
}
