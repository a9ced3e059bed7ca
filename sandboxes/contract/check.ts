import { assertEquals } from "../../src/core/assert.ts";
import type { ExecOptions, Sandbox } from "../../src/core/sandbox.ts";

/** Checks by the behaviour that they stand for. */
export type Checks = Record<string, (sandbox: Sandbox) => Promise<void>>;

/** The output of a command that must succeed. */
export async function output(
  sandbox: Sandbox,
  command: string,
  options?: ExecOptions,
): Promise<string> {
  const { stdout, stderr, exitCode } = await sandbox.exec(command, options);
  assertEquals(exitCode, 0, `\`${command.slice(0, 200)}\` failed: ${stderr}`);
  return stdout;
}

/** The directory that commands run in. */
export async function directoryOf(sandbox: Sandbox): Promise<string> {
  return (await output(sandbox, "pwd")).slice(0, -1);
}
