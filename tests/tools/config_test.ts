import * as sdk from "parallel-web";
import { generateText } from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import * as sluice from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertThrows, test } from "../support/test.ts";
import { callTool, toolsOn } from "./setup.ts";

const { createAgentTools } = sluice;

test("an option that cannot work is rejected at once", () => {
  const sink = () => {};
  const cases = [
    [{ timeout: 5 }, '"timeout"'],
    [{ defaultTimeout: 0 }, "defaultTimeout"],
    [{ tools: { bash: {} } }, '"bash"'],
    [{ tools: { WebFetch: { strict: true } } }, '"WebFetch"'],
    [{ tools: { Bash: { allowedPaths: ["/"] } } }, '"allowedPaths"'],
    [{ tools: { Write: { blockedCommands: ["rm"] } } }, '"blockedCommands"'],
    [{ tools: { Read: { allowedPaths: "/workspace" } } }, "list of strings"],
    [{ tools: { Read: { allowedPaths: ["**", "!secrets/**"] } } }, "not supported"],
    [{ offload: { preview: 5 } }, "preview must be"],
    [{ tools: { Write: { maxFileSize: "1MB" } } }, "maxFileSize"],
    [{ askUser: true, tools: { AskUser: { timeout: 5 } } }, '"timeout"'],
    [{ planMode: { onSubmit: sink } }, '"onSubmit"'],
    [{ cache: { read: false } }, '"read"'],
    [{ cache: { store: new Set() } }, "get, set"],
    [{ offload: { include: ["Read"] } }, '"Read"'],
    [{ sink: { sink, toolName: "Write" } }, '"Write"'],
  ];
  for (const [config, named] of cases) {
    assertThrows(() => createAgentTools(testSandbox(), config), Error, named);
  }
  assertThrows(() => createAgentTools({}), TypeError, "Expected a Sandbox");
});

test("every input is required and nullable where optional, as strict mode wants", () => {
  const { tools } = createAgentTools(testSandbox(), { askUser: true, planMode: true });
  const describe = (tool) => tool.inputSchema["~standard"].jsonSchema.input();
  for (const schema of Object.values(tools).map(describe)) {
    assertEquals(schema.required, Object.keys(schema.properties));
  }
  assertEquals(describe(tools.Grep).properties["-C"], { type: ["integer", "null"] });
});

test("needsApproval, strict and providerOptions reach the AI SDK", async () => {
  const sandbox = testSandbox();
  const settings = { strict: true, providerOptions: { mine: { a: 1 } } };
  const needsApproval = ({ file_path }) => file_path.includes("package.json");
  const { tools } = createAgentTools(sandbox, {
    askUser: true,
    tools: { Write: { ...settings, needsApproval }, AskUser: settings },
  });
  const write = (file_path) => ({ tool: "Write", input: { file_path, content: "" } });
  const model = scriptedModel([[write("package.json"), write("notes")]]);
  const { content } = await generateText({ model, tools, prompt: "Go" });
  assertEquals(content.filter(({ type }) => type === "tool-approval-request").length, 1);
  assertEquals(await sandbox.readDir("."), ["notes"]);
  const sent = model.requests[0].tools.filter(({ strict }) => strict);
  assertEquals(sent.map(({ name, providerOptions }) => [name, providerOptions]), [
    ["Write", settings.providerOptions],
    ["AskUser", settings.providerOptions],
  ]);
});

test("a timeout ends any tool, also on a sandbox that never answers", async () => {
  const never = () => new Promise(() => {});
  const sandbox = { ...testSandbox(), exec: never, writeFile: never, isDirectory: never };
  const t = await toolsOn(sandbox, { defaultTimeout: 5, tools: { Grep: { timeout: 7 } } });
  const input = { file_path: "f", pattern: "a", content: "", old_string: "a", new_string: "b" };
  for (const name of ["Read", "Write", "Edit", "Glob"]) {
    assertMatch((await t[name](input)).error, /Timed out after 5 ms/);
  }
  assertMatch((await t.Grep(input)).error, /Timed out after 7 ms/);
});

test("Bash gives up on a sandbox that ignores its timeout, and the next call runs", async () => {
  const t = await toolsOn({ ...testSandbox(), exec: () => new Promise(() => {}) });
  const real = globalThis.setTimeout;
  globalThis.setTimeout = (run, ms) => real(run, ms / 1000);
  const result = await t.Bash({ command: "sleep 99", timeout: 5 })
    .finally(() => globalThis.setTimeout = real);
  assertMatch(result.error, /may still run/);
  assertEquals((await t.Write({ file_path: "f", content: "a" })).bytes_written, 1);
});

test("each tool can be created alone", async () => {
  const sandbox = testSandbox();
  const call = (name, input) => callTool(sluice[`create${name}Tool`](sandbox), input);
  await call("Write", { file_path: "f", content: "a b" });
  await Promise.all([
    call("Edit", { file_path: "f", old_string: "a", new_string: "1" }),
    call("Edit", { file_path: "f", old_string: "b", new_string: "2" }),
  ]);
  assertEquals((await call("Read", { file_path: "f" })).content, "1 2");
  assertEquals((await call("Bash", { command: "cat f" })).stdout, "1 2");
  assertEquals((await call("Glob", { pattern: "*" })).count, 1);
  assertEquals((await call("Grep", { pattern: "1 2" })).count, 1);
});

test("offload and sink carry the application's data past the model", async () => {
  const rows = Array.from({ length: 300 }, (_, id) => ({ id }));
  const listRows = {
    inputSchema: sluice.createGlobTool(testSandbox()).inputSchema,
    execute: () => rows,
  };
  const sent = [];
  const t = await toolsOn(testSandbox(), {
    offload: { tools: { listRows } },
    sink: { sink: ({ content }) => sent.push(content) },
    toolApproval: {},
  });
  const { path } = await t.listRows({ pattern: "" });
  assertEquals(path, "~/data/listRows_1.json");
  await t.Bash({ command: "grep -c id data/listRows_1.json > n.txt && send n.txt" });
  await Promise.all([t.Write({ file_path: "f", content: "f" }), t.sendFileToUser({ path: "f" })]);
  assertEquals(sent, ["300\n", "f"]);

  const search = { pattern: "id", path: "data", output_mode: "content" };
  assertEquals((await t.Grep({ ...search, head_limit: 20 })).matches.length, 20);
  assertEquals((await t.seen("Grep", search)).path, "~/data/Grep_1.json");
  assertEquals((await t.Read({ file_path: "data/listRows_1.json" })).type, "text");
});

test("skill, webSearch and webFetch add their tools, with caching and offload", async () => {
  const sandbox = testSandbox();
  const { skills } = await sluice.setupAgentEnvironment(sandbox, {
    skills: { tidy: "---\nname: tidy\ndescription: Tidies up.\n---\nSort the imports." },
  });
  let requests = 0;
  const page = { url: "https://example.com/", excerpts: ["Found"], full_content: "x".repeat(900) };
  const fetch = () => {
    requests++;
    return Promise.resolve(Response.json({ results: [page], errors: [] }));
  };
  const t = await toolsOn(sandbox, {
    skill: { skills },
    webSearch: { apiKey: "key", sdk, fetch },
    webFetch: { apiKey: "key", sdk, fetch, model: scriptedModel(["It says x."]) },
    cache: true,
    offload: true,
  });
  assertMatch((await t.Skill({ name: "tidy" })).instructions, /Sort the imports/);
  for (let round = 0; round < 2; round++) {
    assertEquals((await t.WebSearch({ query: "x" })).results[0].snippet, "Found");
    const { response, path } = await t.WebFetch({ url: page.url, prompt: "What?" });
    assertEquals(response, "It says x.");
    assert((await sandbox.readFile(path.replace("~/", ""))).includes(page.full_content));
  }
  assertEquals(requests, 2);
});

test("every tool takes a description, and the web tools a timeout", async () => {
  const description = "Mine";
  const model = scriptedModel([]);
  const fetch = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const { tools } = createAgentTools(testSandbox(), {
    askUser: { description },
    planMode: true,
    skill: { skills: [], description },
    webSearch: { apiKey: "key", sdk, fetch, maxRetries: 0 },
    tools: {
      ExitPlanMode: { description },
      WebSearch: { description, timeout: 5 },
      WebFetch: undefined,
    },
  });
  const others = [
    sluice.createTodoWriteTool({ todos: [] }, { description }),
    sluice.createTaskTool({ model, tools, description }),
  ];
  for (const tool of [tools.AskUser, tools.ExitPlanMode, tools.Skill, tools.WebSearch, ...others]) {
    assertEquals(tool.description, description);
  }
  assertMatch((await tools.WebSearch.execute({ query: "q" })).error, /timed out/);
});

test("a skill that was stored as JSON is read from the agent's sandbox", async () => {
  const sandbox = testSandbox();
  const tidy = "---\nname: tidy\ndescription: Tidies up.\n---\nSort.";
  const { skills } = await sluice.setupAgentEnvironment(sandbox, { skills: { tidy } });
  const t = await toolsOn(sandbox, { skill: { skills: JSON.parse(JSON.stringify(skills)) } });
  assertEquals((await t.Skill({ name: "tidy" })).instructions, "Sort.");
});
