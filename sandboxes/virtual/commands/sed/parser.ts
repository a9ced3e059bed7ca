import { CommandError, type Context } from "../../command/mod.ts";
import { compile } from "../../command/regex.ts";
import type { Regex } from "../../lib/regex/regex.ts";
import { escapeChar } from "../../lib/regex/syntax.ts";
import { type Address, Instruction } from "./script.ts";
import { parseReplacement, unescape } from "./text.ts";

const BRACKET = /\[\^?\]?(?:\[([:.=])[^\n]{0,20}?\1\]|[^\]\n])*\]/y;

class Parser {
  readonly #ctx: Context;
  readonly #source: string;
  readonly #program: Instruction[] = [];
  readonly #openBlocks: Instruction[] = [];
  readonly #labels = new Map<string, number>();
  #at = 0;

  constructor(ctx: Context, source: string) {
    this.#ctx = ctx;
    this.#source = source;
  }

  parse(): Instruction[] {
    for (this.#take(/[\s;]*/y); this.#at < this.#source.length; this.#take(/[\s;]*/y)) {
      const instruction = new Instruction();
      this.#addresses(instruction);
      instruction.name = this.#take(/[^\n;]/uy) ?? this.#fail("missing command");
      this.#operands(instruction);
      if (!"#:}v".includes(instruction.name)) this.#program.push(instruction);
    }
    if (this.#openBlocks.length > 0) this.#fail("unmatched `{'");
    for (const jump of this.#program.filter(({ name }) => "btT".includes(name))) {
      jump.number = jump.text ? this.#labels.get(jump.text) : this.#program.length;
      if (jump.number === undefined) this.#fail(`can't find label for jump to \`${jump.text}'`);
    }
    return this.#program;
  }

  #fail(message: string): never {
    throw new CommandError(`-e expression #1, char ${this.#at}: ${message}`);
  }

  /** Takes what a sticky RegExp matches here, and gives its first group or else all of it. */
  #take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#source);
    if (found) this.#at = pattern.lastIndex;
    return found?.[1] ?? found?.[0];
  }

  #number(pattern: RegExp): number | undefined {
    const digits = this.#take(pattern);
    return digits === undefined ? undefined : Number(digits);
  }

  #addresses(instruction: Instruction): void {
    const from = instruction.from = this.#address();
    if (from && "count" in from) this.#fail("invalid usage of +N or ~N as first address");
    if (from && this.#take(/[ \t]*,[ \t]*/y)) {
      instruction.to = this.#address() ?? this.#fail("unexpected `,'");
    }
    instruction.negated = this.#take(/[ \t]*!/y) !== undefined;
    this.#take(/[ \t]*/y);
    const mayStartEarly = instruction.to
      ? instruction.to.kind === "pattern"
      : this.#source[this.#at] === "r";
    if (from?.kind === "line" && from.line === 0 && !mayStartEarly) {
      this.#fail("invalid usage of line address 0");
    }
  }

  #address(): Address | undefined {
    const line = this.#number(/\d+/y);
    if (line !== undefined) {
      const step = this.#number(/[ \t]*~[ \t]*(\d*)/y);
      return step ? { kind: "step", line, step } : { kind: "line", line };
    }
    const sign = this.#take(/[$+~]/y);
    if (sign === "$") return { kind: "last" };
    if (sign) {
      return { kind: sign === "+" ? "following" : "multiple", count: this.#number(/\d*/y)! };
    }
    const delimiter = this.#take(/\/|\\(.)/uy);
    if (!delimiter) return undefined;
    const source = this.#delimited(delimiter, true) ?? this.#fail("unterminated address regex");
    return { kind: "pattern", regex: this.#regex(source, this.#take(/[ \tIM]*/y)!) };
  }

  /** The text up to a delimiter, which loses its backslash inside. */
  #delimited(delimiter: string, isRegex: boolean): string | undefined {
    let text = "";
    for (let token; (token = this.#take(/\\.|[^\n\\]/suy)) !== delimiter;) {
      if (token === undefined) return undefined;
      if (isRegex && token === "[") {
        const start = --this.#at;
        if (this.#take(BRACKET) === undefined) return undefined;
        token = this.#source.slice(start, this.#at);
      }
      const isPlain = token === `\\${delimiter}` && (isRegex || delimiter !== "&");
      text += isPlain || token === "\\\n" ? token.slice(1) : token;
    }
    return text;
  }

  #regex(source: string, flags: string): Regex | undefined {
    if (source === "") {
      return /[IM]/i.test(flags)
        ? this.#fail("cannot specify modifiers on empty regexp")
        : undefined;
    }
    const multiline = /m/i.test(flags);
    // With -z, M still keeps `.` from a newline, but the anchors no longer match at one.
    if (multiline && this.#ctx.separator === "\0") {
      source = source.replace(/^\^/, "\\`").replace(/(?<!\\)\$$/, "\\'");
    }
    return compile(this.#ctx, [source], {
      syntax: this.#ctx.options.has("extended") ? "extended" : "basic",
      sed: true,
      ignoreCase: /i/i.test(flags),
      multiline,
    });
  }

  #operands(instruction: Instruction): void {
    const { name, from, to } = instruction;
    if (from && "#:}".includes(name)) this.#fail(`${name} doesn't want any addresses`);
    if (to && "qQ".includes(name)) this.#fail("command only uses one address");
    if ("aic".includes(name)) instruction.text = this.#text();
    else if ("#e".includes(name)) instruction.text = this.#take(/[ \t]*([^\n]*)/y);
    else if ("rRwW".includes(name)) instruction.text = this.#fileName();
    else if (":btTv".includes(name)) this.#label(instruction);
    else if (name === "{") this.#openBlocks.push(instruction);
    else if (name === "s") this.#substitution(instruction);
    else {
      if (name === "}") {
        (this.#openBlocks.pop() ?? this.#fail("unexpected `}'")).number = this.#program.length;
      } else if (name === "y") instruction.translate = this.#translation();
      else if ("lqQ".includes(name)) instruction.number = this.#number(/[ \t]*(\d+)/y);
      else if (!"=dDFgGhHnNpPxz".includes(name)) this.#fail(`unknown command: \`${name}'`);
      this.#end("extra characters after command");
    }
  }

  #end(complaint: string): void {
    if (this.#take(/[ \t\r]*(?=[\n;}#]|$)/y) === undefined) this.#fail(complaint);
  }

  #label(instruction: Instruction): void {
    const label = instruction.text = this.#take(/[ \t]*([^\s;}#]*)/y)!;
    if (instruction.name !== ":") return;
    this.#labels.set(label || this.#fail('":" lacks a label'), this.#program.length);
  }

  #fileName(): string {
    return this.#take(/[ \t]*([^\n]*)/y) || this.#fail("missing filename in r/R/w/W commands");
  }

  /** The lines that `a`, `i` and `c` print, with a final newline. `$a\` has none at all. */
  #text(): string {
    if (this.#take(/[ \t]*$/y) !== undefined) this.#fail("expected \\ after `a', `c' or `i'");
    if (this.#take(/[ \t]*\\\n?$/y)) return "";
    this.#take(/[ \t]*(?:\\\n?)?/y);
    let text = "";
    for (let part; (part = this.#take(/\\.?|[^\\\n]+/sy));) text += part === "\\" ? "" : part;
    return `${unescape(text, this.#ctx.codec)}\n`;
  }

  #sides(name: string): [string, string] {
    const unterminated = (): never => this.#fail(`unterminated \`${name}' command`);
    const delimiter = this.#take(/[^\n\\]/uy) ?? unterminated();
    const left = this.#delimited(delimiter, name === "s") ?? unterminated();
    return [left, this.#delimited(delimiter, false) ?? unterminated()];
  }

  #translation(): (text: string) => string {
    const [from, to] = this.#sides("y").map((side) => [...unescape(side, this.#ctx.codec)]);
    if (from.length !== to.length) this.#fail("strings for `y' command are different lengths");
    const mapping = new Map(from.map((one, i): [string, string] => [one, to[i]]).reverse());
    const changed = new RegExp(`[${from.map(escapeChar).join("")}]`, "gu");
    return (text) => text.replace(changed, (one) => mapping.get(one)!);
  }

  #substitution(instruction: Instruction): void {
    const [source, text] = this.#sides("s");
    const flags = this.#take(/[gpiImMe\d \t]*/y)!;
    if (/g.*g|p.*p|\d\D+\d/.test(flags)) this.#fail("multiple options of one kind to `s' command");
    const nth = Number(/\d+/.exec(flags)?.[0] ?? 1);
    if (nth === 0) this.#fail("number option to `s' command may not be zero");
    if (this.#take(/w/y)) instruction.text = this.#fileName();
    else this.#end("unknown option to `s'");
    const regex = this.#regex(source, flags);
    const { replacement, addsBytes, highestGroup } = parseReplacement(text, this.#ctx.codec);
    if (regex && highestGroup > regex.groups) {
      this.#fail(`invalid reference \\${highestGroup} on \`s' command's RHS`);
    }
    const [global, prints, executes] = ["g", "p", "e"].map((flag) => flags.includes(flag));
    instruction.substitution = { regex, replacement, addsBytes, nth, global, prints, executes };
  }
}

/** Parses a script, in the command's view of text, into instructions whose jumps are resolved. */
export function parseScript(ctx: Context, source: string): Instruction[] {
  return new Parser(ctx, source).parse();
}
