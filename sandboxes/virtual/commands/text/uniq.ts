import {
  BYTES,
  command,
  type Context,
  foldAscii,
  parseChoice,
  parseCount,
  type Program,
  ZERO_TERMINATED,
} from "../../command/mod.ts";

const OPTIONS = {
  count: { short: "c", long: "count", help: "put the count before each line" },
  repeated: { short: "d", long: "repeated", help: "only lines that repeat" },
  copies: { short: "D", help: "every copy of those" },
  copiesApart: {
    long: "all-repeated",
    value: "HOW",
    optional: true,
    help: "-D, with groups apart",
  },
  group: { long: "group", value: "HOW", optional: true, help: "all lines, with groups apart" },
  unique: { short: "u", long: "unique", help: "only lines that do not repeat" },
  ignoreCase: { short: "i", long: "ignore-case", help: "ignore case" },
  skipFields: { short: "f", long: "skip-fields", value: "N", parse: parseCount, help: "to skip" },
  skipChars: { short: "s", long: "skip-chars", value: "N", parse: parseCount, help: "to skip" },
  checkChars: {
    short: "w",
    long: "check-chars",
    value: "N",
    parse: parseCount,
    help: "to compare",
  },
  zero: ZERO_TERMINATED,
};

function keyMaker({ options }: Context<typeof OPTIONS>): (line: string) => string {
  const fields = options.get("skipFields") ?? 0;
  const skip = options.get("skipChars") ?? 0;
  const width = options.get("checkChars") ?? Infinity;
  const ignoreCase = options.has("ignoreCase");
  const field = /[ \t\n]*[^ \t\n]*/y;
  return (line) => {
    field.lastIndex = 0;
    for (let i = 0; i < fields && field.lastIndex < line.length; i++) field.test(line);
    const key = line.slice(field.lastIndex + skip, field.lastIndex + skip + width);
    return ignoreCase ? foldAscii(key) : key;
  };
}

export const uniq: Program = command({
  summary: "Merge, count or pick adjacent equal lines.",
  usage: "[OPTION]... [INPUT [OUTPUT]]",
  options: OPTIONS,
  bareNumber: "skipFields",
  codec: BYTES,
}, (ctx) => {
  const { options, separator } = ctx;
  const [input = "-", output = "-"] = ctx.required(0, 2);
  const keyOf = keyMaker(ctx);
  const [counts, groups] = [options.has("count"), options.has("group")];
  const copies = options.has("copies") || options.has("copiesApart");
  if (counts && (copies || groups)) throw ctx.error("-c does not go with -D or --group");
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
      ctx.print(separator);
    }
    ctx.print(counts ? `${String(size).padStart(7)} ${lines}` : lines);
    isFirst = false;
  };
  const source = ctx.open(input);
  return ctx.printTo(output === "-" ? undefined : output, async () => {
    await ctx.eachLine((line) => {
      const next = keyOf(line);
      if (size > 0 && next === key) {
        if (keepsAll) ctx.growTo(2 * (lines += line + separator).length);
        size++;
      } else {
        finishGroup();
        [lines, size, key] = [line + separator, 1, next];
      }
    }, source);
    finishGroup();
    if (!isFirst && (spacing === "append" || spacing === "both")) ctx.print(separator);
  });
});
