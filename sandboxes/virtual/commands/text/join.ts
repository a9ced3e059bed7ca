import { CommandError, type Program } from "../../process/process.ts";
import { foldAscii } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { type SortedInput, SortedPair } from "./common/sorted.ts";
import { textTool } from "./common/tool.ts";
import { parseChoice, parseCount } from "./common/values.ts";

const OPTIONS = {
  also: "a =",
  only: "v =",
  empty: "e =",
  ignoreCase: "i ignore-case",
  field: "j =",
  field1: "1 =",
  field2: "2 =",
  format: "o =",
  delimiter: "t =",
  header: "header",
  check: "check-order",
  noCheck: "nocheck-order",
  zero: "z zero-terminated",
};
type JoinJob = Job<keyof typeof OPTIONS>;

interface Row {
  key: string;
  fields: string[];
}

/** A line of each file, of which one is missing when the other has no partner. */
type Rows = (Row | undefined)[];

/** `-o 1.1 2.2` means `-o 1.1 -o 2.2`. */
function spellOutFormats(args: readonly string[]): string[] {
  let inList = false;
  return args.map((arg, at) => {
    const continues = inList && /^(0|[12]\.\d+)$/.test(arg);
    inList = continues || args[at - 1] === "-o";
    return continues ? `-o${arg}` : arg;
  });
}

function delimiterOf(job: JoinJob): string | undefined {
  const given = job.textOption("delimiter");
  const delimiter = given === "\\0" ? "\0" : given === "" ? "\n" : given;
  if (delimiter && delimiter.length > 1) throw job.error(`multi-character tab '${given}'`);
  return delimiter;
}

/** Gives the fields of an output line. `first` holds the lines that `-o auto` goes by. */
function layoutOf(job: JoinJob, keys: number[], first: Rows): (rows: Rows) => string[] {
  const format = job.options.all("format").join(",");
  const keyOf = ([left, right]: Rows): string =>
    left ? left.fields[keys[0]] : right!.fields[keys[1]];
  if (format === "" || format === "auto") {
    return (rows) => {
      const fields = [keyOf(rows)];
      for (const side of [0, 1]) {
        const count = (format ? first : rows)[side]?.fields.length ?? 0;
        for (let i = 0; i < count; i++) {
          if (i !== keys[side]) fields.push(rows[side]?.fields[i] ?? "");
        }
      }
      return fields;
    };
  }
  const pickers = format.split(/[, \t]/).map((item) => {
    if (item === "0") return keyOf;
    if (!/^[12]\.0*[1-9]\d*$/.test(item)) throw new CommandError(`invalid field spec: '${item}'`);
    const [side, field] = item.split(".").map((number) => Number(number) - 1);
    return (rows: Rows) => rows[side]?.fields[field] ?? "";
  });
  return (rows) => pickers.map((pick) => pick(rows));
}

/** About what holding a field costs. */
const FIELD_BYTES = 48;

async function takeGroup(job: Job, input: SortedInput<Row>): Promise<Row[]> {
  const group = [input.row!];
  let bytes = 0;
  for (input.advance(); input.row?.key === group[0].key; input.advance()) {
    group.push(input.row);
    // Both files' groups are held at once.
    job.reserve(bytes += 2 * FIELD_BYTES * (input.row.fields.length + 2));
    if (job.due(100)) await job.pause();
  }
  return group;
}

/** Joins two sorted files on a field. */
export const join: Program = textTool(
  { options: OPTIONS, rewrite: spellOutFormats },
  async (job) => {
    const { options } = job;
    const delimiter = delimiterOf(job);
    const keys = (["field1", "field2"] as const).map((name) =>
      parseCount(options.get(name) ?? options.get("field") ?? "1", "field number", 1) - 1
    );
    const loners = [...options.all("also"), ...options.all("only")]
      .map((file) => Number(parseChoice(file, "file number", ["1", "2"])) - 1);
    const [ignoreCase, showsPairs] = [options.has("ignoreCase"), !options.has("only")];
    const pair = new SortedPair(job, (line, side): Row => {
      const text = delimiter ? line : line.replace(/^[ \t\n]+/, "");
      const fields = text ? text.split(delimiter ?? /[ \t\n]+/) : [];
      const key = fields[keys[side]] ?? "";
      return { key: ignoreCase ? foldAscii(key) : key, fields };
    });
    const [left, right] = pair.inputs;
    const layout = layoutOf(job, keys, [left.row, right.row]);
    const empty = job.textOption("empty") ?? "";
    const print = (rows: Rows): boolean => {
      const line = layout(rows).map((field) => field || empty).join(delimiter ?? " ");
      job.print(line + job.separator);
      return job.due(4 * line.length);
    };

    if (options.has("header") && (left.row || right.row)) {
      print([left.row, right.row]);
      for (const input of pair.inputs) input.advance(true);
    }
    while (left.row || right.row) {
      const order = pair.order();
      if (order === 0) {
        const [lefts, rights] = [await takeGroup(job, left), await takeGroup(job, right)];
        for (const one of showsPairs ? lefts : []) {
          for (const other of rights) if (print([one, other])) await job.pause();
        }
      } else {
        const side = order < 0 ? 0 : 1;
        const inMiddle = left.row && right.row;
        if (loners.includes(side)) print(side === 0 ? [left.row] : [undefined, right.row]);
        pair.inputs[side].advance();
        if (inMiddle) pair.hasUnpaired = true;
      }
      if (job.due(100)) await job.pause();
    }
  },
);
