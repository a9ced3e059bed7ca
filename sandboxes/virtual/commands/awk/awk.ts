import { FsError } from "../../fs/errors.ts";
import { readOperand } from "../../process/files.ts";
import { type Options, parseOptions } from "../../process/options.ts";
import { CommandError, type Process, type Program, unsupported } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { Interpreter } from "./interpreter.ts";
import { assignWord } from "./main_input.ts";
import { parse } from "./parser.ts";
import { Runtime } from "./runtime.ts";
import { zonesFor } from "./time_builtins.ts";
import { fatal, fromInput } from "./values.ts";

const OPTIONS = {
  separator: "F field-separator =",
  assign: "v assign =",
  file: "f file =",
  source: "e source =",
  include: "i include =",
  csv: "k csv",
  bytes: "b characters-as-bytes",
  version: "V version",
  intervals: "r re-interval",
};
const USAGE =
  "usage: awk [-F fs] [-v var=value] [--csv] [-i inplace] {'program' | -f file} [file...]";
const GAWK_VERSION = "5.4";
const STEPS_PER_SOURCE_CHAR = 100;

type Name = keyof typeof OPTIONS;

function readSource(process: Process, name: string): string {
  try {
    return decodeText(readOperand(process, name));
  } catch (error) {
    if (!(error instanceof FsError)) throw error;
    throw fatal(`cannot open source file \`${name}' for reading: ${error.reason}`);
  }
}

/** The text of the program. Without `-f` or `-e` it is the first operand, which is taken away. */
function sourceOf(process: Process, options: Options<Name>): string {
  const parts = options.list.flatMap(({ name, value }) => {
    const isFile = name === "file" || (name === "include" && value !== "inplace");
    return isFile ? readSource(process, value) : name === "source" ? value : [];
  });
  if (!options.has("file") && !options.has("source")) {
    if (options.operands.length === 0) throw new CommandError(USAGE);
    parts.push(options.operands.shift()!);
  }
  return parts.join("\n");
}

/** The extension's setting is in a namespace, which we otherwise have no use for. */
const withoutNamespace = (word: string): string =>
  word.replace(/^inplace::suffix=/, "INPLACE_SUFFIX=");

function applyOptions(runtime: Runtime, { list, operands }: Options<Name>): void {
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

/** awk, as gawk has it. */
export const awk: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS, { ordered: true });
  if (options.has("version")) {
    process.stdout.write(`awk (Sluice), compatible with GNU Awk ${GAWK_VERSION}\n`);
    return 0;
  }
  const { env } = process;
  const source = sourceOf(process, options);
  process.budget.spend(source.length * STEPS_PER_SOURCE_CHAR);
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
    return await interpreter.run();
  } catch (error) {
    // The runtime's own limits: the native stack, and the sizes of strings and maps.
    if (!(error instanceof RangeError)) throw error;
    throw unsupported(`a program or value this large (${error.message})`, "split the work");
  }
};
