// JSON's tokens, read from a window of bytes so that numbers keep their digits and a document need
// not fit in memory. Unless it is strict, it also takes comments, code fences, trailing commas, NaN
// and Infinity.
import { Mark } from "../grid/cells.ts";
import { textAt } from "../io/byte_buffer.ts";
import { FormatError } from "../io/errors.ts";
import { charge, type Meter } from "../io/meter.ts";
import { type TextFile, TextWindow } from "../io/text.ts";
import { quoted } from "../table/wording.ts";
import { Kind } from "../table/vector.ts";
import { NumberLexer } from "../values/numbers.ts";

const code = (character: string) => character.charCodeAt(0);
export const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY] = Array.from("{}[]", code);
const [QUOTE, BACKSLASH, COMMA, COLON, SLASH, STAR, BACKTICK, LF, CR, TAB, SPACE] = Array.from(
  '"\\,:/*`\n\r\t ',
  code,
);
export const END = -1;

const MAX_DEPTH = 200;
const STEPS_PER_BYTE = 5;

/** Thrown where the window ends too soon. It is made once, since it needs no stack. */
const NEEDS_MORE = new Error("The window has ended");

/** A parser that yields whenever it needs more text, or has rows to pass on. */
export type Parse<T = void> = Generator<"more" | "rows", T>;

const IN_WORD = Uint8Array.from(
  { length: 256 },
  (_, byte) => +/[\w.+-]/.test(String.fromCharCode(byte)),
);

const WORDS = new Map<string, Mark>([
  ["true", Mark.Boolean],
  ["false", Mark.Boolean],
  ["null", Mark.Empty],
  ["NaN", Mark.Empty],
  ["Infinity", Mark.Number],
  ["-Infinity", Mark.Number],
]);

const STRING = String.raw`("[^"\\]*(?:\\.[^"\\]*)*")`;
const PADDING = new RegExp(String.raw`${STRING}|\s+|\/\/.*|\/\*[^]*?\*\/`, "g");
const LIBERTIES = new RegExp(String.raw`${STRING}|,(?=[\]}])|(NaN)|(-?Infinity)`, "g");

export class Scanner {
  readonly window = new TextWindow();
  line = 1;
  /** The range of the last value, without a string's quotes. */
  start = 0;
  end = 0;
  /** Whether that range is the value's text as it stands, with no escapes or white space. */
  isClean = true;
  #at = 0;
  /** How much has been passed that may differ from what `JSON.stringify` writes. */
  #liberties = 0;
  readonly #lexer = new NumberLexer();
  /** Where an attempt starts anew. */
  #safeAt = 0;
  #safeLine = 1;

  constructor(private readonly isStrict = false) {}

  /** A strict scanner that sees all of a text at once, and so needs no {@linkcode Scanner.run}. */
  static of(bytes: Uint8Array): Scanner {
    const scanner = new Scanner(true);
    Object.assign(scanner.window.buffer, { bytes, length: bytes.length });
    scanner.window.isLast = true;
    return scanner;
  }

  /** How many bytes have been passed. */
  get offset(): number {
    return this.window.offset + this.#at;
  }

  get isAtEnd(): boolean {
    return this.#at >= this.window.buffer.length;
  }

  /** Feeds a parser to its end, and yields whenever it has rows. */
  async *run(parse: Parse, file: TextFile, meter: Meter): AsyncGenerator<void> {
    const { window } = this;
    for await (const _ of window.slide(file, meter, () => `the value at line ${this.line}`)) {
      this.#at = 0;
      let step;
      while ((step = parse.next()).value === "rows") yield;
      await charge(meter, STEPS_PER_BYTE * window.buffer.length);
      if (step.done) return;
      window.used = this.#at;
    }
  }

  /** Calls `read` until the window holds all that it reads. */
  *attempt<T>(read: () => T): Parse<T> {
    for (;;) {
      this.commit();
      try {
        return read();
      } catch (error) {
        if (error !== NEEDS_MORE) throw error;
        [this.#at, this.line] = [this.#safeAt, this.#safeLine];
      }
      yield "more";
    }
  }

  /** Within an attempt, says that what has been read so far will not be read again. */
  commit(): void {
    this.#safeAt = this.#at;
    this.#safeLine = this.line;
  }

  /** Passes bytes that are no JSON. */
  skip(count: number): void {
    for (; count > 0; count--) if (this.#byteAt(this.#at++) === LF) this.line++;
  }

  /** The first byte of the next token, or {@linkcode END}. */
  peek(): number {
    const { bytes, length } = this.window.buffer;
    for (; this.#at < length; this.#at++) {
      const byte = bytes[this.#at];
      if (byte > SPACE) {
        if ((byte !== SLASH && byte !== BACKTICK) || this.isStrict) return byte;
        this.#skipComment();
      } else if (byte === LF) this.line++;
      else if (byte === CR) this.line += Number(this.#byteAt(this.#at + 1) !== LF);
      else if (byte !== SPACE && byte !== TAB && this.isStrict) return byte;
      this.#liberties++;
    }
    return this.#byteAt(length);
  }

  /** Passes the next token if it is this one. */
  take(byte: number): boolean {
    if (this.peek() !== byte) return false;
    this.#at++;
    return true;
  }

  /** Passes what stands before an item of an object or array. False when that closes instead. */
  nextItem(close: number, isFirst: boolean): boolean {
    const hasComma = !isFirst && this.take(COMMA);
    if (!this.take(close)) return isFirst || hasComma || this.fail();
    if (hasComma) this.#takeLiberty();
    return false;
  }

  /** Reads a key and its colon. The key is then the last value. */
  key(): void {
    if (this.peek() !== QUOTE) this.fail();
    this.isClean = this.#string();
    if (!this.take(COLON)) this.fail();
  }

  value(depth = 0): Mark {
    const byte = this.peek();
    if (byte === QUOTE) {
      this.isClean = this.#string();
      return Mark.String;
    }
    if (byte !== OPEN_OBJECT && byte !== OPEN_ARRAY) return this.#word();
    if (depth > MAX_DEPTH) {
      throw new FormatError(`the JSON is nested too deeply at line ${this.line}`);
    }
    const start = this.#at++;
    const close = byte === OPEN_OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY;
    const liberties = this.#liberties;
    for (let isFirst = true; this.nextItem(close, isFirst); isFirst = false) {
      if (byte === OPEN_OBJECT) {
        this.key();
        this.#checkEscapes();
      }
      if (this.value(depth + 1) === Mark.String) this.#checkEscapes();
    }
    [this.start, this.end, this.isClean] = [start, this.#at, liberties === this.#liberties];
    return Mark.Json;
  }

  /** The last value, which has this mark: a string's content, or else compact and valid JSON. */
  text(mark: Mark): string {
    const text = textAt(this.window.buffer.bytes, this.start, this.end);
    if (this.isClean) return text;
    if (mark === Mark.Json) {
      return text.replace(PADDING, "$1").replace(
        LIBERTIES,
        (_, string, nan, infinity) =>
          string
            ? JSON.stringify(JSON.parse(string))
            : (nan ? "null" : infinity ? `"${infinity}"` : ""),
      );
    }
    try {
      return JSON.parse(`"${text}"`);
    } catch {
      throw new FormatError(`the JSON has an invalid string at line ${this.line}: ${quoted(text)}`);
    }
  }

  fail(): never {
    const { bytes, length } = this.window.buffer;
    if (this.#at >= length) {
      throw new FormatError(`the JSON ends early, at line ${this.line}, as if it was cut off`);
    }
    const [found] = textAt(bytes, this.#at, Math.min(length, this.#at + 20)).split(/[\r\n]/);
    throw new FormatError(`the JSON is not valid at line ${this.line}, near ${quoted(found)}`);
  }

  #takeLiberty(): void {
    if (this.isStrict) this.fail();
    this.#liberties++;
  }

  #checkEscapes(): void {
    if (this.isClean) return;
    this.text(Mark.String);
    this.#liberties++;
  }

  #byteAt(at: number): number {
    if (at < this.window.buffer.length) return this.window.buffer.bytes[at];
    if (this.window.isLast) return END;
    throw NEEDS_MORE;
  }

  /** Stops on the comment's last byte. */
  #skipComment(): void {
    let at = this.#at;
    const [first, second] = [this.#byteAt(at), this.#byteAt(++at)];
    if (first === SLASH && second === STAR) {
      for (at++; this.#byteAt(at++) !== STAR || this.#byteAt(at) !== SLASH;) {
        if (this.#byteAt(at) === END) this.fail();
        if (this.#byteAt(at - 1) === LF) this.line++;
      }
    } else if (second !== first) this.fail();
    else while (![LF, CR, END].includes(this.#byteAt(at + 1))) at++;
    this.#at = at;
  }

  /** Tells whether the string is free of escapes. */
  #string(): boolean {
    const { bytes, length } = this.window.buffer;
    let isClean = true;
    let at = this.start = this.#at + 1;
    for (let byte; at < length && (byte = bytes[at]) !== QUOTE; at++) {
      if (byte === BACKSLASH) [isClean, at] = [false, at + 1];
      else if (byte < SPACE) this.fail();
    }
    if (this.#byteAt(at) === END) {
      this.#at = length;
      this.fail();
    }
    this.end = at;
    this.#at = at + 1;
    return isClean;
  }

  #word(): Mark {
    const { bytes, length } = this.window.buffer;
    let at = this.start = this.#at;
    while (at < length && IN_WORD[bytes[at]]) at++;
    this.#byteAt(at);
    const isNumber = this.#lexer.read(bytes, this.start, at) !== Kind.Null;
    const word = isNumber ? "" : textAt(bytes, this.start, at);
    // A word that the end of the file cuts short is no fault of syntax.
    if (!isNumber && !WORDS.has(word) && at === length) this.#at = at;
    const mark = isNumber ? Mark.Number : WORDS.get(word) ?? this.fail();
    if (word === "NaN" || word.endsWith("Infinity")) this.#takeLiberty();
    this.isClean = true;
    this.end = this.#at = at;
    return mark;
  }
}
