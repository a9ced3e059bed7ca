import { BYTES, command, CommandError, type Program, ZERO_TERMINATED } from "../../command/mod.ts";

const OPTIONS = {
  // GNU's -c counts bytes too.
  bytes: { short: ["b", "c"], long: ["bytes", "characters"], value: "LIST", help: "pick bytes" },
  fields: { short: "f", long: "fields", value: "LIST", help: "pick fields, such as 1,3-5" },
  delimiter: { short: "d", long: "delimiter", value: "CHAR", help: "split at CHAR, not at tabs" },
  onlyDelimited: { short: "s", long: "only-delimited", help: "skip lines without a delimiter" },
  complement: { long: "complement", help: "pick all but the list" },
  joiner: { long: "output-delimiter", value: "TEXT", help: "join the parts with TEXT" },
  zero: ZERO_TERMINATED,
  ignored: { short: "n", help: "ignored" },
};

/** Positions from 0, without the end. */
type Range = [start: number, end: number];

function parseRange(item: string): Range {
  const [, low, dash, high] = /^(\d*)(-?)(\d*)$/.exec(item) ?? [];
  if (!low && !high) throw new CommandError(`invalid field or position '${item}'`);
  const range: Range = [Number(low || 1) - 1, dash ? Number(high || Infinity) : Number(low)];
  if (range[0] < 0) throw new CommandError("fields and positions are numbered from 1");
  if (range[0] >= range[1]) throw new CommandError("invalid decreasing range");
  return range;
}

/** Sorted ranges, of which those that overlap are merged. */
function parseRanges(list: string): Range[] {
  const merged: Range[] = [];
  for (const range of list.split(/[, \t]/).map(parseRange).sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && range[0] < last[1]) last[1] = Math.max(last[1], range[1]);
    else merged.push(range);
  }
  return merged;
}

function complement(ranges: Range[]): Range[] {
  const gaps = [...ranges, [Infinity]].map(([start], i): Range => [ranges[i - 1]?.[1] ?? 0, start]);
  return gaps.filter(([start, end]) => start < end);
}

function pickFields(line: string, ranges: Range[], delimiter: string, joiner: string): string {
  let [picked, gap, field, at] = ["", "", 0, 0];
  for (const range of ranges) {
    for (; field < range[1]; field++) {
      const end = line.indexOf(delimiter, at);
      if (field >= range[0]) {
        picked += gap + line.slice(at, end < 0 ? line.length : end);
        gap = joiner;
      }
      if (end < 0) return picked;
      at = end + 1;
    }
  }
  return picked;
}

export const cut: Program = command({
  summary: "Print chosen fields or bytes of each line.",
  usage: "OPTION... [FILE]...",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const { options, separator } = ctx;
  const lists = [...options.all("bytes"), ...options.all("fields")];
  if (lists.length !== 1) throw ctx.error("you must specify one list of bytes or fields");
  const given = parseRanges(lists[0]);
  const ranges = options.has("complement") ? complement(given) : given;
  const joiner = options.get("joiner") === "" ? "\0" : ctx.text(options.get("joiner"));
  const onlyDelimited = options.has("onlyDelimited");
  if (options.has("bytes")) {
    if (options.has("delimiter") || onlyDelimited) throw ctx.error("-d and -s go only with -f");
    return ctx.eachLine((line) => {
      const parts = ranges.filter(([start]) => start < line.length);
      ctx.print(parts.map((range) => line.slice(...range)).join(joiner ?? "") + separator);
    });
  }
  const delimiter = (ctx.text(options.get("delimiter")) ?? "\t") || "\0";
  if (delimiter.length > 1) throw ctx.error("the delimiter must be a single character; use awk -F");
  // With the line separator as the delimiter, the lines are the fields of one record.
  if (delimiter === separator) {
    for (const input of ctx.inputs()) {
      const text = ctx.codec.decode(await input.readAll());
      const record = text.endsWith(separator) ? text.slice(0, -1) : text;
      if (text) ctx.print(pickFields(record, ranges, delimiter, joiner ?? delimiter) + separator);
    }
    return;
  }
  return ctx.eachLine((line) => {
    if (line.includes(delimiter)) {
      ctx.print(pickFields(line, ranges, delimiter, joiner ?? delimiter) + separator);
    } else if (!onlyDelimited) ctx.print(line + separator);
  });
});
