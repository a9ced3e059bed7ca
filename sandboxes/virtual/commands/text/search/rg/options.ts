import type { Job } from "../../common/job.ts";
import { SEARCH_OPTIONS } from "../scan.ts";

/** The options of rg. */
export const OPTIONS = {
  ...SEARCH_OPTIONS,
  matchCase: "s case-sensitive",
  smartCase: "S smart-case",
  perl: "P pcre2",
  multiline: "U multiline",
  dotAll: "multiline-dotall",
  crlf: "crlf",
  encoding: "E encoding =",
  replace: "r replace =",
  quiet: "q quiet",
  noMessages: "no-messages",
  countMatches: "count-matches",
  includeZero: "include-zero",
  notMatching: "files-without-match",
  files: "files",
  json: "json",
  noNames: "I no-filename",
  noNumbers: "N no-line-number",
  column: "column",
  vimgrep: "vimgrep",
  heading: "heading",
  noHeading: "no-heading",
  nulAfterName: "0 null",
  gap: "context-separator =",
  noGap: "no-context-separator",
  passthru: "passthru passthrough",
  trim: "trim",
  maxColumns: "M max-columns =",
  preview: "max-columns-preview",
  color: "color =",
  glob: "g glob =",
  iglob: "iglob =",
  type: "t type =",
  typeNot: "T type-not =",
  typeAdd: "type-add =",
  typeList: "type-list",
  hidden: ". hidden",
  unrestricted: "u unrestricted",
  binary: "binary",
  noIgnore: "no-ignore",
  noIgnoreVcs: "no-ignore-vcs",
  noIgnoreDot: "no-ignore-dot",
  noIgnoreExclude: "no-ignore-exclude",
  noIgnoreParent: "no-ignore-parent",
  noRequireGit: "no-require-git",
  follow: "L follow",
  maxDepth: "d max-depth maxdepth =",
  maxSize: "max-filesize =",
  sort: "sort =",
  sortReversed: "sortr =",
  ignored: "no-config no-ignore-global line-buffered sort-files mmap no-mmap",
  threads: "j threads =",
};

/** One run of rg. */
export type RgJob = Job<keyof typeof OPTIONS>;

/** A file's name with the mark that follows it. */
export function labelOf({ options }: RgJob, name: string, mark: string): string {
  return name + (options.has("nulAfterName") ? "\0" : mark);
}

/** What ends a line that rg itself makes. */
export function lineEndOf({ options }: RgJob): string {
  return options.has("crlf") ? "\r\n" : "\n";
}
