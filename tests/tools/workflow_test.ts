import { generateText, stepCountIs } from "ai";
import { scriptedModel, toolResults } from "../../examples/scripted_model.ts";
import {
  createAgentTools,
  createAskUserTool,
  createEnterPlanModeTool,
  createExitPlanModeTool,
  createTodoWriteTool,
} from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, test } from "../support/test.ts";
import { callTool, toolsOn } from "./setup.ts";

test("plan mode blocks writes and commands even when all is approved, and really ends", async () => {
  const sandbox = testSandbox({ files: { f: "old" } });
  const { tools, planModeState } = createAgentTools(sandbox, { planMode: true });
  const write = { tool: "Write", input: { file_path: "g", content: "new" } };
  const model = scriptedModel([
    { tool: "EnterPlanMode", input: { reason: "A large task" } },
    [
      write,
      { tool: "Edit", input: { file_path: "f", old_string: "old", new_string: "new" } },
      { tool: "Bash", input: { command: "echo new > f" } },
      { tool: "Read", input: { file_path: "f" } },
    ],
    { tool: "ExitPlanMode", input: { plan: "Write g" } },
    write,
    "Done",
  ]);
  const toolApproval = () => "approved";
  await generateText({ model, tools, toolApproval, prompt: "Go", stopWhen: stepCountIs(9) });
  const results = toolResults(model.requests.at(-1));
  for (const refusal of results.slice(1, 4)) assertMatch(refusal, /blocked in plan mode/);
  assertEquals([results[4], planModeState.isActive], ["old", false]);
  assertEquals([await sandbox.readFile("f"), await sandbox.readFile("g")], ["old", "new"]);
});

test("a rejected plan, or a review that throws, keeps plan mode on", async () => {
  const onPlanSubmit = (plan) =>
    plan === "crash" ? Promise.reject(new Error("down")) : plan === "good";
  const t = await toolsOn(testSandbox(), { planMode: { state: { isActive: true }, onPlanSubmit } });
  assertEquals((await t.ExitPlanMode({ plan: "bad" })).approved, false);
  assertEquals(await t.ExitPlanMode({ plan: "crash" }), { error: "down" });
  assertMatch((await t.Bash({ command: "true" })).error, /plan mode/);
  assertEquals((await t.ExitPlanMode({ plan: "good" })).approved, true);
  assertEquals((await t.Bash({ command: "true" })).exit_code, 0);
});

test("the plan tools work alone, in both forms of their arguments", async () => {
  const state = { isActive: false };
  const enter = createEnterPlanModeTool(state);
  assertEquals((await callTool(enter, { reason: "why" })).mode, "planning");
  assertEquals([state.isActive, state.reason], [true, "why"]);
  assertMatch((await callTool(enter, { reason: "again" })).error, /already on/);
  assertEquals((await callTool(createExitPlanModeTool(() => true), { plan: "p" })).approved, true);
  await callTool(createExitPlanModeTool(state), { plan: "p" });
  assertEquals(state.isActive, false);
});

test("AskUser gives the answer, or leaves the question open", async () => {
  const ask = createAskUserTool((question) => question === "Name?" ? "" : undefined);
  assertEquals(await callTool(ask, { question: "Name?", questions: null }), { answer: "" });
  assertEquals(await callTool(ask, { question: "Age?" }), {
    question: "Age?",
    awaiting_response: true,
  });
  assertMatch((await callTool(ask, {})).error, /question or questions/);
});

test("AskUser puts questions with choices to either kind of handler", async () => {
  const options = [{ label: "Red", description: null }, { label: "Blue", description: "calm" }];
  const questions = [{ header: "Colour", question: "Which?", options }, { question: "Why?" }];
  const inTurn = createAskUserTool({
    onQuestion: (text) => text.includes("- Blue: calm") ? "Blue" : undefined,
  });
  assertEquals(await callTool(inTurn, { questions }), {
    questions: [{ question: "Why?" }],
    answers: { Colour: "Blue" },
    awaiting_response: true,
  });
  const answers = { "Colour": ["Red", "Blue"], "Why?": "Both" };
  const atOnce = createAskUserTool({ onStructuredQuestions: () => answers });
  assertEquals(await callTool(atOnce, { questions }), { answer: "Red, Blue", answers });
});

test("TodoWrite replaces the list, and takes its handler second or third", async () => {
  const todos = ["pending", "completed", "completed"]
    .map((status) => ({ content: "Test", status, activeForm: "Testing" }));
  const state = { todos: [] };
  const updates = [];
  const onUpdate = (list) => updates.push(list);
  const { stats } = await callTool(createTodoWriteTool(state, onUpdate), { todos });
  assertEquals([stats, state], [{ total: 3, pending: 1, in_progress: 0, completed: 2 }, { todos }]);
  const strict = createTodoWriteTool(state, { strict: true }, onUpdate);
  await callTool(strict, { todos: [] });
  assertEquals([updates, strict.strict], [[todos, []], true]);
});
