import { quote } from "../../src/core/quote.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch } from "../support/test.ts";

/** Runs a script, and tells whether it would hold back `send`. */
export async function shell(script, files = {}, options = {}) {
  const sandbox = options.sandbox ?? testSandbox({ files, ...options });
  let isHeld = false;
  const result = await sandbox.exec(script, { onFailures: (all) => isHeld = all.length > 0 });
  return { ...result, isHeld, sandbox };
}

export const sql = (query, files, flags = "", options = {}) =>
  shell(`sql ${quote(query)} ${flags}`, files, options);

/** The rows below the header, on one line. */
export const rowsOf = ({ stdout }) => stdout.split("\n").slice(1, -1).join(" ");

export async function assertRows(query, files, rows, flags) {
  const result = await sql(query, files, flags);
  assertEquals([rowsOf(result), result.isHeld], [rows, false], `${query}\n${result.stderr}`);
  return result;
}

export async function assertWarns(query, files, rows, message) {
  const result = await sql(query, files);
  assertEquals(
    [rowsOf(result), result.exitCode, result.isHeld],
    [rows, 0, true],
    `${query}\n${result.stderr}`,
  );
  assertMatch(result.stderr, message);
}

export async function assertFails(query, files, message, flags) {
  const { stdout, stderr, exitCode } = await sql(query, files, flags);
  assertEquals([stdout, exitCode], ["", 1], `${query}\n${stderr}`);
  assertMatch(stderr, message);
}
