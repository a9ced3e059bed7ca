// Runs a just-bash command, bundled or the application's, as one of our programs.
import type {
  BashOptions,
  Command,
  CustomCommand,
  ExecResult,
  ResolvedCommandContext,
} from "just-bash";
import { fromLatin1, toLatin1, toText } from "../../../../src/core/bytes.ts";
import { quote } from "../../../../src/core/quote.ts";
import { Input } from "../../process/input.ts";
import { Output } from "../../process/output.ts";
import { type Finished, type Process, type Program, unsupported } from "../../process/process.ts";
import { Collector } from "../../process/sinks.ts";
import { MemorySource } from "../../process/sources.ts";
import { encodeText } from "../../process/text.ts";
import type { Programs } from "../state/system.ts";
import { spellCurl } from "./curl.ts";
import { ShellFilesystem } from "./filesystem.ts";
import { loadJustBash } from "./library.ts";
import { asCommand } from "./stock.ts";

/** The sandbox's commands. */
interface Table extends Programs {
  isStandard(name: string): boolean;
  loadOwn(name: string): Promise<Program | undefined>;
}

/** The bytes of text that just-bash marks as being either characters or bytes. */
export function bashTextToBytes(text: string, kind: string | undefined): Uint8Array {
  return kind === "bytes" || kind === "binary" ? fromLatin1(text) : encodeText(text);
}

/** As in just-bash, output is text unless it is not UTF-8. */
function resultOf({ stdout, stderr, exitCode }: Finished): ExecResult {
  const text = toText(stdout);
  return text.includes("\ufffd")
    ? { stdout: toLatin1(stdout), stdoutKind: "bytes", stderr: toText(stderr), exitCode }
    : { stdout: text, stderr: toText(stderr), exitCode };
}

async function runShadowed(
  process: Process,
  program: Program,
  args: string[],
): Promise<ExecResult> {
  const sinks = [new Collector(process.fs.ledger), new Collector(process.fs.ledger)];
  const [stdout, stderr] = sinks.map((sink) => new Output(sink, process.budget));
  const exitCode = await program({ ...process, args, stdout, stderr });
  return resultOf({ stdout: sinks[0].take(), stderr: sinks[1].take(), exitCode });
}

async function contextOf(
  process: Process,
  settings: BashOptions,
  table: Table,
): Promise<ResolvedCommandContext> {
  const { name, cwd, env, budget } = process;
  const { executionLimits, executionLimitProfile } = settings;
  const fs = new ShellFilesystem(process.fs, process);
  const { createCommandContext } = await loadJustBash();
  let stdin: string | undefined;
  return {
    fs,
    cwd,
    env: new Map(Object.entries(env)),
    exportedEnv: { ...env },
    // Only a command that looks at its input uses it up.
    get stdin() {
      return (stdin ??= toLatin1(process.stdin.takeAll())) as never;
    },
    limits: createCommandContext({ fs, executionLimits, executionLimitProfile }).limits,
    fetch: process.fetch,
    signal: budget.signal,
    getRegisteredCommands: () => table.names(),
    origCommand: !table.isStandard(name) ? undefined : async (args) => {
      const program = await table.loadOwn(name) ??
        bundledProgram(settings);
      const input = stdin === undefined
        ? process.stdin
        : new Input("-", new MemorySource(fromLatin1(stdin)), process);
      return await runShadowed({ ...process, stdin: input }, program, args);
    },
    exec: async (script, options) =>
      resultOf(
        await process.shell([script, ...(options.args ?? []).map(quote)].join(" "), {
          cwd: options.cwd,
          env: { ...options.replaceEnv ? {} : env, ...options.env },
          stdin: bashTextToBytes(options.stdin ?? "", options.stdinKind),
        }),
      ),
  };
}

async function finish(process: Process, result: ExecResult): Promise<number> {
  process.budget.spend(20_000 + result.stdout.length * 4);
  await process.stdout.send(
    bashTextToBytes(result.stdout, result.stdoutKind ?? result.stdoutEncoding),
  );
  process.stderr.write(result.stderr);
  return result.exitCode;
}

/** One of the application's `customCommands`. */
export function customProgram(given: CustomCommand, settings: BashOptions, table: Table): Program {
  let command: Command | undefined;
  return async (process) => {
    const { budget } = process;
    command ??= "load" in given ? await budget.race(given.load()) : given;
    const context = await budget.raceInTurn(contextOf(process, settings, table));
    await process.readAhead();
    return await finish(process, await budget.race(command.execute([...process.args], context)));
  };
}

/** A stock `Bash` takes its whole input ahead, and `curl` in a `read` loop must leave the loop's. */
function readsInput(name: string, args: readonly string[]): boolean {
  if (name === "curl") return args.some((arg) => /@-$/.test(arg));
  return args.includes("-") ||
    args.every((arg, i) => arg.startsWith("-") || /^-[nte]$/.test(args[i - 1] ?? ""));
}

/** A `Bash` would look for its command among the workspace's files, if it saw a /usr/bin. */
class CommandFilesystem extends ShellFilesystem {
  hasStarted = false;

  override async exists(path: string): Promise<boolean> {
    return this.hasStarted && await super.exists(path);
  }
}

/** The command that just-bash itself has under the process's name. */
export function bundledProgram({ executionLimits, executionLimitProfile }: BashOptions): Program {
  return async (process) => {
    const { name, cwd, env, budget, fetch } = process;
    const args = name === "curl" ? spellCurl(process.args) : [...process.args];
    const stdin = readsInput(name, args) ? toLatin1(await process.stdin.readAll()) : "";
    const fs = new CommandFilesystem(process.fs, process);
    await process.readAhead();
    const result = await budget.race(asCommand(
      name,
      { fs, cwd, env, fetch, executionLimits, executionLimitProfile, commands: ["strings"] },
      { stdin, stdinKind: "bytes", signal: budget.signal },
      ({ origCommand }) => {
        fs.hasStarted = true;
        return origCommand!(args);
      },
    ));
    const option = /^\S+ (?:invalid option -- '(.)'|unrecognized option '(.*)')/.exec(
      result.stderr,
    );
    if (!option) return await finish(process, result);
    const advice = `give each option apart, or see ${name} --help`;
    throw unsupported(`option ${option[2] ?? `-${option[1]}`}`, advice);
  };
}
