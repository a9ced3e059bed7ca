import { run } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";
import { recordedGroups, verdict, workspaceFiles } from "./cases.ts";

const files = workspaceFiles();
const groups = recordedGroups();

for (const [group, cases] of groups) {
  for (const expected of cases) {
    test(`${group}/${expected.id}`, async () => {
      const { stdout, stderr, exitCode } = await run(expected.command, { files });
      if (expected.refused) {
        assertEquals(verdict(expected, { stdout, exitCode }), "loud");
        return assertStringIncludes(stderr, expected.refused);
      }
      assertEquals(
        { stdout, exitCode },
        { stdout: expected.stdout, exitCode: expected.exitCode },
        `$ ${expected.command}\n${stderr}`,
      );
    });
  }
}

test("at most 2% of the cases are known differences", () => {
  const cases = groups.flatMap(([, cases]) => cases);
  assert(cases.filter((one) => one.refused).length <= cases.length * 0.02);
});
