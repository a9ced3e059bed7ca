import { concat } from "../../../src/core/bytes.ts";
import type { FileNode } from "../fs/nodes.ts";
import { LimitError, type Limits } from "../limits.ts";
import type { Demand } from "./demand.ts";
import type { Ledger } from "./memory.ts";
import { encodeText } from "./text.ts";

/** Standard input. What a command leaves unread stays for the next one. */
export class Input {
  /** Whether it comes from a regular file, as after `< file`. */
  isFile = false;
  /** How many bytes have been read. In a file, a program may move it. */
  position = 0;
  /** For a file: all of its content again, if that has changed. */
  reload?: () => Uint8Array | undefined;
  /** For a pipe whose writer is still running: waits a moment for more, or patiently for all. */
  refill?: (isPatient?: boolean) => Promise<void>;
  readonly #load: () => Uint8Array;
  #bytes?: Uint8Array;
  #hasForgotten = false;

  /**
   * `load` runs on the first read, so a command that ignores its input pays nothing for it.
   * With `endless`, it gives only the start of a stream that has no end.
   */
  constructor(load: () => Uint8Array, readonly endless: boolean = false) {
    this.#load = load;
  }

  /** Whether all that there is of an endless stream has been read. */
  get ranDry(): boolean {
    return this.endless && this.position === this.#bytes?.length;
  }

  /** Whether nothing has been read yet. */
  get isUnread(): boolean {
    return this.position === 0 && !this.#hasForgotten;
  }

  /** The bytes that have been read. */
  taken(): Uint8Array {
    return this.#bytes?.subarray(0, this.position) ?? new Uint8Array();
  }

  /** How many bytes there are, read or not. */
  get size(): number {
    this.peek();
    return this.#bytes!.length;
  }

  /** What opening `/dev/stdin` gives: a file anew from its start, and otherwise this stream. */
  reopen(): Input {
    if (!this.isFile) return this;
    return Object.assign(new Input(this.#load), { isFile: true, reload: this.reload });
  }

  /** The unread bytes, which stay unread. */
  peek(): Uint8Array {
    this.#bytes = this.reload?.() ?? this.#bytes ?? this.#load();
    return this.#bytes.subarray(this.position);
  }

  /** Adds bytes at the end, and forgets those that have been read. */
  append(bytes: Uint8Array): void {
    this.#bytes = concat([this.peek(), bytes]);
    this.#hasForgotten ||= this.position > 0;
    this.position = 0;
  }

  /** Takes up to `max` bytes: by default all that are left. */
  read(max = Infinity): Uint8Array {
    const bytes = this.peek().subarray(0, max);
    this.position += bytes.length;
    return bytes;
  }
}

/** The reader of a pipe has all that it wants. A program lets this end it. */
export class BrokenPipe extends Error {
  override readonly name = "BrokenPipe";
  /** That of a process killed by SIGPIPE. */
  readonly exitCode = 141;
}

const FLUSH_AT = 1 << 15;

/** Standard output or error. It is collected, unless a sink takes it. */
export class Output {
  /** The file that it is redirected to. */
  file?: FileNode;
  /** Set on a pipe: how much its reader will take. */
  reader?: Demand | "all";
  /** Set when what was written is only the start of something endless. */
  endless = false;
  readonly #limits: Limits;
  readonly #sink?: (bytes: Uint8Array) => void;
  readonly #ledger?: Ledger;
  #chunks: Uint8Array[] = [];
  #held = 0;
  #text = "";
  #size = 0;
  #brokenAt = Infinity;

  /**
   * `target` is either a sink, which gets the bytes as they come and must copy what it keeps, or
   * the ledger in which the collected bytes count.
   */
  constructor(limits: Limits, target?: Ledger | ((bytes: Uint8Array) => void)) {
    this.#limits = limits;
    if (typeof target === "function") this.#sink = target;
    else this.#ledger = target;
  }

  /** About how many bytes have been collected. */
  get size(): number {
    return this.#size + this.#text.length;
  }

  /** Whether it is a pipe whose reader has all that it wants. */
  get isUnwanted(): boolean {
    return this.#brokenAt < Infinity || (typeof this.reader === "object" && this.reader.isMet);
  }

  /** Where the bytes end up, for writing past whoever watches them. */
  get unwatched(): Output {
    return this;
  }

  /** Makes writes fail once this many bytes have been collected. */
  breakAt(size: number): void {
    this.#brokenAt = size;
  }

  /** A copy of what has been collected. */
  peek(): Uint8Array {
    return concat([...this.#chunks, encodeText(this.#text)]);
  }

  /**
   * Appends text (see `encodeText`) or a copy of bytes. Small strings are cheap.
   * @throws {LimitError} Past `maxOutputBytes`.
   * @throws {BrokenPipe} When nothing will read more.
   */
  write(content: string | Uint8Array): void {
    if (this.size >= this.#brokenAt) throw new BrokenPipe("Broken pipe");
    if (typeof content === "string") {
      if ((this.#text += content).length >= FLUSH_AT) this.flush();
    } else {
      this.flush();
      this.#push(this.#sink ? content : new Uint8Array(content));
    }
  }

  /** Hands waiting text to the sink, so that the next command finds it in the file. */
  settle(): void {
    if (this.#sink) this.flush();
  }

  /** Turns waiting text into bytes, which count toward the limit. */
  flush(): void {
    const text = this.#text;
    this.#text = "";
    if (text) this.#push(encodeText(text));
  }

  /** Takes everything collected so far. */
  take(): Uint8Array {
    try {
      this.flush();
    } catch (error) {
      if (!(error instanceof BrokenPipe)) throw error;
    }
    const chunks = this.#chunks;
    this.#chunks = [];
    if (this.#ledger) this.#ledger.running -= this.#held;
    this.#held = 0;
    return chunks.length === 1 ? chunks[0] : concat(chunks);
  }

  #push(bytes: Uint8Array): void {
    if (this.#sink) return this.#sink(bytes);
    const demand = typeof this.reader === "object" ? this.reader : undefined;
    if (!demand?.isMet) {
      this.#size += bytes.length;
      if (this.#size > this.#limits.maxOutputBytes) {
        throw new LimitError("maxOutputBytes", this.#limits);
      }
      this.#hold(bytes.length);
      this.#chunks.push(bytes);
    }
    if (demand?.add(bytes) && demand.isExceeded) throw new BrokenPipe("Broken pipe");
  }

  #hold(bytes: number): void {
    if (!this.#ledger) return;
    // A pipe's chunks are joined into a copy. Other output becomes text, at two bytes a character.
    this.#ledger.admit(bytes + (this.#held + bytes) * (this.reader ? 1 : 2));
    this.#ledger.running += bytes;
    this.#held += bytes;
  }
}

/** Passes everything on to another output, and shows it to a listener. */
export class WatchedOutput extends Output {
  readonly #target: Output;
  readonly #listen: (content: string | Uint8Array) => void;

  constructor(limits: Limits, target: Output, listen: (content: string | Uint8Array) => void) {
    super(limits);
    this.#target = target.unwatched;
    this.#listen = listen;
    this.file = target.file;
    this.reader = target.reader;
  }

  override get unwatched(): Output {
    return this.#target;
  }

  override get isUnwanted(): boolean {
    return this.#target.isUnwanted;
  }

  override write(content: string | Uint8Array): void {
    if (content.length > 0) this.#listen(content);
    this.#target.write(content);
  }

  override settle(): void {
    this.#target.settle();
  }

  override flush(): void {
    this.#target.flush();
  }
}
