import type { Ledger } from "../fs/ledger.ts";
import { LimitError } from "../limits.ts";
import type { Budget } from "./budget.ts";
import type { Codec } from "./codec.ts";
import type { Wake } from "./coroutine.ts";
import { ByteSink } from "./sinks.ts";
import { CHUNK_BYTES, QueueSource } from "./sources.ts";

/** The reader of a pipe has gone. A program lets this end it. */
export class BrokenPipe extends Error {
  override readonly name = "BrokenPipe";
  /** That of a process killed by SIGPIPE. */
  readonly exitCode = 141;
}

function wakeAll(sleepers: Wake[]): void {
  while (sleepers.length > 0) sleepers.shift()!();
}

/** A pipe, as its reader sees it. A write always succeeds, and a full pipe then blocks the writer. */
export class Pipe extends QueueSource {
  readonly sink: PipeSink = new PipeSink(this);
  readonly #ledger: Ledger;
  readonly #readers: Wake[] = [];
  readonly #writers: Wake[] = [];
  #capacity = CHUNK_BYTES;
  /** What the ledger has of the queued bytes. */
  #booked = 0;
  /** Set once the reader has gone. It tells whether so many more bytes may still be dropped. */
  #tolerates?: (bytes: number) => boolean;

  /** The reader of an `isPrompt` one gets a turn after each command that writes to it. */
  constructor(ledger: Ledger, readonly isPrompt = false) {
    super();
    this.#ledger = ledger;
  }

  /** Whether the writer has ended, so that no read has to wait. */
  get isComplete(): boolean {
    return this.hasEnded;
  }

  override take(max: number): Uint8Array | undefined {
    if (this.queued === 0) this.sink.pushText();
    const bytes = super.take(max);
    this.#update();
    return bytes;
  }

  override wait(budget: Budget): Promise<void> {
    return budget.suspend((wake) => this.#readers.push(wake));
  }

  /** Lets the writer run on, while the reader `wantsMore` than it has and the memory lasts. */
  async readAhead(budget: Budget, wantsMore: (bytes: number) => boolean): Promise<void> {
    const ledger = this.#ledger;
    // Whoever reads ahead goes on to make a copy.
    const fits = (bytes: number) => bytes < Math.min(ledger.limits.maxOutputBytes, ledger.room);
    this.sink.pushText();
    try {
      while (!this.hasEnded && fits(this.queued) && wantsMore(this.queued)) {
        this.#capacity = this.queued + CHUNK_BYTES;
        this.#update();
        await this.wait(budget);
        this.sink.pushText();
      }
    } finally {
      this.#capacity = CHUNK_BYTES;
    }
  }

  /** Ends the reader's side. The writer gets a {@linkcode BrokenPipe}, unless it is tolerated. */
  closeReader(tolerates: (bytes: number) => boolean = () => false): void {
    this.#tolerates = tolerates;
    this.clear();
    this.#book();
    wakeAll(this.#writers);
  }

  closeWriter(): void {
    this.sink.pushText();
    this.hasEnded = true;
    wakeAll(this.#readers);
  }

  /** Whether the reader is still there for a write of so many bytes. */
  accepts(bytes: number): boolean {
    if (this.#tolerates?.(bytes) === false) throw new BrokenPipe("Broken pipe");
    if (this.#tolerates) return this.sink.isFull = false;
    wakeAll(this.#readers);
    return true;
  }

  push(bytes: Uint8Array): void {
    if (this.#tolerates) return;
    const { limits } = this.#ledger;
    // Only a writer that cannot wait gets this far ahead.
    if (this.queued - this.#capacity > limits.maxOutputBytes) {
      throw new LimitError("maxOutputBytes", limits);
    }
    this.#ledger.admit(bytes.length);
    this.enqueue(bytes);
    this.#update();
  }

  async waitForRoom(budget: Budget): Promise<void> {
    if (this.isPrompt && this.queued <= this.#capacity) {
      this.sink.isFull = false;
      return await budget.coroutine.yield();
    }
    while (this.sink.isFull && this.accepts(0)) {
      await budget.suspend((wake) => this.#writers.push(wake));
    }
  }

  #update(): void {
    this.#book();
    this.sink.isFull = this.queued > this.#capacity;
    if (!this.sink.isFull) wakeAll(this.#writers);
  }

  #book(): void {
    this.#ledger.running += this.queued - this.#booked;
    this.#booked = this.queued;
  }
}

/** A pipe, as its writer sees it. */
class PipeSink extends ByteSink {
  constructor(private readonly pipe: Pipe) {
    super();
  }

  override write(content: string | Uint8Array, codec?: Codec): void {
    if (content.length > 0 && this.pipe.accepts(content.length)) super.write(content, codec);
  }

  /** The reader takes the text when it wants it. */
  override flush(): void {
    this.isFull ||= this.pipe.isPrompt;
  }

  override wait(budget: Budget): Promise<void> {
    return this.pipe.waitForRoom(budget);
  }

  protected push(bytes: Uint8Array, isOwn: boolean): void {
    this.pipe.push(isOwn ? bytes : new Uint8Array(bytes));
  }
}
