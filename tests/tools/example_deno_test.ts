import { spawnSync } from "node:child_process";
import process from "node:process";
import { ROOT } from "../support/binaries.ts";
import { assertMatch, test } from "../support/test.ts";

test("the example's scripted agent turns failing Python tests into passing ones", () => {
  const args = ["run", "-A", "examples/coding_agent.ts"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
  assertMatch(stdout, /exit code 1\nGrep.*\nRead.*cart\.py.*\nEdit.*\nBash.*exit code 0\n/, stderr);
});
