import { CommandError } from "../../command/mod.ts";
import { C_ESCAPES } from "../../lib/escapes.ts";
import { decodeText, normalText } from "../../process/text.ts";
import { isBuiltin } from "./signatures.ts";

const KEYWORDS = new Set(
  ("BEGIN BEGINFILE END ENDFILE break case continue default delete do else exit for func " +
    "function getline if in next nextfile print printf return switch while").split(" "),
);
const BLANK = /[ \t\r]+|\\\r?\n|#[^\n]*/y;
const NUMBER = /0[xX][\da-fA-F]+|(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?/y;
const NAME = /[A-Za-z_]\w*/y;
const SYMBOL = /\*\*=?|\+\+|--|&&|\|[|&]|>>|!~|[-+*/%^<>=!]=?|[{}()[\];,|?:~$@\n]/y;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{1,2})|u([\da-fA-F]{1,8})|\r?\n|([^]))/g;

/** Reads the escapes in a string constant, or in a value from the command line. */
export function unescape(text: string): string {
  const plain = text.replace(ESCAPE, (_, octal, hex, unicode, char = "") => {
    if (unicode) return String.fromCodePoint(Math.min(parseInt(unicode, 16), 0x10ffff));
    if (!octal && !hex) return C_ESCAPES[char] ?? char;
    return decodeText(Uint8Array.of(octal ? parseInt(octal, 8) : parseInt(hex, 16)));
  });
  return normalText(plain);
}

/** One word of a program. */
export interface Token {
  /** A keyword or a symbol itself, or: number, string, name, call, builtin, end. */
  type: string;
  /** The text, which for a string is its content. */
  text: string;
  start: number;
  end: number;
}

/** Reads tokens one at a time, because only the parser knows where `/` starts a regex. */
export class Lexer {
  /** The next token. Assign an earlier one to go back to it. */
  token: Token;
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
    this.token = this.#read(0);
  }

  sees(...types: string[]): boolean {
    return types.includes(this.token.type);
  }

  next(): Token {
    const { token } = this;
    this.token = this.#read(token.end);
    return token;
  }

  eat(type: string): boolean {
    if (!this.sees(type)) return false;
    this.next();
    return true;
  }

  expect(type: string): Token {
    if (!this.sees(type)) throw this.unexpected(`, expected ${type === "name" ? "a name" : type}`);
    return this.next();
  }

  skipNewlines(): void {
    while (this.eat("\n"));
  }

  /** Reads the next token again, as a regex constant, and gives what is between its slashes. */
  regex(): string {
    const source = this.#source;
    const start = this.token.start + 1;
    let bracket = -1;
    let at = start;
    for (; source[at] !== "/" || bracket >= 0; at++) {
      if (at >= source.length || source[at] === "\n") throw this.error("unterminated regexp");
      if (source[at] === "\\") at++;
      else if (bracket < 0) {
        bracket = source[at] !== "[" ? -1 : at + (source[at + 1] === "^" ? 2 : 1);
      } else if (source[at] === "]" && at > bracket) bracket = -1;
      else at += (this.#match(/\[:[a-z]+:\]/y, at)?.length ?? 1) - 1;
    }
    this.token = this.#read(at + 1);
    return source.slice(start, at).replaceAll("\\\n", "");
  }

  unexpected(detail = ""): CommandError {
    const { type, start, end } = this.token;
    const names: Record<string, string> = { end: "the end of the program", "\n": "a newline" };
    const found = names[type] ?? `\`${this.#source.slice(start, end)}'`;
    return this.error(`syntax error at ${found}${detail}`);
  }

  /** An error that shows its line, with a mark under the place. */
  error(message: string, at: number = this.token.start): CommandError {
    const lines = this.#source.slice(0, at).split("\n");
    const before = lines.at(-1)!.slice(-60);
    const after = this.#source.slice(at, at + 20).split("\n")[0];
    const mark = "^".padStart(before.length + 1);
    return new CommandError(`line ${lines.length}: ${message}\n  ${before}${after}\n  ${mark}`);
  }

  #match(pattern: RegExp, at: number): string | undefined {
    pattern.lastIndex = at;
    return pattern.exec(this.#source)?.[0];
  }

  #read(start: number): Token {
    for (let blank; (blank = this.#match(BLANK, start));) start += blank.length;
    const source = this.#source;
    if (start >= source.length) return { type: "end", text: "", start, end: start };
    if (source[start] === '"') return this.#string(start);
    const [number, name] = [this.#match(NUMBER, start), this.#match(NAME, start)];
    const text = number ?? name ?? this.#match(SYMBOL, start);
    if (!text) throw this.error(`invalid char '${source[start]}' in expression`, start);
    const end = start + text.length;
    let type = number ? "number" : text.replace("**", "^");
    if (name && !KEYWORDS.has(name)) {
      type = isBuiltin(name) ? "builtin" : source[end] === "(" ? "call" : "name";
    }
    return { type, text, start, end };
  }

  #string(start: number): Token {
    const source = this.#source;
    let at = start + 1;
    for (; source[at] !== '"'; at += source[at] === "\\" ? 2 : 1) {
      if (at >= source.length || source[at] === "\n") {
        throw this.error("unterminated string", start);
      }
    }
    return { type: "string", text: unescape(source.slice(start + 1, at)), start, end: at + 1 };
  }
}
