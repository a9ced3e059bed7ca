import { concat } from "../../../src/core/bytes.ts";
import { LimitError, type Limits } from "../limits.ts";
import { encodeText } from "./text.ts";

/** Standard input. What a command leaves unread stays for the next one. */
export class Input {
  readonly #load: () => Uint8Array;
  #bytes?: Uint8Array;
  #position = 0;

  /** `load` runs on the first read, so a command that ignores its input pays nothing for it. */
  constructor(load: () => Uint8Array) {
    this.#load = load;
  }

  /** How many bytes have been read. */
  get position(): number {
    return this.#position;
  }

  /** The unread bytes, which stay unread. */
  peek(): Uint8Array {
    return (this.#bytes ??= this.#load()).subarray(this.#position);
  }

  /** Takes up to `max` bytes: by default all that are left. */
  read(max = Infinity): Uint8Array {
    const bytes = this.peek().subarray(0, max);
    this.#position += bytes.length;
    return bytes;
  }
}

const FLUSH_AT = 1 << 15;

/** Standard output or error, collected until the command ends. */
export class Output {
  readonly #limits: Limits;
  #chunks: Uint8Array[] = [];
  #text = "";
  #size = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /**
   * Appends text (see `encodeText`) or a copy of bytes. Small strings are cheap.
   * @throws {LimitError} Past `maxOutputBytes`.
   */
  write(content: string | Uint8Array): void {
    if (typeof content === "string") {
      if ((this.#text += content).length >= FLUSH_AT) this.#flush();
    } else {
      this.#flush();
      this.#push(new Uint8Array(content));
    }
  }

  /** Takes everything written so far. */
  take(): Uint8Array {
    this.#flush();
    const chunks = this.#chunks;
    this.#chunks = [];
    return chunks.length === 1 ? chunks[0] : concat(chunks);
  }

  #flush(): void {
    const text = this.#text;
    this.#text = "";
    if (text) this.#push(encodeText(text));
  }

  #push(bytes: Uint8Array): void {
    this.#size += bytes.length;
    if (this.#size > this.#limits.maxOutputBytes) {
      throw new LimitError("maxOutputBytes", this.#limits);
    }
    this.#chunks.push(bytes);
  }
}
