import { withSink } from "../bash_tools/support.ts";
import { fixtureText } from "../support/fixtures.ts";

/** `steps` are model steps that must deliver nothing, in a workspace with `files`. */
export const PARTIAL = JSON.parse(fixtureText("gate/fixtures/partial_files.json"));

/** jq prints five rows, and then fails. */
export const FAILS = "jq -r '.[]|[.id,.v*1.5+1]|@csv' d.json";
/** jq skips a line with a message, and exits with 0. */
export const SURVIVES = "jq -r '[.id,.v*1.5+1]|@csv' d.jsonl";

export const bash = (command) => ({ tool: "bash", input: { command } });
export const sendFile = (path) => ({ tool: "sendFileToUser", input: { path } });

/** The bash tools on those files, and on a file `o` that can be sent. */
export function workspace(options = {}, sinkOptions = {}) {
  return withSink(sinkOptions, { files: { ...PARTIAL.files, o: "old\n" }, ...options });
}

/** Makes the calls of one step at once, as an SDK does. */
export function inOneStep(tools, calls, options = {}) {
  return Promise.all(calls.map(({ tool, input }) => tools[tool].execute(input, { ...options })));
}
