import { readFileSync } from "node:fs";
import { generateText } from "ai";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createAgentTools } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, test } from "../support/test.ts";
import { toolsOn } from "./setup.ts";

test("the six definitions cost at most 1,200 tokens", async () => {
  const { tools } = createAgentTools(testSandbox());
  const model = scriptedModel(["Done"]);
  await generateText({ model, tools, prompt: "Go" });
  const cost = countTokens(JSON.stringify(model.requests[0].tools));
  assert(cost <= 1200, `They cost ${cost}`);
});

test("Read costs at most 1.3 times the file, also with short lines", async () => {
  const files = {
    code: readFileSync(new URL(import.meta.url), "utf8"),
    numbers: "1\n".repeat(1500),
    windows: '"a";"b"\r\n'.repeat(100),
  };
  const t = await toolsOn(testSandbox({ files }));
  for (const [file_path, text] of Object.entries(files)) {
    const ratio = countTokens(await t.seen("Read", { file_path })) / countTokens(text);
    assert(ratio <= 1.3, `${file_path} costs ${ratio} times its tokens`);
  }
});
