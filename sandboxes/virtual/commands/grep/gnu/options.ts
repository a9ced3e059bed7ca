import type { Context } from "../../../command/mod.ts";
import { SEARCH_OPTIONS } from "../scan.ts";

/** The options of grep. */
export const OPTIONS = {
  ...SEARCH_OPTIONS,
  basic: { short: "G", long: "basic-regexp", help: "basic regular expressions" },
  extended: { short: "E", long: "extended-regexp", help: "extended regular expressions" },
  perl: { short: "P", long: "perl-regexp", help: "Perl's regular expressions" },
  matchCase: { long: "no-ignore-case", help: "heed case" },
  quiet: { short: "q", long: ["quiet", "silent"], help: "print nothing" },
  noMessages: { short: "s", long: "no-messages", help: "report no unreadable files" },
  noNames: { short: "h", long: "no-filename", help: "print no file names" },
  label: { long: "label", value: "NAME", help: "the name of standard input" },
  notMatching: {
    short: "L",
    long: "files-without-match",
    help: "print only the files that do not match",
  },
  nulAfterName: { short: "Z", long: "null", help: "end file names with NUL" },
  zero: { short: "z", long: "null-data", help: "lines end with NUL" },
  gap: { long: "group-separator", value: "TEXT", help: "print between groups, not --" },
  noGap: { long: "no-group-separator", help: "print nothing between groups" },
  recursive: { short: "r", long: "recursive", help: "search directories" },
  dereference: { short: "R", long: "dereference-recursive", help: "the same, and follow links" },
  directories: {
    short: "d",
    long: "directories",
    value: "HOW",
    choices: ["read", "skip", "recurse"],
    help: "what to do with one",
  },
  include: { long: "include", value: "GLOB", help: "search only these files" },
  exclude: { long: "exclude", value: "GLOB", help: "skip these files" },
  excludeDir: { long: "exclude-dir", value: "GLOB", help: "skip these directories" },
  skipBinary: { short: "I", help: "skip binary files" },
  binaryFiles: { long: "binary-files", value: "HOW", help: "binary, text or without-match" },
  color: { long: ["color", "colour"], value: "WHEN", optional: true, help: "never or auto" },
  ignored: { short: "U", long: ["binary", "line-buffered"], help: "ignored" },
};

/** One run of grep. */
export type GrepContext = Context<typeof OPTIONS>;
