import { type Input, parseChoice } from "../../../command/mod.ts";
import type { Patterns } from "../patterns.ts";
import { type Display, readBuffer, scan, type Scope, scopeOf, type Shown } from "../scan.ts";
import type { GrepContext } from "./options.ts";

/** GNU grep prints no line from the first buffer of this size that holds a NUL, nor after it. */
const BUFFER = 96 * 1024;

const BINARY_MODES = ["binary", "text", "without-match"] as const;

/** Searches one file after another, and prints what grep's options ask for. */
export class Searcher {
  readonly #ctx: GrepContext;
  readonly #patterns: Patterns;
  readonly #scope: Scope;
  readonly #mode: "quiet" | "matching" | "notMatching" | "count" | "lines";
  readonly #binaryMode: typeof BINARY_MODES[number];
  #hasShown = false;
  /** Whether the buffers of the current file have had a NUL so far. */
  #hasNul = false;
  /** Whether a line of the current file went unprinted because it is binary. */
  #hasWithheld = false;

  constructor(ctx: GrepContext, patterns: Patterns) {
    const { options } = ctx;
    this.#ctx = ctx;
    this.#patterns = patterns;
    this.#scope = scopeOf(ctx);
    this.#mode = ctx.options.lastOf("quiet") ?? ctx.options.lastOf("matching", "notMatching") ??
      ctx.options.lastOf("count") ?? "lines";
    const implied = options.has("skipBinary") ? "without-match" : options.get("binaryFiles");
    this.#binaryMode = options.has("text")
      ? "text"
      : parseChoice(implied ?? "binary", "type", BINARY_MODES, 2);
  }

  /** Tells whether a line was selected. */
  async search(name: string, input: Input, showsName: boolean): Promise<boolean> {
    const [ctx, mode] = [this.#ctx, this.#mode];
    const start = input.source.position;
    this.#hasNul = false;
    const text = input.derive(this.#buffers(input));
    const records = ctx.lines(text);
    await records.fill();
    const isBinary = this.#hasWithheld = this.#hasNul;
    const label = (mark: string): string =>
      ctx.text(name) + (ctx.options.has("nulAfterName") ? "\0" : mark);
    const prefix = showsName ? label : () => "";
    const display = mode === "lines" && !isBinary ? this.#display(prefix) : undefined;

    const scope = { ...this.#scope };
    if (!display && mode !== "count") scope.max = Math.min(scope.max, 1);
    if (isBinary && this.#binaryMode === "without-match") scope.max = 0;
    const hits = await scan(ctx, records, { matches: this.#patterns.test, scope, display });
    // The rest of a file stays for the next command, as in `{ grep -m1 x; cat; } < file`.
    records.close();
    if (input.remaining !== undefined) input.source.position = start + text.source.position;
    text.hold(0);

    if (mode === "count") ctx.print(`${prefix(":")}${hits}\n`);
    if (mode === (hits > 0 ? "matching" : "notMatching")) ctx.print(label("\n"));
    if (mode === "lines" && hits > 0 && this.#hasWithheld) ctx.warn(`${name}: binary file matches`);
    return hits > 0;
  }

  /** In a binary file a NUL ends a line too. */
  async *#buffers(input: Input): AsyncGenerator<Uint8Array> {
    const isText = this.#binaryMode === "text" || this.#ctx.separator === "\0";
    for (let bytes; (bytes = await readBuffer(input, BUFFER)).length > 0;) {
      const hasNul = !isText && bytes.includes(0);
      this.#hasNul ||= hasNul;
      yield hasNul ? bytes.map((byte) => byte || 10) : bytes;
    }
  }

  #display(prefix: (mark: string) => string): Display {
    const ctx = this.#ctx;
    const { options } = ctx;
    const [numbers, only] = [options.has("numbers"), options.has("only")];
    const { inverts, tracksOffsets } = this.#scope;
    const hasGaps = ctx.options.lastOf("before", "after", "context") && !options.has("noGap");
    const prefixes = { ":": prefix(":"), "-": prefix("-") };
    const print = ({ isHit, number, offset, text }: Shown, start: number, end: number): void => {
      const part = text.slice(start, end);
      if (this.#binaryMode !== "text" && (this.#hasNul || !part.isWellFormed())) {
        this.#hasWithheld = true;
        return;
      }
      const mark = isHit ? ":" : "-";
      const where = (numbers ? number + mark : "") +
        (tracksOffsets ? offset + ctx.sizeOf(text.slice(0, start)) + mark : "");
      ctx.printLine(prefixes[mark] + where + part);
    };
    return {
      gap: () => {
        if (hasGaps && this.#hasShown) ctx.print(`${ctx.text(ctx.options.get("gap")) ?? "--"}\n`);
        this.#hasShown = true;
      },
      line: (shown) => {
        if (!only) return print(shown, 0, shown.text.length);
        if (shown.isHit === inverts) return;
        for (const { start, end } of this.#patterns.regexFor(shown.text).all(shown.text)) {
          if (start < end) print(shown, start, end);
        }
      },
    };
  }
}
