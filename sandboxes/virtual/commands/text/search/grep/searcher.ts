import { countByte } from "../../common/lines.ts";
import { parseChoice } from "../../common/values.ts";
import type { Patterns } from "../patterns.ts";
import { type Display, scan, type Scope, scopeOf, type Shown } from "../scan.ts";
import type { GrepJob } from "./options.ts";

/** GNU grep prints no line from the first buffer of this size that holds a NUL, nor after it. */
const BUFFER = 96 * 1024;

const BINARY_MODES = ["binary", "text", "without-match"] as const;

/** Searches one file after another, and prints what grep's options ask for. */
export class Searcher {
  readonly #job: GrepJob;
  readonly #patterns: Patterns;
  readonly #scope: Scope;
  readonly #mode: "quiet" | "matching" | "notMatching" | "count" | "lines";
  readonly #binaryMode: typeof BINARY_MODES[number];
  #hasShown = false;
  /** Whether a line of the current file went unprinted because it is binary. */
  #hasWithheld = false;

  constructor(job: GrepJob, patterns: Patterns) {
    const { options } = job;
    this.#job = job;
    this.#patterns = patterns;
    this.#scope = scopeOf(job);
    this.#mode = job.lastOf("quiet") ?? job.lastOf("matching", "notMatching") ??
      job.lastOf("count") ?? "lines";
    const implied = options.has("skipBinary") ? "without-match" : options.get("binaryFiles");
    this.#binaryMode = options.has("text")
      ? "text"
      : parseChoice(implied ?? "binary", "type", BINARY_MODES, 2);
  }

  /** Tells whether a line was selected. */
  async search(name: string, bytes: Uint8Array, showsName: boolean): Promise<boolean> {
    const [job, mode] = [this.#job, this.#mode];
    const nul = this.#binaryMode === "text" || job.separator === "\0" ? -1 : bytes.indexOf(0);
    const isBinary = this.#hasWithheld = nul >= 0 && nul < BUFFER;
    const textLines = nul < 0 ? Infinity : countByte(bytes.subarray(0, nul - nul % BUFFER), 10);
    const label = (mark: string): string =>
      job.text(name) + (job.options.has("nulAfterName") ? "\0" : mark);
    const prefix = showsName ? label : () => "";
    const display = mode === "lines" && !isBinary ? this.#display(prefix, textLines) : undefined;

    const scope = { ...this.#scope };
    if (!display && mode !== "count") scope.max = Math.min(scope.max, 1);
    if (isBinary && this.#binaryMode === "without-match") scope.max = 0;
    // In a binary file, a NUL ends a line too.
    const records = job.reader(nul < 0 ? bytes : bytes.map((byte) => byte || 10));
    const hits = await scan(job, records, { matches: this.#patterns.test, scope, display });

    if (mode === "count") job.print(`${prefix(":")}${hits}\n`);
    if (mode === (hits > 0 ? "matching" : "notMatching")) job.print(label("\n"));
    if (mode === "lines" && hits > 0 && this.#hasWithheld) job.warn(`${name}: binary file matches`);
    return hits > 0;
  }

  #display(prefix: (mark: string) => string, textLines: number): Display {
    const job = this.#job;
    const { options } = job;
    const [numbers, only] = [options.has("numbers"), options.has("only")];
    const { inverts, tracksOffsets } = this.#scope;
    const hasGaps = job.lastOf("before", "after", "context") && !options.has("noGap");
    const prefixes = { ":": prefix(":"), "-": prefix("-") };
    const print = ({ isHit, number, offset, text }: Shown, start: number, end: number): void => {
      const part = text.slice(start, end);
      if (this.#binaryMode !== "text" && (number > textLines || !part.isWellFormed())) {
        this.#hasWithheld = true;
        return;
      }
      const mark = isHit ? ":" : "-";
      const where = (numbers ? number + mark : "") +
        (tracksOffsets ? offset + job.sizeOf(text.slice(0, start)) + mark : "");
      job.print(prefixes[mark] + where + part + job.separator);
    };
    return {
      gap: () => {
        if (hasGaps && this.#hasShown) job.print(`${job.textOption("gap") ?? "--"}\n`);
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
