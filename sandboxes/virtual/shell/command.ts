import type { Command, ExecResult } from "just-bash";
import { fromLatin1, toLatin1, toText } from "../../../src/core/bytes.ts";
import { messageOf } from "../../../src/core/errors.ts";
import { FsError } from "../fs/errors.ts";
import { Stopped } from "../process/budget.ts";
import { CommandError, type Process, type Program } from "../process/process.ts";
import { Input, Output } from "../process/streams.ts";
import { encodeText } from "../process/text.ts";

/** The part of a process that the sandbox supplies. */
export type Machine = Pick<Process, "fs" | "budget" | "limits" | "engines" | "javascript">;

function stdoutOf(result: ExecResult): Uint8Array {
  const isBytes = result.stdoutKind === "bytes" || result.stdoutEncoding === "binary";
  return isBytes ? fromLatin1(result.stdout) : encodeText(result.stdout);
}

/** Makes one of our programs a just-bash command. */
export function toCommand(
  name: string,
  load: () => Promise<Program>,
  machine: () => Machine,
): Command {
  return {
    name,
    async execute(args, context) {
      const { limits } = machine();
      const stdin = context.stdin as unknown as string;
      const process: Process = {
        ...machine(),
        name,
        args,
        env: context.exportedEnv ?? {},
        cwd: context.cwd,
        stdin: new Input(() => fromLatin1(stdin)),
        piped: stdin !== "",
        stdout: new Output(limits),
        stderr: new Output(limits),
        fetch: context.fetch,
        async shell(command, options = {}) {
          const result = await context.exec!(command, {
            cwd: options.cwd ?? context.cwd,
            env: options.env ?? context.exportedEnv,
            stdin: options.stdin && toLatin1(options.stdin),
            stdinKind: "bytes",
          });
          const { exitCode, stderr } = result;
          return { stdout: stdoutOf(result), stderr: encodeText(stderr), exitCode };
        },
      };
      let exitCode: number;
      let complaint = "";
      try {
        exitCode = await (await load())(process);
      } catch (error) {
        exitCode = error instanceof CommandError || error instanceof Stopped ? error.exitCode : 1;
        const reason = error instanceof FsError
          ? `${error.path}: ${error.reason}`
          : messageOf(error);
        if (!(error instanceof Stopped)) complaint = `${name}: ${reason}\n`;
      }
      return {
        stdout: toLatin1(process.stdout.take()),
        stdoutKind: "bytes",
        stdoutEncoding: "binary",
        stderr: toText(process.stderr.take()) + complaint,
        exitCode,
      };
    },
  };
}
