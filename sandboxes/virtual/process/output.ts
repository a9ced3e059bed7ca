import type { FileNode } from "../fs/nodes.ts";
import type { Budget } from "./budget.ts";
import type { Codec } from "./codec.ts";
import type { ByteSink } from "./sinks.ts";
import { CHUNK_BYTES } from "./sources.ts";

/** Sees what is written to standard error. */
export type Listener = (content: string | Uint8Array) => void;

/** A file or a stream as a command writes it. This is a command's only way to fill a file. */
export class Output {
  constructor(
    readonly sink: ByteSink,
    private readonly budget: Budget,
    private readonly listener?: Listener,
  ) {}

  /** The file that it leads to. */
  get file(): FileNode | undefined {
    return this.sink.file;
  }

  /**
   * Appends text or a copy of bytes, without waiting. If the reader is behind, the writer's next
   * checkpoint waits for it.
   * @throws {BrokenPipe} When nothing will read more.
   */
  write(content: string | Uint8Array, codec?: Codec): void {
    const { sink } = this;
    if (this.listener && content.length > 0) this.listener(content);
    sink.write(content, codec);
    if (sink.isFull) this.budget.blockOn(sink);
  }

  /** Appends any number of bytes, with a checkpoint after each chunk. */
  async send(bytes: Uint8Array): Promise<void> {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      const chunk = bytes.subarray(at, at + CHUNK_BYTES);
      this.write(chunk);
      if (this.budget.spend(chunk.length)) await this.budget.pause();
    }
  }

  /** Makes sure that whoever reads the file next finds all that was written. */
  flush(): void {
    this.sink.flush();
    if (this.sink.isFull) this.budget.blockOn(this.sink);
  }
}
