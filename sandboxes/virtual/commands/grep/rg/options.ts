import { type Context, parseCount } from "../../../command/mod.ts";
import { SEARCH_OPTIONS } from "../scan.ts";

/** The options of rg. */
export const OPTIONS = {
  ...SEARCH_OPTIONS,
  matchCase: { short: "s", long: "case-sensitive", help: "heed case" },
  smartCase: { short: "S", long: "smart-case", help: "ignore case unless a pattern has capitals" },
  perl: { short: "P", long: "pcre2", help: "Perl's regular expressions" },
  multiline: { short: "U", long: "multiline", help: "matches may span lines" },
  dotAll: { long: "multiline-dotall", help: "with -U, a dot matches a newline" },
  crlf: { long: "crlf", help: "lines end with CRLF" },
  encoding: { short: "E", long: "encoding", value: "NAME", help: "the files' encoding" },
  replace: { short: "r", long: "replace", value: "TEXT", help: "print it for each match" },
  quiet: { short: "q", long: "quiet", help: "print nothing" },
  noMessages: { long: "no-messages", help: "report no unreadable files" },
  countMatches: { long: "count-matches", help: "print the number of matches" },
  includeZero: { long: "include-zero", help: "print counts of zero too" },
  notMatching: { long: "files-without-match", help: "print only the files that do not match" },
  files: { long: "files", help: "list the files that would be searched" },
  json: { long: "json", help: "print JSON lines" },
  noNames: { short: "I", long: "no-filename", help: "print no file names" },
  noNumbers: { short: "N", long: "no-line-number", help: "print no line numbers" },
  column: { long: "column", help: "print the column of the first match" },
  vimgrep: { long: "vimgrep", help: "print a line for each match" },
  heading: { long: "heading", help: "print each file's name above its lines" },
  noHeading: { long: "no-heading", help: "print it on each line" },
  nulAfterName: { short: "0", long: "null", help: "end file names with NUL" },
  gap: { long: "context-separator", value: "TEXT", help: "print between groups, not --" },
  noGap: { long: "no-context-separator", help: "print nothing between groups" },
  passthru: { long: ["passthru", "passthrough"], help: "print all lines" },
  trim: { long: "trim", help: "drop leading blanks" },
  maxColumns: {
    short: "M",
    long: "max-columns",
    value: "N",
    parse: parseCount,
    help: "omit longer lines",
  },
  preview: { long: "max-columns-preview", help: "print the start of those" },
  color: { long: "color", value: "WHEN", help: "never or auto" },
  glob: {
    short: "g",
    long: "glob",
    value: "GLOB",
    help: "search these files, or with ! skip them",
  },
  iglob: { long: "iglob", value: "GLOB", help: "the same, ignoring case" },
  type: { short: "t", long: "type", value: "TYPE", help: "search this type of file" },
  typeNot: { short: "T", long: "type-not", value: "TYPE", help: "skip this type" },
  typeAdd: { long: "type-add", value: "TYPE:GLOB", help: "define a type" },
  typeList: { long: "type-list", help: "list the types" },
  hidden: { short: ".", long: "hidden", help: "search hidden files" },
  unrestricted: { short: "u", long: "unrestricted", help: "--no-ignore, and -uu adds --hidden" },
  binary: { long: "binary", help: "search binary files" },
  noIgnore: { long: "no-ignore", help: "obey no ignore file" },
  noIgnoreVcs: { long: "no-ignore-vcs", help: "do not obey .gitignore" },
  noIgnoreDot: { long: "no-ignore-dot", help: "do not obey .ignore and .rgignore" },
  noIgnoreExclude: { long: "no-ignore-exclude", help: "do not obey .git/info/exclude" },
  noIgnoreParent: { long: "no-ignore-parent", help: "obey none above the start" },
  noRequireGit: { long: "no-require-git", help: "obey .gitignore outside a repository" },
  follow: { short: "L", long: "follow", help: "follow links" },
  maxDepth: { short: "d", long: ["max-depth", "maxdepth"], value: "N", help: "of the walk" },
  maxSize: { long: "max-filesize", value: "SIZE", help: "skip larger files" },
  sort: { long: "sort", value: "BY", help: "path or modified" },
  sortReversed: { long: "sortr", value: "BY", help: "the same in reverse" },
  ignored: {
    long: ["no-config", "no-ignore-global", "line-buffered", "sort-files", "mmap", "no-mmap"],
    help: "ignored",
  },
  threads: { short: "j", long: "threads", value: "N", help: "ignored" },
};

/** One run of rg. */
export type RgContext = Context<typeof OPTIONS>;

/** A file's name with the mark that follows it. */
export function labelOf({ options }: RgContext, name: string, mark: string): string {
  return name + (options.has("nulAfterName") ? "\0" : mark);
}

/** What ends a line that rg itself makes. */
export function lineEndOf({ options }: RgContext): string {
  return options.has("crlf") ? "\r\n" : "\n";
}
