// Where a process's output goes. Every descriptor that leads to a sink shares it.
import { isUtf8 } from "node:buffer";
import { concat } from "../../../src/core/bytes.ts";
import type { Ledger } from "../fs/ledger.ts";
import type { FileNode } from "../fs/nodes.ts";
import { LimitError } from "../limits.ts";
import type { Budget } from "./budget.ts";
import { type Codec, UTF8 } from "./codec.ts";
import { CHUNK_BYTES, pushChunk } from "./sources.ts";

/** Takes bytes and text at once. One that cannot keep up asks its writer to wait afterwards. */
export abstract class ByteSink {
  /** The file that it writes to. */
  file?: FileNode;
  /** Whether the writer should `wait` before it writes much more. */
  isFull = false;
  #text = "";
  #codec = UTF8;

  /** Takes bytes that are its own to keep only if `isOwn`. */
  protected abstract push(bytes: Uint8Array, isOwn: boolean): void;

  /** Appends text or bytes. Small strings are cheap, since they are encoded together. */
  write(content: string | Uint8Array, codec: Codec = UTF8): void {
    if (typeof content !== "string") {
      this.pushText();
      if (content.length > 0) this.push(content, false);
      return;
    }
    if (codec !== this.#codec) this.pushText();
    this.#codec = codec;
    if ((this.#text += content).length >= CHUNK_BYTES / 2) this.pushText();
  }

  /** Makes sure that whoever reads next finds all that was written. */
  flush(): void {
    this.pushText();
  }

  /** Waits until it can take more. */
  wait(_budget: Budget): Promise<void> {
    return Promise.resolve();
  }

  /** Encodes the text that has gathered. */
  pushText(): void {
    const text = this.#text;
    if (text === "") return;
    this.#text = "";
    this.push(this.#codec.encode(text), true);
  }
}

/** Hands its bytes to a function, which must copy what it keeps. Without one, it drops them. */
export class CallbackSink extends ByteSink {
  constructor(protected readonly push: (bytes: Uint8Array) => void = () => {}) {
    super();
  }
}

/**
 * Output that becomes text is decoded, searched and encoded again, and the collector frees those
 * copies late. Past this size, they all count.
 */
const LARGE_TEXT = 16 << 20;
const LARGE_TEXT_COPIES = 12;

/** Keeps its bytes in memory, as for `$(...)` and the result of a call. */
export class Collector extends ByteSink {
  #chunks: Uint8Array[] = [];
  #size = 0;
  /** The size, with bytes that are not UTF-8 counted twice, since U+FFFD takes more room. */
  #weight = 0;
  /** What counts in the ledger. */
  #held = 0;

  /** What is collected for a file is bound by `maxFileBytes`. All else is taken to become text. */
  constructor(private readonly ledger: Ledger, private readonly isForFile = false) {
    super();
  }

  override flush(): void {}

  /** Takes everything collected so far. */
  take(): Uint8Array {
    this.pushText();
    const chunks = this.#chunks;
    this.discard();
    return chunks.length === 1 ? chunks[0] : concat(chunks);
  }

  discard(): void {
    this.ledger.running -= this.#held;
    [this.#chunks, this.#size, this.#weight, this.#held] = [[], 0, 0, 0];
  }

  protected push(bytes: Uint8Array, isOwn: boolean): void {
    const { ledger, isForFile } = this;
    const size = this.#size + bytes.length;
    const limit = isForFile ? "maxFileBytes" : "maxOutputBytes";
    if (size > ledger.limits[limit]) throw new LimitError(limit, ledger.limits);
    // The chunks are joined into a copy, and text takes up to two bytes for each. The room for both
    // is set aside, since a call's two streams become text at once.
    const weight = isForFile ? 0 : this.#weight + bytes.length * (isUtf8(bytes) ? 1 : 2);
    const held = isForFile ? size : weight * (weight > LARGE_TEXT ? LARGE_TEXT_COPIES : 4);
    ledger.admit(held - this.#held + (isForFile ? size : 0));
    ledger.running += held - this.#held;
    [this.#size, this.#weight, this.#held] = [size, weight, held];
    pushChunk(this.#chunks, isOwn ? bytes : new Uint8Array(bytes));
  }
}
