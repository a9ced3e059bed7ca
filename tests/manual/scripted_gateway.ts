// Answers the README's model ids with a scripted model, so that its samples run as they stand.
import { scriptedModel } from "../../examples/scripted_model.ts";

const report = (cows: string) =>
  `sql "select barn, median(litres) from 'uploads/milk.xlsx' join '${cows}' using (id) group by 1" ` +
  "-o barns.xlsx && send barns.xlsx";
const reporter = scriptedModel([
  { tool: "listCows", input: {} },
  ([{ path }]) => ({ tool: "bash", input: { command: report(path) } }),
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
