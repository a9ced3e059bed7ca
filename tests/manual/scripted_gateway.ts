// Answers the README's model ids with a scripted model, so that its samples run as they stand.
import { scriptedModel } from "../../examples/scripted_model.ts";

const TABLE = String.raw`jq -r 'group_by(.barn)[] | "| \(.[0].barn) | \(map(.litres) | add) |"'`;
const reporter = scriptedModel([
  { tool: "listCows", input: {} },
  ([{ path }]) => ({ tool: "bash", input: { command: `${TABLE} ${path} > t.md && send t.md` } }),
  "Sent.",
]);
const coder = scriptedModel([
  { tool: "Edit", input: { file_path: "area.py", old_string: "+", new_string: "*" } },
  "Fixed.",
]);

globalThis.AI_SDK_DEFAULT_PROVIDER = {
  languageModel: () => ({
    ...reporter,
    doGenerate: (request) =>
      (request.tools.some(({ name }) => name === "Edit") ? coder : reporter).doGenerate(request),
  }),
};
