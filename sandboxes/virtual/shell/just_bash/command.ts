// Runs a just-bash command, bundled or the application's, as one of our programs.
import type { Bash, ExecResult, ResolvedCommandContext } from "just-bash";
import { fromLatin1, toLatin1, toText } from "../../../../src/core/bytes.ts";
import { quote } from "../../../../src/core/quote.ts";
import { Input } from "../../process/input.ts";
import { Output } from "../../process/output.ts";
import { type Finished, type Process, type Program, unsupported } from "../../process/process.ts";
import { Collector } from "../../process/sinks.ts";
import { MemorySource } from "../../process/sources.ts";
import { encodeText } from "../../process/text.ts";
import type { Programs } from "../state/system.ts";
import { internalsOf } from "./bash.ts";
import { spellCurl } from "./curl.ts";
import { ShellFilesystem } from "./filesystem.ts";

/** The sandbox's commands. */
interface Table extends Programs {
  isStandard(name: string): boolean;
  loadOwn(name: string): Promise<Program | undefined>;
}

/** The bytes of text that just-bash marks as being either characters or bytes. */
export function bytesOf(text: string, kind: string | undefined): Uint8Array {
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

function contextOf(process: Process, bash: Bash, table: Table): ResolvedCommandContext {
  const { name, cwd, env, budget } = process;
  const shadows = table.isCustom(name) && table.isStandard(name);
  const { internalOriginalCommand } = internalsOf(bash).commands.get(name)!;
  let stdin: string | undefined;
  return {
    fs: new ShellFilesystem(process.fs, process),
    cwd,
    env: new Map(Object.entries(env)),
    exportedEnv: { ...env },
    // Only a command that looks at its input uses it up.
    get stdin() {
      return (stdin ??= toLatin1(process.stdin.takeAll())) as never;
    },
    limits: internalsOf(bash).limits,
    fetch: process.fetch,
    signal: budget.signal,
    getRegisteredCommands: () => table.names(),
    origCommand: !shadows ? undefined : async (args) => {
      const program = await table.loadOwn(name) ??
        ((process) => runForeign(process, bash, table, internalOriginalCommand));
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
          stdin: bytesOf(options.stdin ?? "", options.stdinKind),
        }),
      ),
  };
}

/** Runs the command that `bash` has under the process's name. */
export async function runForeign(
  process: Process,
  bash: Bash,
  table: Table,
  command = internalsOf(bash).commands.get(process.name)!,
): Promise<number> {
  const { name, budget, stdout, stderr } = process;
  const args = name === "curl" && !table.isCustom(name) ? spellCurl(process.args) : process.args;
  await process.readAhead();
  const result = await budget.race(command.execute([...args], contextOf(process, bash, table)));
  budget.spend(20_000 + result.stdout.length * 4);
  const option = /^\S+ (?:invalid option -- '(.)'|unrecognized option '(.*)')/.exec(result.stderr);
  if (option && !table.isCustom(process.name)) {
    const advice = `give each option apart, or see ${process.name} --help`;
    throw unsupported(`option ${option[2] ?? `-${option[1]}`}`, advice);
  }
  await stdout.send(bytesOf(result.stdout, result.stdoutKind ?? result.stdoutEncoding));
  stderr.write(result.stderr);
  return result.exitCode;
}
