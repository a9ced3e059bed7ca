// A scripted agent finds and fixes a bug in a small Python project, in the virtual sandbox.
// Run it with `deno run -A examples/coding_agent.ts`. Give `model` a real one to let it decide.
import { createAgentTools, createVirtualSandbox } from "@sluice/sluice";
import { generateText, stepCountIs } from "ai";
import { scriptedModel } from "./scripted_model.ts";

const sandbox = createVirtualSandbox({
  files: {
    "shop/__init__.py": "",
    "shop/cart.py": `def total(items, discount_percent=0):
    """The price of (unit price, quantity) pairs, in cents."""
    subtotal = sum(price * quantity for price, quantity in items)
    return subtotal - discount_percent
`,
    "test_cart.py": `import unittest

from shop.cart import total


class CartTest(unittest.TestCase):
    def test_adds_up(self):
        self.assertEqual(total([(250, 2), (100, 1)]), 600)

    def test_discount(self):
        self.assertEqual(total([(1000, 2)], discount_percent=10), 1800)
`,
  },
});
const { tools } = createAgentTools(sandbox);

const runTests = { tool: "Bash", input: { command: "python3 -m unittest" } };
// The steps that are functions act on the last result, as a model would.
const model = scriptedModel([
  runTests,
  { tool: "Grep", input: { pattern: "def total\\b", type: "py" } },
  (results) => ({ tool: "Read", input: { file_path: results.at(-1) } }),
  (results) => ({
    tool: "Edit",
    input: {
      file_path: results.at(-2),
      old_string: "subtotal - discount_percent",
      new_string: "subtotal - subtotal * discount_percent // 100",
    },
  }),
  runTests,
  (results) =>
    /^OK$/m.test(String(results.at(-1)))
      ? "The discount was taken as cents, not as a percentage. It is fixed, and the tests pass."
      : "The tests still fail.",
]);

const { steps, text } = await generateText({
  model,
  tools,
  prompt: "The tests fail. Find the bug and fix it.",
  stopWhen: stepCountIs(10),
});

for (const { toolName, input, output } of steps.flatMap((step) => step.toolResults)) {
  const status = typeof output === "object" && output && "exit_code" in output
    ? ` -> exit code ${output.exit_code}`
    : "";
  console.log(`${toolName} ${JSON.stringify(input)}${status}`);
}
console.log(`\n${text}`);
await sandbox.destroy();
