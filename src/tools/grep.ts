import { z } from "zod";
import { ICONV_ADVICE } from "../core/decode.ts";
import { clip } from "../core/excerpt.ts";
import { defineTool } from "../core/tool.ts";
import { checkConfig, type SearchConfig, settingsOf } from "./config.ts";
import { withDeadline } from "./deadline.ts";
import { checkSize, inspect, MAX_LOADED_BYTES, noteOf, withNote } from "./file_tool.ts";
import type { GrepInput, GrepOutput, GrepTool } from "./grep_types.ts";
import { PathGuard } from "./path_guard.ts";
import { fileFilter } from "./search/file_filter.ts";
import { showMatches } from "./search/matches.ts";
import { findOddFiles } from "./search/odd_files.ts";
import { type CreateScratch, Ripgrep, ripgrepOf } from "./search/ripgrep.ts";
import { DEFAULT_HEAD_LIMIT, Search } from "./search/search.ts";
import { Searcher } from "./search/searcher.ts";
import { listSearchable } from "./search/walk.ts";
import { DEFAULT_MAX_OUTPUT_LENGTH } from "./shell_run.ts";
import type { Workdir } from "./workdir.ts";

const MAX_NAMES_LENGTH = 400;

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

function toModelText(output: GrepOutput): string {
  const text = "matches" in output
    ? showMatches(output.matches)
    : "files" in output
    ? output.files.join("\n")
    : output.counts.map(({ file, count }) => `${file}:${count}\n`).join("") +
      `Total: ${output.total}`;
  return withNote(text || (output.note ? "" : "No matches"), output.note);
}

function encodingNote(paths: string[]): string | undefined {
  if (paths.length === 0) return undefined;
  const subject = paths.length === 1 ? "A file is" : `${paths.length} files are`;
  return `${subject} not UTF-8, so matches may be missing or garbled: ` +
    `${clip(paths.sort().join(", "), MAX_NAMES_LENGTH)}. ${ICONV_ADVICE}`;
}

export function grepTool(
  workdir: Workdir,
  config: SearchConfig<GrepInput>,
  createScratch: CreateScratch,
): GrepTool {
  checkConfig("Grep", config, ["allowedPaths", "maxOutputLength"]);
  const { maxOutputLength = DEFAULT_MAX_OUTPUT_LENGTH } = config;
  const guard = new PathGuard(workdir, config.allowedPaths);
  const { reader } = workdir;

  async function choose(input: GrepInput, searcher: Searcher) {
    const root = await workdir.resolve(input.path ?? ".");
    const isAllowed = await guard.below(root);
    const entry = await inspect(reader, root, searcher.signal);
    if (entry.kind === "missing") throw new Error(`${root} does not exist`);
    if (entry.kind === "file") {
      await guard.admit(root);
      if (!ripgrepOf(reader)) checkSize(root, entry.size, MAX_LOADED_BYTES, "Search it with Bash.");
      return { root, targets: { paths: [root] }, isWanted: () => true };
    }
    const isChosen = fileFilter(input, input.glob ? [root, await workdir.directory()] : []);
    const isWanted = (path: string) => isChosen(path) && isAllowed(path);
    const paths = ripgrepOf(reader)
      ? [root]
      : await listSearchable(reader, searcher, root, isWanted);
    return { root, targets: { paths, areWalked: true }, isWanted };
  }

  async function grep(input: GrepInput, signal: AbortSignal): Promise<GrepOutput> {
    const searcher = new Searcher(signal);
    const ripgrep = new Ripgrep(reader, searcher, createScratch);
    const search = new Search(input, ripgrep, maxOutputLength);
    const { root, targets, isWanted } = await choose(input, searcher);
    const odd = await findOddFiles(ripgrep, root, isWanted);
    const output = await search.answer(await search.count(targets, isWanted, odd.withNul));
    const notUtf8 = encodingNote([...odd.notUtf8, ...ripgrep.notUtf8]);
    return { ...output, ...noteOf(output.note, searcher.warning, notUtf8) };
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
