import {
  BYTES,
  command,
  CommandError,
  type Context,
  foldAscii,
  parseChoice,
  parseCount,
  type Program,
} from "../../command/mod.ts";
import { ORDER_OPTIONS, type SortedInput, SortedPair } from "./sorted_pair.ts";

const OPTIONS = {
  also: { short: "a", value: "1|2", help: "also print that file's unpaired lines" },
  only: { short: "v", value: "1|2", help: "print only those" },
  empty: { short: "e", value: "TEXT", help: "print it for a missing field" },
  ignoreCase: { short: "i", long: "ignore-case", help: "ignore the case of keys" },
  field: { short: "j", value: "N", help: "the key of both files" },
  field1: { short: "1", value: "N", help: "the key of FILE1" },
  field2: { short: "2", value: "N", help: "the key of FILE2" },
  format: { short: "o", value: "LIST", help: "the fields to print, such as 0,1.2,2.3, or auto" },
  delimiter: { short: "t", value: "CHAR", help: "split at CHAR, not at blanks" },
  header: { long: "header", help: "the first lines are headings" },
  ...ORDER_OPTIONS,
};
type JoinContext = Context<typeof OPTIONS>;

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

function delimiterOf(ctx: JoinContext): string | undefined {
  const given = ctx.text(ctx.options.get("delimiter"));
  const delimiter = given === "\\0" ? "\0" : given === "" ? "\n" : given;
  if (delimiter && delimiter.length > 1) throw ctx.error(`multi-character tab '${given}'`);
  return delimiter;
}

/** Gives the fields of an output line. `first` holds the lines that `-o auto` goes by. */
function layoutOf(ctx: JoinContext, keys: number[], first: Rows): (rows: Rows) => string[] {
  const format = ctx.options.all("format").join(",");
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

async function takeGroup(ctx: Context, input: SortedInput<Row>): Promise<Row[]> {
  const group = [input.row!];
  let bytes = 0;
  for (await input.advance(); input.row?.key === group[0].key; await input.advance()) {
    group.push(input.row);
    // Both files' groups are held at once.
    ctx.growTo(bytes += 2 * FIELD_BYTES * (input.row.fields.length + 2));
    if (ctx.due(100)) await ctx.pause();
  }
  return group;
}

export const join: Program = command({
  summary: "Join two sorted files on a field.",
  usage: "[OPTION]... FILE1 FILE2",
  options: OPTIONS,
  rewrite: spellOutFormats,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const delimiter = delimiterOf(ctx);
  const keys = (["field1", "field2"] as const).map((name) =>
    parseCount(options.get(name) ?? options.get("field") ?? "1", "field number", 1) - 1
  );
  const loners = [...options.all("also"), ...options.all("only")]
    .map((file) => Number(parseChoice(file, "file number", ["1", "2"])) - 1);
  const [ignoreCase, showsPairs] = [options.has("ignoreCase"), !options.has("only")];
  const pair = new SortedPair(ctx, (line, side): Row => {
    const text = delimiter ? line : line.replace(/^[ \t\n]+/, "");
    const fields = text ? text.split(delimiter ?? /[ \t\n]+/) : [];
    const key = fields[keys[side]] ?? "";
    return { key: ignoreCase ? foldAscii(key) : key, fields };
  });
  await pair.advance();
  const [left, right] = pair.inputs;
  const layout = layoutOf(ctx, keys, [left.row, right.row]);
  const empty = ctx.text(ctx.options.get("empty")) ?? "";
  const print = (rows: Rows): boolean => {
    const line = layout(rows).map((field) => field || empty).join(delimiter ?? " ");
    ctx.printLine(line);
    return ctx.due(4 * line.length);
  };

  if (options.has("header") && (left.row || right.row)) {
    print([left.row, right.row]);
    await pair.advance(true);
  }
  while (left.row || right.row) {
    const order = pair.order();
    if (order === 0) {
      const [lefts, rights] = [await takeGroup(ctx, left), await takeGroup(ctx, right)];
      for (const one of showsPairs ? lefts : []) {
        for (const other of rights) if (print([one, other])) await ctx.pause();
      }
    } else {
      const side = order < 0 ? 0 : 1;
      const inMiddle = left.row && right.row;
      if (loners.includes(side)) print(side === 0 ? [left.row] : [undefined, right.row]);
      await pair.inputs[side].advance();
      if (inMiddle) pair.hasUnpaired = true;
    }
    if (ctx.due(100)) await ctx.pause();
  }
});
