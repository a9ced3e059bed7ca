import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";
import { assertBounded, offload } from "./support.ts";

test("a single line of 50 MB is saved whole, behind a short receipt", async () => {
  for (const line of ["a,b ".repeat(12_500_000), `{"a":"${"x".repeat(49_999_992)}"}`]) {
    const sandbox = testSandbox();
    const receipt = await offload(line, { sandbox });
    assertBounded(receipt);
    assertEquals([receipt.characterCount, receipt.lineCount], [50_000_000, 1]);
    assertEquals((await sandbox.readBytes(receipt.path)).length, 50_000_000);
  }
});
