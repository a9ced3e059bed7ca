import { generateText } from "ai";
import { createOpenAI } from "@ai-sdk/openai";
import { countDefinitions } from "../../bench/tokens/count.ts";
import { BASELINE, FLOWS, measure, ONE_STEP } from "../../bench/tokens/flows.ts";
import { editJob, editJobs } from "../../bench/tokens/jobs.ts";
import { liveReport } from "../../bench/tokens/live.ts";
import { measureManyTools } from "../../bench/tokens/many_tools.ts";
import { tokenChart } from "../../bench/tokens/report.ts";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { withServer } from "../support/loopback.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";
import { chatReply } from "./openai_reply.ts";
import { source, withSink } from "./support.ts";

test("the four definitions cost under 380 tokens, even with 100 commands", async () => {
  const names = Array.from({ length: 100 }, (_, i) => `tool${i}`);
  const toolCommands = Object.fromEntries(names.map((name) => [name, source(() => 1)]));
  const model = scriptedModel(["done"]);
  await generateText({ model, tools: (await withSink({}, { toolCommands })).tools, prompt: "Go." });
  assertEquals(model.requests[0].tools.length, 4);
  assert(countDefinitions(model.requests[0]) < 380);
  assertMatch(
    model.requests[0].tools[0].description,
    /yq.*pdftotext, to-markdown.*`sql "select .*`table IN.*`chart SPEC/,
  );
});

test("the savings meet just-bash-io's, and beat its flow", async () => {
  for (const [format, saving] of [["CSV", 0.871], ["HTML", 0.926]]) {
    const results = await Promise.all(FLOWS.map((flow) => measure(flow, editJob(format, 300))));
    const [inline, baseline, threeSteps, twoSteps, oneStep] = results.map(({ tokens }) => tokens);
    assert(threeSteps <= inline * (1 - saving), `${threeSteps} of ${inline}`);
    assert(threeSteps <= baseline && twoSteps <= baseline / 2 && oneStep <= inline * 0.05);
  }
});

test("100 MCP tools cost less as commands than as definitions", async () => {
  const [definitions, commands] = await measureManyTools();
  assert(commands.tokens < definitions.tokens / 4);
});

test("a flow whose output is off by a byte is not counted", async () => {
  const job = editJob("CSV", 30);
  for (const flow of [BASELINE, ONE_STEP]) {
    await assertRejects(
      () => measure(flow, { ...job, expected: `${job.expected}\n` }),
      Error,
      "wrong",
    );
  }
});

test("the chart in the docs is up to date", async () => {
  const drawn = await Deno.readTextFile(new URL("../../docs/tokens.svg", import.meta.url));
  assertEquals(drawn, await tokenChart(), "Run: deno bench --allow-write=docs");
});

test("live mode reports billed tokens and exact matches from a provider", async () => {
  const jobs = editJobs(30);
  function answer({ json: { messages, tools } }) {
    const job = jobs.find(({ prompt }) => messages.some(({ content }) => content === prompt));
    if (messages.at(-1).role === "user") return chatReply({ tool: "loadData", input: {} }, 10);
    if (tools.some(({ function: { name } }) => name === "sendToUser")) {
      // As a real model does now and then, this one drops a character from the Markdown.
      const content = job.expected.slice(job === jobs[0] ? 1 : 0);
      return chatReply({ tool: "sendToUser", input: { content } }, 990);
    }
    const { path } = JSON.parse(messages.at(-1).content);
    const command = `${job.filter} ${path} > out && send out`;
    return chatReply({ tool: "bash", input: { command } }, 240);
  }
  await withServer(answer, async (baseURL) => {
    const report = await liveReport(createOpenAI({ baseURL, apiKey: "test" }).chat("m"), 30, 2);
    assertMatch(report, /CSV.* 1,000 → 250 \|.* s → .* s \| +75\.0% .* 2\/2 → 2\/2 /);
    assertMatch(report, /Markdown.* Not comparable .* 0\/2 → 2\/2 /);
  });
});
