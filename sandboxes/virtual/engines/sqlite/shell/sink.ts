import { openOutput } from "../../../process/files.ts";
import type { Process } from "../../../process/process.ts";
import { Collector } from "../../../process/sinks.ts";

/** Where `.output` and `.once` send results. */
export interface Sink {
  readonly name: string;
  write(text: string): void;
  /** Makes what was written visible to the next statement. */
  flush?(): void;
  close?(): Promise<void>;
}

/** Runs a command line on the process's own output, and gives its exit code. */
export async function runShell(
  process: Process,
  command: string,
  stdin?: Uint8Array,
): Promise<number> {
  const { stdout, stderr, exitCode } = await process.shell(command, { stdin, cwd: process.cwd });
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  return exitCode;
}

function fileSink(process: Process, name: string): Sink {
  const output = openOutput(process, name);
  return { name, write: (text) => output.write(text), flush: () => output.flush() };
}

function pipeSink(process: Process, name: string): Sink {
  const collected = new Collector(process.fs.ledger);
  return {
    name,
    write: (text) => collected.write(text),
    close: async () => void await runShell(process, name.slice(1), collected.take()),
  };
}

/** Opens a file, a standard stream, `off` or `|command`. */
export function openSink(process: Process, name: string): Sink {
  if (name.startsWith("|")) return pipeSink(process, name);
  if (name === "off") return { name, write() {} };
  if (name !== "stdout" && name !== "stderr") return fileSink(process, name);
  return { name, write: (text) => process[name].write(text) };
}
