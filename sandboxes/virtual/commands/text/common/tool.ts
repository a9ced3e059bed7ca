import { FsError } from "../../../fs/errors.ts";
import { describeError } from "../../../process/files.ts";
import { type OptionSpec, parseOptions } from "../../../process/options.ts";
import type { Process, Program } from "../../../process/process.ts";
import { BYTES, type Codec } from "./codec.ts";
import { type FailureStyle, Job } from "./job.ts";

/** What sets a text tool apart, besides its work. */
export interface ToolSpec<Name extends string> extends FailureStyle {
  /** One named `zero` makes NUL the line separator. */
  options: OptionSpec<Name>;
  /** The option that a bare `-NUMBER` stands for, such as `-n`. */
  bareNumber?: string;
  /** Whether long options must be spelt in full. */
  exact?: boolean;
  /** Translates spellings that `getopt` does not know. */
  rewrite?(args: readonly string[]): readonly string[];
  /** How the tool sees text. Default: as bytes. */
  codec?(process: Process): Codec;
}

function flagsOf(spellings: string): string[] {
  const words = spellings.split(" ").filter((word) => !/^[=?]$/.test(word));
  return words.map((word) => word.length > 1 ? `--${word}` : `-${word}`);
}

function expandBareNumbers(args: readonly string[], spec: ToolSpec<string>): readonly string[] {
  if (!spec.bareNumber) return args;
  const valued = Object.values(spec.options).filter((one) => one.endsWith("=")).flatMap(flagsOf);
  const takesNext = (arg = ""): boolean =>
    valued.includes(/^-[a-z]+$/i.test(arg) ? `-${arg.at(-1)}` : arg);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  return args.flatMap((arg, at) => {
    const [, letters, digits] = /^-([a-z]*)(\d+)$/i.exec(arg) ?? [];
    const isValue = !digits || at > end || takesNext(args[at - 1]) ||
      [...letters].some((letter) => takesNext(`-${letter}`));
    return isValue
      ? arg
      : [...letters].map((letter) => `-${letter}`).concat(spec.bareNumber + digits);
  });
}

function describe({ name }: Process, spec: ToolSpec<string>): string {
  const options = Object.values(spec.options).map((spellings) =>
    `  ${flagsOf(spellings).join(", ")}${spellings.endsWith("=") ? " VALUE" : ""}\n`
  );
  return `Usage: ${name} [OPTION]... [OPERAND]...\n${options.join("")}`;
}

/** Makes a program that parses its options, runs `work` and exits with the job's status. */
export function textTool<Name extends string>(
  spec: ToolSpec<Name>,
  work: (job: Job<Name>) => void | Promise<void>,
): Program {
  return async (process) => {
    const [first] = process.args;
    if (first === "--help" || first === "--version") {
      const version = `${process.name} (Sluice), with the behaviour of GNU/Linux\n`;
      process.stdout.write(first === "--help" ? describe(process, spec) : version);
      return 0;
    }
    const args = expandBareNumbers(spec.rewrite?.(process.args) ?? process.args, spec);
    const options = parseOptions(args, spec.options, { exact: spec.exact });
    const job = new Job(process, options, spec.codec?.(process) ?? BYTES, spec);
    if (options.has("zero" as Name)) job.separator = "\0";
    try {
      await work(job);
    } catch (error) {
      if (!(error instanceof FsError) || error.isLimit) throw error;
      throw job.error(describeError(error, process.cwd));
    } finally {
      job.flush();
    }
    return job.status;
  };
}
