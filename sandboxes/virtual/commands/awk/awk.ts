import {
  command,
  CommandError,
  type Context,
  loadAllFiles,
  type Options,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { Interpreter } from "./interpreter.ts";
import { assignWord } from "./main_input.ts";
import { parse } from "./parser.ts";
import { Runtime } from "./runtime.ts";
import { zonesFor } from "./time_builtins.ts";
import { fatal, fromInput } from "./values.ts";

const OPTIONS = {
  separator: { short: "F", long: "field-separator", value: "FS", help: "sets FS" },
  assign: { short: "v", long: "assign", value: "NAME=VALUE", help: "set a variable first" },
  file: { short: "f", long: "file", value: "FILE", help: "read the program from FILE" },
  source: { short: "e", long: "source", value: "PROGRAM", help: "add to the program" },
  include: { short: "i", long: "include", value: "FILE", help: "add FILE, or inplace" },
  csv: { short: "k", long: "csv", help: "read CSV" },
  bytes: { short: "b", long: "characters-as-bytes", help: "count bytes, not characters" },
  version: { short: "V", long: "version", help: "print the version" },
  intervals: { short: "r", long: "re-interval", help: "ignored" },
};
const USAGE = "[-F fs] [-v var=value] [--csv] [-i inplace] {'program' | -f file} [file...]";
const GAWK_VERSION = "5.4";
const STEPS_PER_SOURCE_CHAR = 100;

type AwkOptions = Options<typeof OPTIONS>;

/** The text of the program. Without `-f` or `-e` it is the first operand, which is taken away. */
async function sourceOf(ctx: Context<typeof OPTIONS>): Promise<string> {
  const { options } = ctx;
  const parts: string[] = [];
  for (const { name, value } of options.list) {
    const isFile = name === "file" || (name === "include" && value !== "inplace");
    if (isFile || name === "source") parts.push(isFile ? await ctx.readText(value) : value);
  }
  if (!options.has("file") && !options.has("source")) {
    if (options.operands.length === 0) throw new CommandError(`usage: awk ${USAGE}`);
    parts.push(options.operands.shift()!);
  }
  return parts.join("\n");
}

/** The extension's setting is in a namespace, which we otherwise have no use for. */
const withoutNamespace = (word: string): string =>
  word.replace(/^inplace::suffix=/, "INPLACE_SUFFIX=");

function applyOptions(runtime: Runtime, { list, operands }: AwkOptions): void {
  for (const { name, value } of list) {
    if (name === "separator") assignWord(runtime, `FS=${value}`);
    if (name === "assign" && !assignWord(runtime, withoutNamespace(value))) {
      throw fatal(`\`${value}' argument to \`-v' not in \`var=value' form`);
    }
  }
  const words = [runtime.process.name, ...operands];
  words.forEach((word, at) => runtime.array("ARGV").set(at, fromInput(runtime.imported(word))));
  const facts = { version: GAWK_VERSION, platform: "posix", pid: 1, ppid: 0 };
  for (const [name, value] of Object.entries(facts)) runtime.array("PROCINFO").set(name, value);
  runtime.global("ARGC").value = words.length;
}

export const awk: Program = command({
  summary: "Run a program on the records of files, as gawk does.",
  usage: USAGE,
  options: OPTIONS,
  ordered: true,
  failure: 2,
  unreadable: (name) => `fatal: cannot open source file \`${name}' for reading`,
}, async (ctx) => {
  const { options, process } = ctx;
  if (options.has("version")) {
    return ctx.printLine(`awk (Sluice), compatible with GNU Awk ${GAWK_VERSION}`);
  }
  const { env } = process;
  const source = await sourceOf(ctx);
  process.budget.spend(source.length * STEPS_PER_SOURCE_CHAR);
  if (source.includes(">>")) await loadAllFiles(process);
  try {
    const runtime = new Runtime(process, {
      csv: options.has("csv"),
      inPlace: options.all("include").includes("inplace"),
      bytes: options.has("bytes") ||
        ["C", "POSIX"].includes(env.LC_ALL || env.LC_CTYPE || env.LANG),
      zones: await zonesFor(source, env.TZ),
    });
    const interpreter = new Interpreter(runtime, parse(source));
    applyOptions(runtime, options);
    ctx.status = await interpreter.run();
  } catch (error) {
    // The runtime's own limits: the native stack, and the sizes of strings and maps.
    if (!(error instanceof RangeError)) throw error;
    throw unsupported(`a program or value this large (${error.message})`, "split the work");
  }
});
