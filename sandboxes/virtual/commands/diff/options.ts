import { type Context, parsePositive } from "../../command/mod.ts";

/** The options of diff. */
export const OPTIONS = {
  unified: { short: "u", help: "unified format" },
  unifiedBy: { short: "U", value: "N", help: "the same, with N lines of context" },
  unifiedLong: { long: "unified", value: "N", optional: true, help: "-u or -U" },
  copied: { short: "c", help: "context format" },
  copiedBy: { short: "C", value: "N", help: "the same, with N lines of context" },
  copiedLong: { long: "context", value: "N", optional: true, help: "-c or -C" },
  showFunction: { short: "p", long: "show-c-function", help: "name the function of each hunk" },
  sideBySide: { short: "y", long: "side-by-side", help: "two columns" },
  width: { short: "W", long: "width", value: "N", parse: parsePositive, help: "of both columns" },
  suppressCommon: { long: "suppress-common-lines", help: "with -y, only the lines that differ" },
  oldLine: { long: "old-line-format", value: "FORMAT", help: "for removed lines" },
  newLine: { long: "new-line-format", value: "FORMAT", help: "for added lines" },
  sameLine: { long: "unchanged-line-format", value: "FORMAT", help: "for other lines" },
  oldGroup: { long: "old-group-format", value: "FORMAT", help: "for removed groups" },
  newGroup: { long: "new-group-format", value: "FORMAT", help: "for added groups" },
  changedGroup: { long: "changed-group-format", value: "FORMAT", help: "for changed groups" },
  sameGroup: { long: "unchanged-group-format", value: "FORMAT", help: "for other groups" },
  brief: { short: "q", long: "brief", help: "only say whether they differ" },
  reportSame: { short: "s", long: "report-identical-files", help: "say when they do not" },
  label: { short: "L", long: "label", value: "NAME", help: "print it for a file's name" },
  recursive: { short: "r", long: "recursive", help: "compare subdirectories too" },
  newFile: { short: "N", long: "new-file", help: "a missing file is empty" },
  exclude: { short: "x", long: "exclude", value: "GLOB", help: "skip these names" },
  text: { short: "a", long: "text", help: "treat binary files as text" },
  ignoreCase: { short: "i", long: "ignore-case", help: "ignore case" },
  ignoreSpace: { short: "w", long: "ignore-all-space", help: "ignore all blanks" },
  ignoreSpaceChange: { short: "b", long: "ignore-space-change", help: "ignore their number" },
  ignoreTrailing: { short: "Z", long: "ignore-trailing-space", help: "ignore those at the end" },
  ignoreBlank: { short: "B", long: "ignore-blank-lines", help: "ignore empty lines" },
  ignoreMatching: {
    short: "I",
    long: "ignore-matching-lines",
    value: "REGEX",
    help: "ignore them",
  },
  stripReturns: { long: "strip-trailing-cr", help: "treat CRLF as LF" },
  color: { long: "color", value: "WHEN", optional: true, help: "never or auto" },
  normal: { long: "normal", help: "the default format" },
};

/** One run of diff. */
export type DiffContext = Context<typeof OPTIONS>;
