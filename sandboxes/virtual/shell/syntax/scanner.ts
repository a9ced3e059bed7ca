import type { Budget } from "../../process/budget.ts";
import { ParseError } from "../errors.ts";
import type { FunctionDefinition, Redirect } from "./tree.ts";

const MAX_NESTING = 200;
const BLANKS = /(?:[ \t]+|\\\n)*(?:#[^\n]*)?/y;
const BARE_WORD = /[^ \t\n|&;()<>]+/y;

/** A here-document whose body starts on the next line. */
export interface PendingDocument {
  redirect: Redirect;
  delimiter: string;
  quoted: boolean;
  /** The functions that end before the body starts, whose source needs it too. */
  owners: FunctionDefinition[];
}

/** A place in a script's text. */
export class Scanner {
  at = 0;
  documents: PendingDocument[] = [];
  /** Things that bash accepts with a warning. */
  warnings: string[] = [];
  /** How many `$(` are open. */
  substitutions = 0;
  /** The aliases to expand. */
  aliases?: ReadonlyMap<string, string>;
  /** For each alias, how much text follows its latest expansion. Inside that it is a plain word. */
  #expansions?: Map<string, number>;
  #nesting = 0;
  #line: number;
  #countedTo = 0;

  constructor(public source: string, readonly budget?: Budget, firstLine = 1) {
    this.#line = firstLine;
  }

  /** How much text is unread. */
  get left(): number {
    return this.source.length - this.at;
  }

  /** The next character, or an empty string at the end. */
  get next(): string {
    return this.source.charAt(this.at);
  }

  get line(): number {
    for (; this.#countedTo < this.at; this.#countedTo++) {
      if (this.source[this.#countedTo] === "\n") this.#line++;
    }
    return this.#line;
  }

  /** A scanner for text that lies inside this one's. */
  inner(source: string): Scanner {
    const scanner = new Scanner(source, this.budget, this.line);
    scanner.#nesting = this.#nesting;
    scanner.aliases = this.aliases;
    return scanner;
  }

  /** What a sticky pattern matches here. */
  peek(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    return pattern.exec(this.source);
  }

  /** Moves past what a sticky pattern matches here. */
  match(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    this.at += match?.[0].length ?? 0;
    this.budget?.spend(15);
    return match;
  }

  /** Moves past `text` if it is next. */
  take(text: string): boolean {
    const found = this.source.startsWith(text, this.at);
    if (found) this.at += text.length;
    return found;
  }

  /** Skips blanks and a comment, and gives the unquoted text up to the next operator. */
  peekWord(): string {
    this.skipBlanks();
    return this.peek(BARE_WORD)?.[0] ?? "";
  }

  /** Puts an alias's text in the place of its name, if that is next. */
  expandAliases(): void {
    while (this.aliases) {
      const name = this.peekWord();
      const text = this.aliases.get(name);
      if (text === undefined || this.left > (this.#expansions?.get(name) ?? Infinity)) return;
      const rest = this.source.slice(this.at + name.length);
      (this.#expansions ??= new Map()).set(name, rest.length);
      this.source = this.source.slice(0, this.at) + text + rest;
      this.budget?.spend(this.source.length);
    }
  }

  takeWord(word: string): boolean {
    return this.peekWord() === word && this.take(word);
  }

  skipBlanks(): void {
    this.match(BLANKS);
  }

  /** Moves past the end of a quote or a substitution. */
  close(text: string): void {
    if (!this.take(text)) this.fail(`unexpected EOF while looking for matching \`${text}'`);
  }

  /** Reads a construct inside another, to a depth that the stack can bear. */
  nested<T>(read: () => T): T {
    if (++this.#nesting > MAX_NESTING) this.fail("syntax error: nested too deeply");
    const result = read();
    this.#nesting--;
    return result;
  }

  fail(message: string): never {
    throw new ParseError(`line ${this.line}: ${message}`);
  }

  unexpected(): never {
    const token = this.peekWord() || this.peek(/;;|&&|\|\||./y)?.[0] || "newline";
    if (this.next === "") this.fail("syntax error: unexpected end of file");
    this.fail(`syntax error near unexpected token \`${token.slice(0, 80)}'`);
  }
}
