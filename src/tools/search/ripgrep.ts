// Every search is ripgrep's. A sandbox that lacks it lends its files to one that has it, so the
// answers are the same everywhere, and no pattern is ever run as a RegExp of the host.
import { EncodingError, isPlainText, tryDecodeTextFile } from "../../core/decode.ts";
import { messageOf } from "../../core/errors.ts";
import { basename } from "../../core/paths.ts";
import { quote } from "../../core/quote.ts";
import type { Sandbox } from "../../core/sandbox.ts";
import { readBytes } from "../../core/sandbox_files.ts";
import { fitting } from "../file_tool.ts";
import type { Searcher } from "./searcher.ts";

/** Creates a temporary sandbox that has `rg` and these files. */
export type CreateScratch = (files: Record<string, Uint8Array>) => Sandbox;

/** One line of ripgrep's output. */
export interface Row {
  file: string;
  /** A count, or `12:text` for a match and `12-text` for context. */
  text: string;
}

/** What to search: a directory's files in ripgrep's own way, or files that were asked for. */
export interface Targets {
  paths: readonly string[];
  /** Whether `paths` came from a walk, which skips binary files. */
  areWalked?: boolean;
}

interface Copy {
  path: string;
  bytes: Uint8Array;
}

const COMMON_FLAGS = "--no-config --hidden --no-ignore-global --no-ignore-exclude " +
  "--no-ignore-dot '--glob=!.git' --null --with-filename --no-heading --color=never";

const MAX_COMMAND_LENGTH = 60_000;
const PARALLEL_READS = 8;
const BATCH_BYTES = 4 * 1024 * 1024;
const BATCH_FILES = 2000;

/** The `rg` of a sandbox, if it has one. */
export function ripgrepOf(sandbox: Sandbox): string | undefined {
  return sandbox.rgPath ?? (sandbox.commands?.includes("rg") ? "rg" : undefined);
}

function parseRows(output: string): Row[] {
  const rows: Row[] = [];
  // A name may hold a newline, and a line of text may hold a NUL, so the two take turns.
  for (let at = 0, nul; (nul = output.indexOf("\0", at)) >= 0;) {
    const end = output.indexOf("\n", nul) + 1 || output.length;
    const file = output.slice(at, nul).replace(/^--\r?\n/, "");
    rows.push({ file, text: output.slice(nul + 1, end).replace(/\r?\n$/, "") });
    at = end;
  }
  return rows;
}

export class Ripgrep {
  #engine: string[] = [];
  /** The copied files whose text is not UTF-8. */
  readonly notUtf8 = new Set<string>();

  constructor(
    readonly sandbox: Sandbox,
    readonly searcher: Searcher,
    private readonly createScratch: CreateScratch,
  ) {}

  /** The files, binary or not, with a line that `args` select. The sandbox must have ripgrep. */
  async filesWith(args: readonly string[], paths: readonly string[]): Promise<string[]> {
    const rows = await this.#run(this.sandbox, ["--text", "-c", "-m1", ...args], paths);
    return rows.map(({ file }) => file);
  }

  /** Runs `rg` with `args`, which hold the pattern. */
  async search(args: readonly string[], targets: Targets): Promise<Row[]> {
    try {
      return await this.#search([...this.#engine, ...args], targets);
    } catch (error) {
      // The fast engine refuses look-around, backreferences and a literal `{`. ripgrep's own
      // fallback would also take a `\n` outside multiline mode, and then find nothing.
      if (this.#engine.length > 0 || !messageOf(error).includes("regex parse error")) throw error;
      this.#engine = ["--pcre2"];
      return await this.search(args, targets).catch(() => Promise.reject(error));
    }
  }

  async #search(args: readonly string[], targets: Targets): Promise<Row[]> {
    if (ripgrepOf(this.sandbox)) {
      const flags = targets.areWalked ? args : ["--text", ...args];
      return await this.#run(this.sandbox, flags, targets.paths);
    }
    const batches: Row[][] = [];
    for await (const batch of this.#load(targets)) {
      const copies = batch.map(({ bytes }, index) => [`/copies/${index}`, bytes] as const);
      const scratch = this.createScratch({
        "/copies/empty": new Uint8Array(),
        ...Object.fromEntries(copies),
      });
      const rows = await this.#run(scratch, ["--text", ...args], ["/copies"])
        .finally(() => scratch.destroy());
      batches.push(
        rows.map(({ file, text }) => ({ file: batch[Number(basename(file))].path, text })),
      );
    }
    return batches.flat();
  }

  async #run(sandbox: Sandbox, args: readonly string[], paths: readonly string[]): Promise<Row[]> {
    const program = quote(ripgrepOf(sandbox)!);
    const start = `command ${program} ${COMMON_FLAGS} ${args.map(quote).join(" ")} --`;
    let output = "";
    for (let waiting = paths.map(quote); waiting.length > 0;) {
      const some = fitting(waiting, MAX_COMMAND_LENGTH, (path) => path.length + 1);
      waiting = waiting.slice(some.length);
      output += await this.searcher.run(sandbox, `${start} ${some.join(" ")}`);
    }
    return parseRows(output);
  }

  /** Gives at least one batch, so that a bad pattern is reported even without files. */
  async *#load({ paths, areWalked }: Targets): AsyncGenerator<Copy[]> {
    let batch: Copy[] = [];
    let size = 0;
    for (let at = 0; at < paths.length; at += PARALLEL_READS) {
      this.searcher.signal.throwIfAborted();
      if (size >= BATCH_BYTES || batch.length >= BATCH_FILES) {
        yield batch;
        [batch, size] = [[], 0];
      }
      await Promise.all(
        paths.slice(at, at + PARALLEL_READS).map(async (path) => {
          try {
            const bytes = await readBytes(this.sandbox, path);
            const decoded = isPlainText(bytes) || tryDecodeTextFile(bytes);
            if (decoded instanceof EncodingError) {
              if (!decoded.isBinary) this.notUtf8.add(path);
              else if (areWalked) return;
            }
            batch.push({ path, bytes });
            size += bytes.length;
          } catch (error) {
            this.searcher.warn(messageOf(error));
          }
        }),
      );
    }
    yield batch;
  }
}
