import type { Input } from "../../../command/mod.ts";
import type { Patterns } from "../patterns.ts";
import { type Display, readBuffer, scan, type Scope, scopeOf, type Target } from "../scan.ts";
import { transcoderOf } from "./encoding.ts";
import { JsonPrinter } from "./json.ts";
import { type Haystack, haystackOf } from "./matcher.ts";
import { labelOf, lineEndOf, type RgContext } from "./options.ts";
import { Printer } from "./printer.ts";

/** A NUL in the first buffer of this size makes a file binary. A later one only cuts it short. */
const BUFFER = 1 << 16;

const MODES = ["count", "countMatches", "matching", "notMatching", "json"] as const;

/** One file, ready for a search. */
interface File {
  name: string;
  showsName: boolean;
  /** Whether the search ends at a NUL, as it does in a file that a walk found. */
  stopsAtNul: boolean;
  /** How many bytes have been read. */
  size: number;
  /** The offset of the first NUL so far, unless that does not matter. */
  nul?: number;
}

/** The buffers of a file. Where a NUL ends the search, they end with the line before its buffer. */
async function* buffersOf(input: Input, file: File, isText: boolean): AsyncGenerator<Uint8Array> {
  let unfinished: Uint8Array[] = [];
  for (let bytes; (bytes = await readBuffer(input, BUFFER)).length > 0;) {
    const at = isText ? -1 : bytes.indexOf(0);
    if (at >= 0 && (file.stopsAtNul || file.size === 0)) file.nul ??= file.size + at;
    if (at >= 0 && file.stopsAtNul) return;
    file.size += bytes.length;
    const end = file.stopsAtNul ? bytes.lastIndexOf(10) + 1 : bytes.length;
    if (end > 0) yield* [...unfinished, bytes.subarray(0, end)];
    unfinished = end > 0 ? [bytes.subarray(end)] : [...unfinished, bytes];
  }
  yield* unfinished;
}

/** Searches one file after another, and prints what rg's options ask for. */
export class Searcher {
  readonly #ctx: RgContext;
  readonly #patterns: Patterns;
  readonly #printer: Printer;
  readonly #json: JsonPrinter | undefined;
  readonly #mode: typeof MODES[number] | "quiet" | "lines";
  readonly #scope: Scope;
  readonly #toUtf8: (input: Input) => Promise<Input>;

  constructor(ctx: RgContext, patterns: Patterns) {
    this.#ctx = ctx;
    this.#toUtf8 = transcoderOf(ctx);
    this.#patterns = patterns;
    this.#printer = new Printer(ctx, this.#patterns);
    this.#mode = ctx.options.lastOf("quiet") ?? ctx.options.lastOf(...MODES) ?? "lines";
    this.#json = this.#mode === "json" ? new JsonPrinter(ctx) : undefined;
    const showsAll = ctx.options.lastOf("passthru", "after", "before", "context") === "passthru";
    this.#scope = { ...scopeOf(ctx), showsAll, marksSurplus: true };
    this.#scope.tracksOffsets ||= this.#mode === "json";
  }

  /** Tells whether the search of a file counts as a success. */
  async search(
    { path, isBelow }: Target,
    content: Input,
    showsName: boolean,
  ): Promise<boolean> {
    const ctx = this.#ctx;
    const { options } = ctx;
    const stopsAtNul = isBelow && !options.has("binary") && options.count("unrestricted") <= 2;
    const file: File = { name: path === "-" ? "<stdin>" : path, showsName, stopsAtNul, size: 0 };
    const input = content.derive(buffersOf(await this.#toUtf8(content), file, options.has("text")));
    await input.peek(1);
    if (stopsAtNul && file.nul! < BUFFER) return false;
    const haystack = await haystackOf(ctx, this.#patterns, input);
    return await this.#report(file, haystack).finally(() => input.hold(0));
  }

  async #report(file: File, haystack: Haystack): Promise<boolean> {
    const [ctx, mode] = [this.#ctx, this.#mode];
    if (mode === "count" || mode === "countMatches") return await this.#count(file, haystack);
    if (mode === "lines" || mode === "json") return await this.#show(file, haystack);
    const isWanted = await this.#hasMatch(haystack) !== (mode === "notMatching");
    if (isWanted && mode !== "quiet") ctx.print(labelOf(ctx, file.name, lineEndOf(ctx)));
    return isWanted;
  }

  /** Prints what comes after the last file. */
  finish(): void {
    this.#json?.finish();
  }

  async #hasMatch({ records, matches }: Haystack): Promise<boolean> {
    const scope = { ...this.#scope, max: Math.min(this.#scope.max, 1) };
    return await scan(this.#ctx, records, { matches, scope }) > 0;
  }

  async #count(file: File, haystack: Haystack): Promise<boolean> {
    const [ctx, scope] = [this.#ctx, this.#scope];
    const { name, showsName, stopsAtNul } = file;
    const countsSpans = !scope.inverts &&
      (this.#mode === "countMatches" || ctx.options.lastOf("only", "multiline"));
    let spans = 0;
    const hasSpans = (text: string): boolean => {
      const { length } = haystack.spans(text);
      spans += length;
      return length > 0;
    };
    const hits = await scan(ctx, haystack.records, {
      matches: countsSpans ? hasSpans : haystack.matches,
      scope,
    });
    if (stopsAtNul && file.nul !== undefined) return false;
    if (hits > 0 || ctx.options.has("includeZero")) {
      ctx.print((showsName ? labelOf(ctx, name, ":") : "") + (spans || hits) + lineEndOf(ctx));
    }
    return hits > 0;
  }

  async #show(file: File, haystack: Haystack): Promise<boolean> {
    const { name, showsName, stopsAtNul } = file;
    const isWithheld = !this.#json && file.nul !== undefined && !stopsAtNul;
    const how = {
      matches: haystack.matches,
      scope: this.#scope,
      display: this.#display(file, haystack),
    };
    const isFound = isWithheld
      ? await this.#hasMatch(haystack)
      : await scan(this.#ctx, haystack.records, how) > 0;
    if (this.#json) this.#json.endFile(name, file.size);
    else if (isFound && file.nul !== undefined) {
      const what = isWithheld
        ? "binary file matches"
        : "WARNING: stopped searching binary file after match";
      const where = showsName ? `${name}: ` : "";
      this.#ctx.print(`${where}${what} (found "\\0" byte around offset ${file.nul})\n`);
    }
    return isFound;
  }

  #display({ name, showsName }: File, haystack: Haystack): Display {
    if (this.#json) return this.#json.display(name, haystack);
    const { before, after, showsAll } = this.#scope;
    const hasContext = before + after > 0 && !showsAll;
    return this.#printer.display(showsName ? name : undefined, haystack, hasContext);
  }
}
