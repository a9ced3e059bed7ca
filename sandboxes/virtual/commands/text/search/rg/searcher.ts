import type { Patterns } from "../patterns.ts";
import { type Display, scan, type Scope, scopeOf, type Target } from "../scan.ts";
import { transcoderOf } from "./encoding.ts";
import { JsonPrinter } from "./json.ts";
import { type Haystack, haystackOf, patternsOf } from "./matcher.ts";
import { labelOf, lineEndOf, type RgJob } from "./options.ts";
import { Printer } from "./printer.ts";

/** A NUL in the first buffer of this size makes a file binary. A later one only cuts it short. */
const BUFFER = 1 << 16;

const MODES = ["count", "countMatches", "matching", "notMatching", "json"] as const;

/** One file, ready for a search. */
interface File {
  name: string;
  showsName: boolean;
  bytes: Uint8Array;
  /** The offset of the first NUL, unless that does not matter. */
  nul: number | undefined;
  /** Whether the search ends at that NUL, as it does in a file that a walk found. */
  stopsAtNul: boolean;
}

/** Searches one file after another, and prints what rg's options ask for. */
export class Searcher {
  readonly #job: RgJob;
  readonly #patterns: Patterns;
  readonly #printer: Printer;
  readonly #json: JsonPrinter | undefined;
  readonly #mode: typeof MODES[number] | "quiet" | "lines";
  readonly #scope: Scope;
  readonly #toUtf8: (bytes: Uint8Array) => Uint8Array;

  constructor(job: RgJob) {
    this.#job = job;
    this.#toUtf8 = transcoderOf(job);
    this.#patterns = patternsOf(job);
    this.#printer = new Printer(job, this.#patterns);
    this.#mode = job.lastOf("quiet") ?? job.lastOf(...MODES) ?? "lines";
    this.#json = this.#mode === "json" ? new JsonPrinter(job) : undefined;
    this.#scope = { ...scopeOf(job), marksSurplus: true };
    this.#scope.tracksOffsets ||= this.#mode === "json";
  }

  /** Tells whether the search of a file counts as a success. */
  async search(
    { path, isBelow }: Target,
    content: Uint8Array,
    showsName: boolean,
  ): Promise<boolean> {
    const [job, mode] = [this.#job, this.#mode];
    const { options } = job;
    const bytes = this.#toUtf8(content);
    const at = options.has("text") ? -1 : bytes.indexOf(0);
    const searchesBinary = !isBelow || options.has("binary") ||
      options.all("unrestricted").length > 2;
    const stopsAtNul = at >= 0 && !searchesBinary;
    const isCounting = mode === "count" || mode === "countMatches";
    if (stopsAtNul && (at < BUFFER || isCounting)) return false;
    const file: File = {
      name: path === "-" ? "<stdin>" : path,
      showsName,
      bytes: stopsAtNul ? bytes.subarray(0, bytes.lastIndexOf(10, at - at % BUFFER) + 1) : bytes,
      nul: stopsAtNul || (at >= 0 && at < BUFFER) ? at : undefined,
      stopsAtNul,
    };
    if (isCounting) return await this.#count(file);
    if (mode === "lines" || mode === "json") return await this.#show(file);
    const isWanted = await this.#hasMatch(file) !== (mode === "notMatching");
    if (isWanted && mode !== "quiet") job.print(labelOf(job, file.name, lineEndOf(job)));
    return isWanted;
  }

  /** Prints what comes after the last file. */
  finish(): void {
    this.#json?.finish();
  }

  async #hasMatch({ bytes }: File): Promise<boolean> {
    const { records, matches } = haystackOf(this.#job, this.#patterns, bytes);
    const scope = { ...this.#scope, max: Math.min(this.#scope.max, 1) };
    return await scan(this.#job, records, { matches, scope }) > 0;
  }

  async #count({ name, showsName, bytes }: File): Promise<boolean> {
    const [job, scope] = [this.#job, this.#scope];
    const haystack = haystackOf(job, this.#patterns, bytes);
    const countsSpans = !scope.inverts &&
      (this.#mode === "countMatches" || job.lastOf("only", "multiline"));
    let spans = 0;
    const hasSpans = (text: string): boolean => {
      const { length } = haystack.spans(text);
      spans += length;
      return length > 0;
    };
    const hits = await scan(job, haystack.records, {
      matches: countsSpans ? hasSpans : haystack.matches,
      scope,
    });
    if (hits > 0 || job.options.has("includeZero")) {
      job.print((showsName ? labelOf(job, name, ":") : "") + (spans || hits) + lineEndOf(job));
    }
    return hits > 0;
  }

  async #show(file: File): Promise<boolean> {
    const { name, showsName, bytes, nul, stopsAtNul } = file;
    const isWithheld = !this.#json && nul !== undefined && !stopsAtNul;
    const haystack = haystackOf(this.#job, this.#patterns, bytes);
    const how = {
      matches: haystack.matches,
      scope: this.#scope,
      display: this.#display(file, haystack),
    };
    const isFound = isWithheld
      ? await this.#hasMatch(file)
      : await scan(this.#job, haystack.records, how) > 0;
    if (this.#json) this.#json.endFile(name, bytes.length);
    else if (isFound && nul !== undefined) {
      const what = isWithheld
        ? "binary file matches"
        : "WARNING: stopped searching binary file after match";
      const where = showsName ? `${name}: ` : "";
      this.#job.print(`${where}${what} (found "\\0" byte around offset ${nul})\n`);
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
