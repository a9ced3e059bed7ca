import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createBashTools, offloadToolOutputs } from "../../mod.ts";
import { settle } from "../../src/core/streaming.ts";
import { assert } from "../support/test.ts";
import { engines, testSandbox } from "../support/sandbox.ts";

export const COWS = Array.from({ length: 200 }, (_, id) => ({ id, barn: id % 3, name: `é${id}` }));
export const EVERY_BYTE = Uint8Array.from({ length: 1024 }, (_, i) => i % 256);

export const text = (text: string) => ({ type: "text", text });

/** A tool without input. */
export function source(execute, settings = {}) {
  return tool({ inputSchema: z.object({}), execute, ...settings });
}

/** Passes one value through a wrapped tool named `load`. */
export function offload(value, { sandbox = testSandbox(), ...settings } = {}) {
  const { load } = offloadToolOutputs({ load: source(() => value) }, { sandbox, ...settings });
  return settle(load.execute({}, {}));
}

export function assertBounded(output) {
  const { length } = JSON.stringify(output);
  assert(length < 2000, `${length} characters`);
}

/** Has a scripted model make calls in turn, and gives the outputs that it was shown. */
export async function shownToModel(tools, ...calls) {
  const model = scriptedModel([...calls, "done"]);
  await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(10) });
  return outputsIn(model.requests.at(-1).prompt);
}

export function outputsIn(messages) {
  return messages.filter(({ role }) => role === "tool")
    .flatMap(({ content }) => content.map(({ output }) => output));
}

/** The bash tools with a sink that collects into `sent`. */
export async function withSink(sinkOptions = {}, options = {}) {
  const sent = [];
  const made = await createBashTools({
    ...options.sandbox ? {} : { engines },
    toolApproval: {},
    ...options,
    sink: { sink: (file) => sent.push(file), ...sinkOptions },
  });
  return { ...made, sent, run: (command) => made.tools.bash.execute({ command }) };
}
