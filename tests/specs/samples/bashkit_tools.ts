import process from "node:process";
import {
  createAgentTools,
  createAskUserTool,
  createEnterPlanModeTool,
  createExitPlanModeTool,
  createSkillTool,
  createTodoWriteTool,
  createVirtualSandbox,
  createWebFetchTool,
  createWebSearchTool,
  discoverSkills,
  type PlanModeState,
  type QuestionOption,
  type StructuredQuestion,
  type TodoState,
} from "@sluice/sluice";
import { generateText, stepCountIs } from "ai";
import { scriptedModel } from "../../../examples/scripted_model.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "../../../src/core/assert.ts";
import { calling, readBy, type Samples, skillText } from "./world.ts";

const FILES = { ".skills/tidy/SKILL.md": skillText("tidy"), "/tmp/private": "secret" };
const PAGE = { url: "https://example.com/milk", prompt: "What does milk cost?" };

export const samples: Samples = {
  async "Nullable Types for OpenAI Compatibility"() {
    const option: QuestionOption = { label: "Yes", description: null };

    const question: StructuredQuestion = {
      header: null,
      question: "Go on?",
      options: [option, { label: "No", description: "Stops here" }],
      multiSelect: null,
    };
    const { tools } = createAgentTools(createVirtualSandbox(), { askUser: {} });
    const model = calling(["AskUser", { question: null, questions: [question] }]);
    const { steps } = await generateText({ model, tools, prompt: "Go" });
    assertStringIncludes(JSON.stringify(steps[0].toolResults[0].output), "awaiting_response");
  },

  async Configuration({ parallel }) {
    const sandbox = createVirtualSandbox({ files: FILES });
    const discoveredSkills = await discoverSkills({ sandbox });
    const promptUser = (question: string) => Promise.resolve(`${question} Blue.`);
    const endpoint = await parallel();

    const { tools, planModeState } = createAgentTools(sandbox, {
      askUser: {
        onQuestion: async (question) => {
          return await promptUser(question);
        },
      },
      planMode: true,
      skill: { skills: discoveredSkills },
      webSearch: { apiKey: process.env.PARALLEL_API_KEY, ...endpoint },
      webFetch: {
        apiKey: process.env.PARALLEL_API_KEY,
        model: scriptedModel(["Two euros."]),
        ...endpoint,
      },
      tools: {
        Bash: { timeout: 30000, blockedCommands: ["rm -rf", "curl"], maxOutputLength: 10000 },
        Read: { allowedPaths: ["/workspace/**"] },
        Write: { maxFileSize: 1_000_000 },
      },
    });

    const run: [string, unknown, RegExp][] = [
      ["AskUser", { question: "Colour?" }, /Colour\? Blue\./],
      ["Skill", { name: "tidy" }, /Steps for tidy/],
      ["WebSearch", { query: "milk" }, /example\.com\/milk/],
      ["WebFetch", PAGE, /Two euros/],
      ["Bash", { command: "rm -rf .skills" }, /block/i],
      ["Bash", { command: "seq 50000" }, /^[^]{5000,11000}$/],
      ["Read", { file_path: "/tmp/private" }, /allowed/i],
      ["Read", { file_path: ".skills/tidy/SKILL.md" }, /Steps for tidy/],
      ["Write", { file_path: "big", content: "x".repeat(1_000_001) }, /1,?000,?000/],
      ["EnterPlanMode", { reason: "A large change" }, /plan/i],
    ];
    const model = calling(...run.map(([tool, input]): [string, unknown] => [tool, input]));
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(20) });
    run.forEach(([, , expected], at) => assertMatch(readBy(model)[at], expected));
    assert(planModeState.isActive && !await sandbox.fileExists("big"));
  },

  async "Global Config"() {
    const sandbox = createVirtualSandbox({ files: { "app/main.js": "" } });

    const { tools } = createAgentTools(sandbox, {
      defaultTimeout: 200,
      workingDirectory: "/workspace/app",
    });

    const model = calling(["Bash", { command: "ls; sleep 60" }]);
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(2) });
    assertMatch(readBy(model)[0], /main\.js[^]*200/);
  },

  async "AI SDK Tool Options"() {
    const sandbox = createVirtualSandbox();

    const { tools } = createAgentTools(sandbox, {
      tools: {
        Bash: { timeout: 30000, needsApproval: true, strict: true, providerOptions: {} },
        Write: {
          // deno-lint-ignore require-await
          needsApproval: async ({ file_path }) => {
            return file_path.includes("package.json");
          },
        },
      },
    });

    const model = scriptedModel([[
      { tool: "Bash", input: { command: "touch ran" } },
      { tool: "Write", input: { file_path: "package.json", content: "{}" } },
      { tool: "Write", input: { file_path: "notes.txt", content: "free" } },
    ]]);
    const { content } = await generateText({ model, tools, prompt: "Go" });
    assertEquals(content.filter(({ type }) => type === "tool-approval-request").length, 2);
    assertEquals(await sandbox.readDir("."), ["notes.txt"]);
    assertStringIncludes(JSON.stringify(model.requests[0].tools), '"strict":true');
  },

  async "API Reference"({ parallel }) {
    const skills = await discoverSkills({ sandbox: createVirtualSandbox({ files: FILES }) });
    const web = { apiKey: "key", ...await parallel() };
    const todos: TodoState = { todos: [] };
    const plan: PlanModeState = { isActive: false };
    const heard: unknown[] = [];

    const tools = {
      TodoWrite: createTodoWriteTool(todos, undefined, (list) => void heard.push(list.length)),
      AskUser: createAskUserTool((question) => `${question} Yes.`),
      EnterPlanMode: createEnterPlanModeTool(plan),
      ExitPlanMode: createExitPlanModeTool(plan, (text) => heard.push(text) > 0),
      Skill: createSkillTool(skills),
      WebSearch: createWebSearchTool(web),
      WebFetch: createWebFetchTool({ ...web, model: scriptedModel(["Two euros."]) }),
    };

    const model = calling(
      ["AskUser", { question: "Now?" }],
      ["Skill", { name: "tidy" }],
      ["WebSearch", { query: "milk" }],
      ["WebFetch", PAGE],
      ["TodoWrite", { todos: [{ content: "Milk", status: "pending", activeForm: "Milking" }] }],
      ["EnterPlanMode", { reason: "A large change" }],
      ["ExitPlanMode", { plan: "Milk first." }],
    );
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(10) });
    assertMatch(readBy(model).join(), /Now\? Yes[^]*Steps for tidy[^]*example[^]*Two euros/);
    assertEquals([heard, todos.todos.length, plan.isActive], [[1, "Milk first."], 1, false]);
  },
};
