import { sandboxContract } from "../../sandboxes/contract.ts";
import { EVERY_SANDBOX } from "../support/every_sandbox.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertRejects, test } from "../support/test.ts";

for (const [kind, create] of Object.entries(EVERY_SANDBOX)) {
  const persistentShell = kind !== "minimal";
  for (const { name, run } of sandboxContract(create, { persistentShell })) {
    test(`${name} [${kind}]`, run, { skip: !persistentShell && name.includes("persistent") });
  }
}

test("the contract fails a sandbox that trims its output", async () => {
  const [first] = sandboxContract(() => {
    const sandbox = testSandbox();
    const exec = async (command) => {
      const result = await sandbox.exec(command);
      return { ...result, stdout: result.stdout.trim() };
    };
    return { ...sandbox, exec };
  });
  await assertRejects(first.run);
});
