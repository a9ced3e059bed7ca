import type { Job } from "../common/job.ts";

/** The options of diff. */
export const OPTIONS = {
  unified: "u",
  unifiedBy: "U =",
  unifiedLong: "unified ?",
  copied: "c",
  copiedBy: "C =",
  copiedLong: "context ?",
  showFunction: "p show-c-function",
  sideBySide: "y side-by-side",
  width: "W width =",
  suppressCommon: "suppress-common-lines",
  oldLine: "old-line-format =",
  newLine: "new-line-format =",
  sameLine: "unchanged-line-format =",
  oldGroup: "old-group-format =",
  newGroup: "new-group-format =",
  changedGroup: "changed-group-format =",
  sameGroup: "unchanged-group-format =",
  brief: "q brief",
  reportSame: "s report-identical-files",
  label: "L label =",
  recursive: "r recursive",
  newFile: "N new-file",
  exclude: "x exclude =",
  text: "a text",
  ignoreCase: "i ignore-case",
  ignoreSpace: "w ignore-all-space",
  ignoreSpaceChange: "b ignore-space-change",
  ignoreTrailing: "Z ignore-trailing-space",
  ignoreBlank: "B ignore-blank-lines",
  ignoreMatching: "I ignore-matching-lines =",
  stripReturns: "strip-trailing-cr",
  color: "color ?",
  normal: "normal",
};

/** One run of diff. */
export type DiffJob = Job<keyof typeof OPTIONS>;
