// What the `bash` and `Bash` tools share.
import { messageOf } from "../core/errors.ts";
import { headAndTail } from "../core/excerpt.ts";
import { inferFailures } from "../core/infer_failures.ts";
import type { ExecOptions, ExecResult, Failure, Sandbox } from "../core/sandbox.ts";
import { scratchDirectory, unusedNumber, writeNewFile } from "../core/new_files.ts";
import type { ToolCallOptions } from "../core/tool.ts";
import { describeFailures, mutedFailures } from "../gate/failures.ts";
import { noteFailures } from "../gate/step.ts";

/** Characters of one output stream or file that the model reads, unless configured. */
export const DEFAULT_MAX_OUTPUT_LENGTH = 30_000;

export interface ShellRunOptions extends ExecOptions {
  /** For stdout and stderr each. */
  maxOutputLength?: number;
  /** The options of the tool call, whose step a failure holds back. */
  call: ToolCallOptions;
}

/** Saves long text whole, and gives its head and tail with the file's path between them. */
export async function keepWhole(
  sandbox: Sandbox,
  stream: string,
  text: string,
  maxLength: number,
): Promise<string> {
  if (text.length <= maxLength) return text;
  try {
    const directory = await scratchDirectory(sandbox);
    // Counting from 1 would give a fresh sandbox the path of an earlier turn's output.
    const name = () => `${stream}_${unusedNumber()}.txt`;
    const path = await writeNewFile(sandbox, { directory, key: stream, name }, text);
    return headAndTail(text, maxLength, `Full output: ${path}`);
  } catch (error) {
    return headAndTail(text, maxLength, `The full output could not be saved: ${messageOf(error)}`);
  }
}

/** A sandbox gives its output as text, so a replacement character is the only trace of lost bytes. */
function encodingNote({ stdout, stderr }: ExecResult): string {
  if (!stdout.includes("\ufffd") && !stderr.includes("\ufffd")) return "";
  return "[Output that is not UTF-8 shows as \ufffd. " +
    "To read it, pipe it through `iconv -f CHARSET -t UTF-8`. To keep it, redirect it to a file.]\n";
}

/** The next step may send what the command wrote, so the model must have read of every failure. */
function mutedNote(failures: readonly Failure[], result: ExecResult): string {
  const muted = mutedFailures(failures, result);
  if (muted.length === 0) return "";
  return `[Files were written, and the script hid a failure: ${describeFailures(muted)}]\n`;
}

/** Runs a command for a model. Rejects when `signal` fires, so that the generation ends. */
export async function runShell(
  sandbox: Sandbox,
  command: string,
  { maxOutputLength = DEFAULT_MAX_OUTPUT_LENGTH, call, ...options }: ShellRunOptions,
): Promise<ExecResult> {
  let recorded: readonly Failure[] | undefined;
  const revision = sandbox.revision?.();
  const result = await sandbox.exec(command, { ...options, onFailures: (all) => recorded = all });
  noteFailures(call, recorded ?? inferFailures(command, result));
  options.signal?.throwIfAborted();
  const hasWritten = sandbox.revision?.() !== revision;
  const notes = encodingNote(result) + mutedNote(hasWritten && recorded || [], result);
  const gap = notes && /[^\n]/.test(result.stderr.slice(-1)) ? "\n" : "";
  return {
    ...result,
    stdout: await keepWhole(sandbox, "stdout", result.stdout, maxOutputLength),
    stderr: await keepWhole(sandbox, "stderr", result.stderr, maxOutputLength) + gap + notes,
  };
}

/** The commands worth a model's attention. It assumes the basic ones by itself. */
const NOTABLE_COMMANDS = [
  "jq",
  "yq",
  "awk",
  "sed",
  "sqlite3",
  "python3",
  "js-exec",
  "curl",
  "pdftotext",
  "to-markdown",
];
/** Commands that no model knows, each with just enough to start on. `--help` has the rest. */
const USAGES: Record<string, string> = {
  sql: "`sql \"select * from 'a.xlsx'\" [-o b.csv]` runs SQLite on any table file.",
  table: "`table IN -o OUT` converts.",
  chart: "`chart SPEC -o a.png` draws Vega-Lite (data.url: a file).",
};

/** Says what a sandbox with a closed list of commands has. Empty for a real machine. */
export function describeCommands({ commands, pythonPackages = [] }: Sandbox): string {
  if (!commands) return "";
  const library = pythonPackages.length > 0
    ? `stdlib, ${pythonPackages.join(", ")}`
    : "stdlib only";
  const names = NOTABLE_COMMANDS.filter((name) => commands.includes(name))
    .map((name) => name === "python3" ? `python3 (${library})` : name);
  const usages = Object.keys(USAGES).filter((name) => commands.includes(name))
    .map((name) => USAGES[name]);
  return [...names.length > 0 ? [`Has ${names.join(", ")}.`] : [], ...usages].join(" ");
}
