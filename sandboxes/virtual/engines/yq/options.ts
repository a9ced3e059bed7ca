// The command line, which takes what the Go yq and the Python yq have in common, and a little of each.
import { type Context, type OptionTable, parseCount, unsupported } from "../../command/mod.ts";
import { type Filter, translate } from "./filter.ts";

const FORMATS: Record<string, string> = {
  y: "yaml",
  yaml: "yaml",
  yml: "yaml",
  j: "json",
  json: "json",
  a: "",
  auto: "",
};
const TAKE_TWO = /^--(arg|argjson|rawfile|slurpfile)$/;
/** Parts the two values of such an option. No argument can hold it. */
const BETWEEN = "\0";

function parseFormat(text: string): string {
  if (Object.hasOwn(FORMATS, text)) return FORMATS[text];
  throw unsupported(`the format ${text}`, "use yaml or json, with @csv, @tsv or the table command");
}

export const OPTIONS = {
  inPlace: {
    short: "i",
    long: ["inplace", "in-place"],
    help: "edit the files, keeping comments and layout",
  },
  format: {
    short: "o",
    long: "output-format",
    value: "FORMAT",
    parse: parseFormat,
    help: "yaml or json",
  },
  input: {
    short: "p",
    long: "input-format",
    value: "FORMAT",
    parse: parseFormat,
    help: "the same: both are read",
  },
  yaml: {
    short: ["y", "Y", "P"],
    long: ["yaml-output", "yaml-roundtrip", "prettyPrint"],
    help: "write YAML, even in place of JSON",
  },
  raw: {
    short: "r",
    long: ["raw-output", "unwrapScalar"],
    help: "print strings without quotes in JSON too",
  },
  compact: { short: "c", long: "compact-output", help: "print JSON, a line for each result" },
  indent: {
    short: "I",
    long: "indent",
    value: "N",
    parse: (text, what) => parseCount(text, what),
    help: "spaces for each level",
  },
  noSeparators: { short: "N", long: "no-doc", help: "print no --- between results" },
  nullInput: { short: "n", long: "null-input", help: "start from null" },
  slurp: { short: "s", long: "slurp", help: "read all documents into one array" },
  sortKeys: { short: "S", long: "sort-keys", help: "sort the keys of mappings" },
  exitStatus: {
    short: "e",
    long: "exit-status",
    help: "fail if the last result is false, null or absent",
  },
  plain: { short: "M", long: ["no-colors", "monochrome-output"], help: "has no effect" },
  arg: { long: "arg", value: "NAME TEXT", help: "set $NAME" },
  argjson: { long: "argjson", value: "NAME JSON", help: "set $NAME" },
  rawfile: { long: "rawfile", value: "NAME FILE", help: "set $NAME to a file's text" },
  slurpfile: {
    long: "slurpfile",
    value: "NAME FILE",
    help: "set $NAME to an array of a file's JSON",
  },
} as const satisfies OptionTable;

export type YqContext = Context<typeof OPTIONS>;

/** Joins the two values of `--arg`, and takes the `=` out of `-o=json`. */
export function rewrite(given: readonly string[]): string[] {
  const args: string[] = [];
  for (let i = 0; i < given.length; i++) {
    const isPair = TAKE_TWO.test(given[i]) && i + 2 < given.length;
    args.push(
      isPair
        ? `${given[i]}=${given[++i]}${BETWEEN}${given[++i]}`
        : given[i].replace(/^(-[a-zA-Z]*[opI])=/, "$1"),
    );
  }
  return args;
}

/** The filter, with jq's own options, and the files. */
export function readOperands(ctx: YqContext): { filter: Filter; files: string[] } {
  const { options } = ctx;
  const operands = [...ctx.operands];
  if (operands[0] === "ea" || operands[0] === "eval-all") {
    throw unsupported(
      "eval-all",
      "use -s, which makes one array of all documents, as in yq -s '.[0] * .[1]' a.yaml b.yaml",
    );
  }
  if (operands[0] === "e" || operands[0] === "eval") operands.shift();
  const [first = "-"] = operands;
  const isFile = first === "-" ||
    (first.length < 256 && ctx.find(first)?.kind === "file" && /[^.]\.\w+$/.test(first));
  const text = translate(ctx, isFile ? "." : operands.shift()!);
  const args = options.list.filter(({ name }) => TAKE_TWO.test(`--${name}`))
    .flatMap(({ name, value }) => [`--${name}`, ...value.split(BETWEEN)]);
  const flags = { nullInput: "-n", slurp: "-s", sortKeys: "-S" } as const;
  for (const [name, flag] of Object.entries(flags)) {
    if (options.has(name as keyof typeof flags)) args.push(flag);
  }
  return { filter: { text, args }, files: operands };
}
