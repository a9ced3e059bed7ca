import { createAgentTools } from "../../mod.ts";
import { startDirectory, writeBytes } from "../../src/core/sandbox_files.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { assert } from "../support/test.ts";

/** Calls a tool as the AI SDK does: its schema first, and then `execute`. */
export async function callTool(tool, input, options = {}) {
  const { value, issues } = await tool.inputSchema["~standard"].validate(input);
  assert(!issues, `The input was refused: ${JSON.stringify(issues)}`);
  return await tool.execute(value, options);
}

/** The tools as functions. Paths in their results are shortened to start at `~`. */
export async function toolsOn(sandbox, config = {}) {
  const root = await startDirectory(sandbox);
  const { tools, planModeState } = createAgentTools(sandbox, config);
  const shorten = (value) => JSON.parse(JSON.stringify(value).replaceAll(root, "~"));
  const call = (tool) => async (input, options) => shorten(await callTool(tool, input, options));
  return {
    ...Object.fromEntries(Object.entries(tools).map(([name, tool]) => [name, call(tool)])),
    sandbox,
    root,
    planModeState,
    /** What the model reads of a call. */
    async seen(name, input) {
      const output = await callTool(tools[name], input);
      return shorten(tools[name].toModelOutput({ output }).value);
    },
    async put(files) {
      for (const [path, content] of Object.entries(files)) await writeBytes(sandbox, path, content);
    },
  };
}

/** Declares a test on every kind of sandbox. `body` gets {@linkcode toolsOn} and the kind. */
export function testTools(name: string, body, { config = {}, kinds = undefined } = {}) {
  testOnEverySandbox(
    name,
    async (sandbox, kind) => body(await toolsOn(sandbox, config), kind),
    kinds,
  );
}
