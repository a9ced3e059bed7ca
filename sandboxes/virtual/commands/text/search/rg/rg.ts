import { toBytes } from "../../../../../../src/core/bytes.ts";
import { type Program, unsupported } from "../../../../process/process.ts";
import { UTF8 } from "../../shared/codec.ts";
import { textTool } from "../../shared/tool.ts";
import type { Patterns } from "../patterns.ts";
import { type Display, scan, type Scope, scopeOf } from "../scan.ts";
import { fileTypes, type Target, targetsOf } from "./files.ts";
import { JsonPrinter } from "./json.ts";
import { type Haystack, haystackOf, patternsOf } from "./matcher.ts";
import { OPTIONS, type RgJob } from "./options.ts";
import { Printer } from "./printer.ts";

/** A NUL in the first buffer of this size makes a file binary. A later one ends a walk's search. */
const BUFFER = 1 << 16;

/** A file as UTF-8, without the byte order mark that says what it was. */
function withoutBom(bytes: Uint8Array): Uint8Array {
  const mark = bytes[0] << 8 | bytes[1];
  if (mark === 0xefbb && bytes[2] === 0xbf) return bytes.subarray(3);
  if (mark !== 0xfffe && mark !== 0xfeff) return bytes;
  return toBytes(new TextDecoder(mark === 0xfffe ? "utf-16le" : "utf-16be").decode(bytes));
}

class Ripgrep {
  readonly #job: RgJob;
  readonly #patterns: Patterns;
  readonly #printer: Printer;
  readonly #json: JsonPrinter | undefined;
  readonly #mode: string;
  readonly #scope: Scope;

  constructor(job: RgJob) {
    const { options } = job;
    const mode = job.lastOf("count", "countMatches", "matching", "notMatching", "json") ?? "lines";
    this.#job = job;
    this.#patterns = patternsOf(job);
    this.#printer = new Printer(job, this.#patterns);
    this.#mode = options.has("quiet") ? "quiet" : mode;
    this.#json = this.#mode === "json" ? new JsonPrinter(job) : undefined;
    this.#scope = scopeOf(job);
    this.#scope.tracksOffsets ||= mode === "json";
  }

  async run(): Promise<boolean> {
    const job = this.#job;
    const { operands } = job.options;
    const readsStdin = operands.length === 0 && job.process.piped;
    const targets = readsStdin ? [{ path: "-", isBelow: false }] : targetsOf(job);
    if (targets.length === 0 && operands.length === 0) {
      throw job.error("No files were searched, which means that a filter left none; try -uu");
    }
    const naming = job.lastOf("names", "noNames", "vimgrep");
    let isFound = false;
    for (const target of targets) {
      const bytes = job.tryRead(target.path);
      const showsName = naming ? naming !== "noNames" : target.isBelow || operands.length > 1;
      if (bytes && await this.#search(target, withoutBom(bytes), showsName)) isFound = true;
      if (isFound && this.#mode === "quiet") break;
    }
    this.#json?.finish();
    return isFound;
  }

  /** Searches one file, and tells whether that counts as a success. */
  async #search(
    { path, isBelow }: Target,
    bytes: Uint8Array,
    showsName: boolean,
  ): Promise<boolean> {
    const [job, mode] = [this.#job, this.#mode];
    const { options } = job;
    const nul = options.has("text") ? -1 : bytes.indexOf(0);
    const searchesBinary = !isBelow || options.has("binary") ||
      options.all("unrestricted").length > 2;
    const isBinary = nul >= 0 && nul < BUFFER;
    const stopsEarly = nul >= 0 && !searchesBinary;
    if (stopsEarly && (isBinary || mode.startsWith("count"))) return false;
    if (stopsEarly) bytes = bytes.subarray(0, bytes.lastIndexOf(10, nul - nul % BUFFER) + 1);
    const name = path === "-" ? "<stdin>" : path;
    const haystack = haystackOf(job, this.#patterns, bytes);
    const scope = { ...this.#scope };
    const isWithheld = mode === "lines" && isBinary;
    if (isWithheld || /quiet|atching/.test(mode)) scope.max = Math.min(scope.max, 1);
    const isCounting = mode === "count" || mode === "countMatches";
    const countsMatches = isCounting && !scope.inverts &&
      (mode === "countMatches" || job.lastOf("only", "multiline") !== undefined);
    let matchCount = 0;
    const matches = countsMatches
      ? (text: string): boolean => matchCount < (matchCount += haystack.spans(text).length)
      : haystack.matches;
    const display = isWithheld ? undefined : this.#display(name, showsName, haystack);
    const hits = await scan(job, haystack.records, { matches, scope, display });

    const label = (mark: string): string => name + (options.has("nulAfterName") ? "\0" : mark);
    const end = options.has("crlf") ? "\r\n" : "\n";
    if (isCounting && (hits > 0 || options.has("includeZero"))) {
      job.print((showsName ? label(":") : "") + (countsMatches ? matchCount : hits) + end);
    }
    if (mode === (hits > 0 ? "matching" : "notMatching")) job.print(label(end));
    if (hits > 0 && mode === "lines" && (isBinary || stopsEarly)) {
      const what = isBinary
        ? "binary file matches"
        : "WARNING: stopped searching binary file after match";
      const where = showsName ? `${name}: ` : "";
      job.print(`${where}${what} (found "\\0" byte around offset ${nul})\n`);
    }
    this.#json?.endFile(name, bytes.length);
    return hits > 0 !== (mode === "notMatching");
  }

  #display(name: string, showsName: boolean, haystack: Haystack): Display | undefined {
    if (this.#mode !== "lines") return this.#json?.display(name, haystack);
    const { before, after } = this.#scope;
    const hasContext = before + after > 0 && !this.#scope.showsAll;
    return this.#printer.display(showsName ? name : undefined, haystack, hasContext);
  }
}

function listFiles(job: RgJob): boolean {
  const end = job.options.has("nulAfterName") ? "\0" : "\n";
  const present = targetsOf(job).filter(({ path, isBelow }) => isBelow || job.tryRead(path));
  if (!job.options.has("quiet")) present.forEach(({ path }) => job.print(path + end));
  return present.length > 0;
}

/** Searches files and directories as ripgrep does, always in the order of their paths. */
export const rg: Program = textTool(
  { options: OPTIONS, codec: () => UTF8, failure: 2 },
  async (job) => {
    const { options } = job;
    if (/always|ansi/.test(options.get("color") ?? "")) {
      throw unsupported(
        "colour",
        "use --color=never",
      );
    }
    if (options.has("typeList")) {
      return fileTypes(job).forEach((globs, name) => job.print(`${name}: ${globs.join(", ")}\n`));
    }
    job.warns = !options.has("noMessages");
    const isFound = options.has("files") ? listFiles(job) : await new Ripgrep(job).run();
    job.status = isFound && options.has("quiet") ? 0 : job.status || Number(!isFound);
  },
);
