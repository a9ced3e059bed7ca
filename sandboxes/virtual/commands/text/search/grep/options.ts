import type { Job } from "../../common/job.ts";
import { SEARCH_OPTIONS } from "../scan.ts";

/** The options of grep. */
export const OPTIONS = {
  ...SEARCH_OPTIONS,
  basic: "G basic-regexp",
  extended: "E extended-regexp",
  perl: "P perl-regexp",
  matchCase: "no-ignore-case",
  quiet: "q quiet silent",
  noMessages: "s no-messages",
  noNames: "h no-filename",
  label: "label =",
  notMatching: "L files-without-match",
  nulAfterName: "Z null",
  zero: "z null-data",
  gap: "group-separator =",
  noGap: "no-group-separator",
  recursive: "r recursive",
  dereference: "R dereference-recursive",
  directories: "d directories =",
  include: "include =",
  exclude: "exclude =",
  excludeDir: "exclude-dir =",
  skipBinary: "I",
  binaryFiles: "binary-files =",
  color: "color colour ?",
  ignored: "U binary line-buffered",
};

/** One run of grep. */
export type GrepJob = Job<keyof typeof OPTIONS>;
