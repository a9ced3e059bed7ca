import { quote } from "../../src/core/quote.ts";
import { run } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes } from "../support/test.ts";

/** The command line that runs `code`. */
export const inline = (code: string) => `js-exec -c ${quote(code)}`;

/** The output of a command that must succeed. */
export async function outputOf(command: string, options = {}) {
  const { stdout, stderr, exitCode } = await run(command, options);
  assertEquals({ stderr, exitCode }, { stderr: "", exitCode: 0 });
  return stdout;
}

export async function assertFails(command: string, words: string, code = 1, options = {}) {
  const { stderr, exitCode } = await run(command, options);
  assertStringIncludes(stderr, words, command);
  assertEquals(exitCode, code, command);
}
