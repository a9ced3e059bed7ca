import { z } from "zod";
import { defineTool } from "../core/tool.ts";
import { checkConfig, type SearchConfig, settingsOf } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { checkSize, fitting, inspect, MAX_LOADED_BYTES, noteOf, withNote } from "./file_tool.ts";
import type { GrepCount, GrepInput, GrepMatch, GrepOutput, GrepTool } from "./grep_types.ts";
import { PathGuard } from "./path_guard.ts";
import { fileFilter } from "./search/file_filter.ts";
import { listSearchable } from "./search/gitignore.ts";
import { filesOfPage, showMatches, toCounts, toMatches } from "./search/matches.ts";
import { type CreateScratch, Ripgrep, ripgrepOf, type Targets } from "./search/ripgrep.ts";
import { Searcher } from "./search/searcher.ts";
import { DEFAULT_MAX_OUTPUT_LENGTH } from "./shell_run.ts";
import type { Site } from "./site.ts";

const DEFAULT_HEAD_LIMIT = 250;

const count = z.int().nullish();
const flag = z.boolean().nullish();
const INPUT = z.object({
  "pattern": z.string(),
  "path": z.string().nullish().describe("A file or directory"),
  "glob": z.string().nullish().describe("Such as *.{ts,tsx}"),
  "type": z.string().nullish().describe("Such as py, js, rust"),
  "output_mode": z.enum(["files_with_matches", "content", "count"]).nullish(),
  "-i": flag,
  "-n": flag,
  "-B": count,
  "-A": count,
  "-C": count,
  "head_limit": count.describe(`Default ${DEFAULT_HEAD_LIMIT}`),
  "offset": count.describe("Results to skip"),
  "multiline": flag,
});

/** Read shows CRLF as LF, so a newline in a pattern has to match both. */
function withEitherLineEnd(pattern: string): string {
  let isInClass = false;
  return pattern.replace(/\\.|\[:\w+:\]|[[\]\n]/gs, (token) => {
    if (token === "[" || token === "]") isInClass = token === "[";
    return !isInClass && (token === "\n" || token === "\\n") ? "(?:\\r?\\n)" : token;
  });
}

function patternArguments({ pattern, "-i": ignoresCase, multiline }: GrepInput): string[] {
  const flags = ignoresCase ? ["-i"] : [];
  if (!multiline) return [...flags, "-e", pattern];
  return [...flags, "--multiline", "--multiline-dotall", "-e", withEitherLineEnd(pattern)];
}

/** One call of Grep. It counts the matches first, and then fetches only the lines of its page. */
class Search {
  readonly #offset: number;
  readonly #limit: number;

  constructor(
    private readonly input: GrepInput,
    private readonly ripgrep: Ripgrep,
    private readonly maxLength: number,
  ) {
    const negative = (["-A", "-B", "-C", "head_limit", "offset"] as const)
      .find((name) => (input[name] ?? 0) < 0);
    if (negative) throw new Error(`${negative} cannot be negative`);
    this.#offset = input.offset ?? 0;
    // Models pass 0 to mean "all". No page can hold more results than characters.
    this.#limit = Math.min((input.head_limit ?? DEFAULT_HEAD_LIMIT) || Infinity, maxLength);
  }

  async count(targets: Targets): Promise<GrepCount[]> {
    // In multiline mode ripgrep would count matches, where all else here is by the line.
    const byLine = this.input.multiline ?? false;
    const args = [byLine ? "--line-number" : "--count", ...patternArguments(this.input)];
    return toCounts(await this.ripgrep.search(args, targets), byLine);
  }

  async answer(counts: GrepCount[]): Promise<GrepOutput> {
    const total = counts.reduce((sum, { count }) => sum + count, 0);
    if (this.input.output_mode === "content") {
      const matches = await this.#matches(counts);
      return { matches, total_matches: total, ...this.#position(matches.length, total) };
    }
    const wanted = counts.slice(this.#offset, this.#offset + this.#limit);
    const page = fitting(wanted, this.maxLength, ({ file }) => file.length + 8);
    const note = this.#position(page.length, counts.length);
    if (this.input.output_mode === "count") return { counts: page, total, ...note };
    return { files: page.map(({ file }) => file), count: counts.length, ...note };
  }

  async #matches(counts: GrepCount[]): Promise<GrepMatch[]> {
    const { input } = this;
    const { files, skip } = filesOfPage(counts, this.#offset, this.#limit);
    if (files.length === 0) return [];
    const [before, after] = [input["-B"] ?? input["-C"] ?? 0, input["-A"] ?? input["-C"] ?? 0];
    const args = ["--line-number", "--text", `--max-count=${skip + this.#limit}`];
    args.push("-B", `${before}`, "-A", `${after}`, ...patternArguments(input));
    const rows = await this.ripgrep.search(args, { paths: files });
    const page: GrepMatch[] = [];
    let length = 0;
    for (const match of toMatches(rows, files, { before, after, skip })) {
      if (input["-n"] === false) delete match.line_number;
      length += JSON.stringify(match).length -
        (match.file === page.at(-1)?.file ? match.file.length : 0);
      if (length > this.maxLength && page.length === 0 && before + after > 0) {
        throw new Error("The context of one match is too long. Ask for fewer lines, or use Read.");
      }
      if (page.length === this.#limit || (length > this.maxLength && page.length > 0)) break;
      page.push(match);
    }
    return page;
  }

  #position(shown: number, total: number): { note?: string } {
    const end = this.#offset + shown;
    if (shown === total) return {};
    if (shown === 0) return { note: `offset ${this.#offset} skips all ${total} results.` };
    const next = end < total && `Continue with offset ${end}.`;
    return noteOf(`Results ${this.#offset + 1}-${end} of ${total}.`, next);
  }
}

function toModelText(output: GrepOutput): string {
  const text = "matches" in output
    ? showMatches(output.matches)
    : "files" in output
    ? output.files.join("\n")
    : output.counts.map(({ file, count }) => `${file}:${count}\n`).join("") +
      `Total: ${output.total}`;
  return withNote(text || (output.note ? "" : "No matches"), output.note);
}

export function grepTool(
  site: Site,
  config: SearchConfig<GrepInput>,
  createScratch: CreateScratch,
): GrepTool {
  checkConfig("Grep", config, ["allowedPaths", "maxOutputLength"]);
  const { maxOutputLength = DEFAULT_MAX_OUTPUT_LENGTH } = config;
  const guard = new PathGuard(site, config.allowedPaths);
  const { reader } = site;

  async function choose(input: GrepInput, searcher: Searcher) {
    const root = await site.resolve(input.path ?? ".");
    const isAllowed = await guard.below(root);
    const entry = await inspect(reader, root, searcher.signal);
    if (entry.kind === "missing") throw new Error(`${root} does not exist`);
    if (entry.kind === "file") {
      await guard.admit(root);
      if (!ripgrepOf(reader)) checkSize(root, entry.size, MAX_LOADED_BYTES, "Search it with Bash.");
      return { targets: { paths: [root] }, isWanted: () => true };
    }
    const isChosen = fileFilter(input, input.glob ? [root, await site.directory()] : []);
    const isWanted = (path: string) => isChosen(path) && isAllowed(path);
    const paths = ripgrepOf(reader)
      ? [root]
      : await listSearchable(reader, searcher, root, isWanted);
    return { targets: { paths, areWalked: true }, isWanted };
  }

  async function grep(input: GrepInput, signal: AbortSignal): Promise<GrepOutput> {
    const searcher = new Searcher(signal);
    const search = new Search(input, new Ripgrep(reader, searcher, createScratch), maxOutputLength);
    const { targets, isWanted } = await choose(input, searcher);
    const counts = await search.count(targets);
    const output = await search.answer(counts.filter(({ file }) => isWanted(file)));
    return { ...output, ...noteOf(output.note, searcher.warning) };
  }

  return defineTool({
    description: "Search file contents with a ripgrep regex. Gives the files' names, or with " +
      "output_mode content the lines. The flags are ripgrep's. " +
      "Skips binary and git-ignored files, unless path names them.",
    input: INPUT,
    effect: "read",
    ...settingsOf(config),
    toModelText,
    execute: withDeadline(config, "Narrow the search with path.", grep),
  });
}
