import type { Program } from "../../process/process.ts";
import { foldAscii } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { textTool } from "./common/tool.ts";
import { parseChoice, parseCount } from "./common/values.ts";

const OPTIONS = {
  count: "c count",
  repeated: "d repeated",
  copies: "D",
  copiesApart: "all-repeated ?",
  group: "group ?",
  unique: "u unique",
  ignoreCase: "i ignore-case",
  skipFields: "f skip-fields =",
  skipChars: "s skip-chars =",
  checkChars: "w check-chars =",
  zero: "z zero-terminated",
};

function keyMaker({ options }: Job<keyof typeof OPTIONS>): (line: string) => string {
  const fields = parseCount(options.get("skipFields") ?? "0", "number of fields to skip");
  const skip = parseCount(options.get("skipChars") ?? "0", "number of bytes to skip");
  const width = parseCount(options.get("checkChars") ?? "4294967296", "number of bytes to compare");
  const ignoreCase = options.has("ignoreCase");
  const field = /[ \t\n]*[^ \t\n]*/y;
  return (line) => {
    field.lastIndex = 0;
    for (let i = 0; i < fields && field.lastIndex < line.length; i++) field.test(line);
    const key = line.slice(field.lastIndex + skip, field.lastIndex + skip + width);
    return ignoreCase ? foldAscii(key) : key;
  };
}

/** Merges, counts or picks adjacent equal lines. */
export const uniq: Program = textTool({ options: OPTIONS, bareNumber: "-f" }, (job) => {
  const { options, separator } = job;
  const [input = "-", output = "-"] = job.operands(0, 2);
  const keyOf = keyMaker(job);
  const [counts, groups] = [options.has("count"), options.has("group")];
  const copies = options.has("copies") || options.has("copiesApart");
  if (counts && (copies || groups)) throw job.error("-c does not go with -D or --group");
  const spacing = parseChoice(
    options.get("group") || options.get("copiesApart") || (groups ? "separate" : "none"),
    "grouping method",
    ["none", "separate", "prepend", "append", "both"],
  );
  const showsSingles = !copies && !options.has("repeated");
  const showsRepeats = !options.has("unique");
  const keepsAll = copies || groups;
  let [lines, size, key, isFirst] = ["", 0, "", true];
  const finishGroup = (): void => {
    if (size === 0 || !(size === 1 ? showsSingles : showsRepeats)) return;
    if (isFirst ? spacing === "prepend" || spacing === "both" : spacing !== "none") {
      job.print(separator);
    }
    job.print(counts ? `${String(size).padStart(7)} ${lines}` : lines);
    isFirst = false;
  };
  const bytes = job.read(input);
  return job.printTo(output === "-" ? undefined : output, async () => {
    await job.eachLine((line) => {
      const next = keyOf(line);
      if (size > 0 && next === key) {
        if (keepsAll) lines += line + separator;
        size++;
      } else {
        finishGroup();
        [lines, size, key] = [line + separator, 1, next];
      }
    }, bytes);
    finishGroup();
    if (!isFirst && (spacing === "append" || spacing === "both")) job.print(separator);
  });
});
