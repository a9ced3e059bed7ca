import { CommandError, type Program } from "../../process/process.ts";
import { textTool } from "./common/tool.ts";

const OPTIONS = {
  // GNU's -c counts bytes too.
  bytes: "b c bytes characters =",
  fields: "f fields =",
  delimiter: "d delimiter =",
  onlyDelimited: "s only-delimited",
  complement: "complement",
  joiner: "output-delimiter =",
  zero: "z zero-terminated",
  ignored: "n",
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

/** Prints chosen fields or bytes of each line. */
export const cut: Program = textTool({ options: OPTIONS }, (job) => {
  const { options, separator } = job;
  const lists = [...options.all("bytes"), ...options.all("fields")];
  if (lists.length !== 1) throw job.error("you must specify one list of bytes or fields");
  const given = parseRanges(lists[0]);
  const ranges = options.has("complement") ? complement(given) : given;
  const joiner = options.get("joiner") === "" ? "\0" : job.textOption("joiner");
  const onlyDelimited = options.has("onlyDelimited");
  if (options.has("bytes")) {
    if (options.has("delimiter") || onlyDelimited) throw job.error("-d and -s go only with -f");
    return job.eachLine((line) => {
      const parts = ranges.filter(([start]) => start < line.length);
      job.print(parts.map((range) => line.slice(...range)).join(joiner ?? "") + separator);
    });
  }
  const delimiter = (job.textOption("delimiter") ?? "\t") || "\0";
  if (delimiter.length > 1) throw job.error("the delimiter must be a single character; use awk -F");
  // With the line separator as the delimiter, the lines are the fields of one record.
  if (delimiter === separator) {
    for (const { bytes } of job.sources()) {
      const text = job.codec.decode(bytes);
      const record = text.endsWith(separator) ? text.slice(0, -1) : text;
      if (text) job.print(pickFields(record, ranges, delimiter, joiner ?? delimiter) + separator);
    }
    return;
  }
  return job.eachLine((line) => {
    if (line.includes(delimiter)) {
      job.print(pickFields(line, ranges, delimiter, joiner ?? delimiter) + separator);
    } else if (!onlyDelimited) job.print(line + separator);
  });
});
