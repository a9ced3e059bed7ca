// What offloading must never do, in the AI SDK's own loop. `ai` is the module of version 6 or 7.
import { scriptedModel } from "../../examples/scripted_model.ts";
import {
  cached,
  compactConversation,
  createMemoryStore,
  createPrepareStep,
  createTaskTool,
  offloadToolOutputs,
  openVirtualSandbox,
  pruneMessagesByTokens,
} from "../../mod.ts";
import { toBase64 } from "../../src/core/bytes.ts";
import { COWS, EVERY_BYTE, outputsIn, source, text } from "../bash_tools/support.ts";
import { engines, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

export const LOAD = { tool: "load", input: {} };
export const PEOPLE = COWS.map(({ name }) => ({ name, salary: "SECRET" }));
export const NAMES = PEOPLE.map(({ name }) => ({ name }));
const namesOf = (people) => people.map(({ name }) => ({ name }));
const stored = (value) => JSON.parse(JSON.stringify(value));

/** Fails if the secret is in any file, or in any of `values`. */
export async function assertHidden(sandbox, ...values) {
  assertEquals((await sandbox.exec("grep -rl SECRET /workspace /tmp")).stdout, "");
  assert(!JSON.stringify(values).includes("SECRET"), JSON.stringify(values).slice(0, 500));
}

export function testOffloading(version: string, ai) {
  /** One turn of a chat, in which the model calls `load`. */
  async function turn(
    tool,
    { sandbox = testSandbox(), history = [], ...settings } = {},
    call = {},
  ) {
    const tools = offloadToolOutputs({ load: tool }, { sandbox, ...settings });
    const model = scriptedModel([LOAD, "done"]);
    const messages = [...history, { role: "user", content: "Go." }];
    const stopWhen = ai.stepCountIs(2);
    const result = await ai.generateText({ model, tools, messages, stopWhen, ...call });
    const shown = outputsIn(model.requests.at(-1).prompt).at(-1);
    const all = stored([...messages, ...result.responseMessages ?? result.response.messages]);
    return { sandbox, shown, path: shown.value.path, history: all, result };
  }

  test(`${version}: the file holds what toModelOutput shows, in each of its forms`, async () => {
    const forms = [
      (output) => ({ type: "json", value: namesOf(output) }),
      (output) => ({ type: "text", value: JSON.stringify(namesOf(output)) }),
      (output) =>
        Promise.resolve({ type: "content", value: [text(JSON.stringify(namesOf(output)))] }),
    ];
    for (const form of forms) {
      const tool = source(() => PEOPLE, { toModelOutput: ({ output }) => form(output) });
      for (const wrapped of [tool, cached(tool, "load")]) {
        const { sandbox, shown, path } = await turn(wrapped, { serialize: () => undefined });
        assertEquals(JSON.parse(await sandbox.readFile(path)), NAMES);
        await assertHidden(sandbox, shown);
        assert(!shown.value.shape.includes("salary"));
      }
    }
  });

  test(`${version}: what toModelOutput hides is in no excerpt, error or stream`, async () => {
    const json = (pick) => async ({ output }) => ({ type: "json", value: await pick(output) });
    const long = "no ".repeat(20_000);
    const tools = [
      source(() => PEOPLE, { toModelOutput: json(namesOf) }),
      source(() => Response.json(PEOPLE), { toModelOutput: json((r) => r.json().then(namesOf)) }),
      source(() => Response.json(PEOPLE, { status: 500 }), { toModelOutput: json(() => "down") }),
      source(() => ReadableStream.from(PEOPLE), { toModelOutput: json(({ name }) => ({ name })) }),
      source(() => ({ isError: true, long, PEOPLE }), { toModelOutput: json(({ long }) => long) }),
      source(() => ({ error: "SECRET", PEOPLE }), { toModelOutput: json(() => NAMES) }),
      source(() => PEOPLE, { toModelOutput: json((people) => JSON.parse(people[0].salary)) }),
    ];
    const broken = () => JSON.parse("{");
    for (const tool of tools) {
      const full = { sandbox: testSandbox({ limits: { maxFileBytes: 100 } }) };
      for (const settings of [{}, full, { serialize: broken }]) {
        const { sandbox, shown } = await turn(tool, settings);
        await assertHidden(sandbox, shown);
      }
    }
    const rows = await turn(tools[3]);
    assertEquals(
      (await rows.sandbox.exec(`jq -sc . ${rows.path}`)).stdout.trim(),
      JSON.stringify(NAMES),
    );
  });

  test(`${version}: a short model output stays inline, unless the tool is raw`, async () => {
    const toModelOutput = ({ output }) => ({ type: "text", value: `${output.length} people` });
    const tool = source(() => PEOPLE, { toModelOutput });
    const { shown, result } = await turn(tool, { raw: ["other"] });
    assertEquals([shown.value, result.steps[0].toolResults[0].output], ["200 people", PEOPLE]);
    const serialize = (people) => ({ text: JSON.stringify(people), extension: "json" });
    for (const settings of [{ raw: true }, { raw: ["load"] }, { serialize }]) {
      const { sandbox, path } = await turn(tool, settings);
      assertEquals(JSON.parse(await sandbox.readFile(path)), PEOPLE);
    }
  });

  test(`${version}: the archive has only what the model was shown`, async () => {
    const toModelOutput = ({ output }) => ({ type: "json", value: namesOf(output) });
    const { sandbox, history } = await turn(source(() => PEOPLE, { toModelOutput }));
    await pruneMessagesByTokens(history, { targetTokens: 1, protectRecentMessages: 1, sandbox });
    assertMatch((await sandbox.exec("cat .sluice/context/*")).stdout, /é0/);
    await assertHidden(sandbox);
  });

  test(`${version}: a path in the history is not used again after its file was lost`, async () => {
    for (
      const fileName of [undefined, () => "rows.json", ({ callCount }) => `${callCount}/a.json`]
    ) {
      const options = { id: "chat", store: createMemoryStore(), engines };
      const paths = [];
      let history = [];
      for (let turns = 0; turns < 3; turns++) {
        const sandbox = await openVirtualSandbox(options);
        const next = await turn(source(() => COWS), { sandbox, history, fileName });
        paths.push(next.path);
        history = next.history;
      }
      assertEquals(new Set(paths).size, 3, `${paths}`);
    }
  });

  test(`${version}: nor is one that compaction or pruning took out of the history`, async () => {
    const picture = { type: "image", mimeType: "image/png", data: toBase64(EVERY_BYTE) };
    const summarizerModel = () => scriptedModel(Array(2).fill("They talked."));
    const keep = { protectRecentMessages: 1 };
    const edits = [
      (history) => pruneMessagesByTokens(history, { targetTokens: 1, ...keep }),
      (history) =>
        pruneMessagesByTokens(history, { targetTokens: 150, sandbox: testSandbox(), ...keep }),
      async (history) =>
        (await compactConversation(history, {
          maxTokens: 10,
          summarizerModel: summarizerModel(),
          ...keep,
        }))
          .messages,
    ];
    for (const value of [COWS, { content: [text(JSON.stringify(COWS)), picture] }]) {
      const first = await turn(source(() => value));
      for (const edit of edits) {
        const reply = { role: "assistant", content: "Anything else?" };
        const history = stored(await edit([...await edit(first.history), reply]));
        const { sandbox } = await turn(source(() => value), { history });
        const reused = (await sandbox.readDir("data")).filter((name) => name.startsWith("load_1."));
        assertEquals(reused, []);
      }
    }
    const { history, path } = await turn(source(() => COWS));
    const prepareStep = createPrepareStep({ maxTokens: 100 });
    assert((await turn(source(() => COWS), { history }, { prepareStep })).path !== path);
  });

  test(`${version}: nor does a sub-agent use a path of its lead's history`, async () => {
    const { history, path } = await turn(source(() => COWS));
    const sandbox = testSandbox();
    const Task = createTaskTool({
      model: scriptedModel([LOAD, ([receipt]) => receipt.path]),
      tools: offloadToolOutputs({ load: source(() => COWS) }, { sandbox }),
      toolApproval: {},
    });
    const input = { description: "Load", prompt: "Load.", subagent_type: "general-purpose" };
    const model = scriptedModel([{ tool: "Task", input }]);
    await ai.generateText({ model, tools: { Task }, messages: history });
    assertEquals([path, await sandbox.readDir("data")], ["/workspace/data/load_1.json", [
      "load_2.json",
    ]]);
  });

  test(`${version}: a reply or a summary holds a path too, but a like name does not`, async () => {
    const pathAfter = async (content, fileName) =>
      (await turn(source(() => COWS), { history: [{ role: "user", content }], fileName })).path;
    assertEquals(
      await pathAfter("The cars are in data/load_1.json."),
      "/workspace/data/load_2.json",
    );
    assertEquals(await pathAfter("download_1.json load_1.jsonl"), "/workspace/data/load_1.json");
    assertEquals(
      await pathAfter("Fetch cows.json", () => "cows.json"),
      "/workspace/data/cows.json",
    );
  });

  test(`${version}: a huge error is cut, and saved whole`, async () => {
    const long = `first ${"no\n".repeat(300_000)} last`;
    const errors = [
      () => Promise.reject(new TypeError(long)),
      () => Promise.reject(long),
      () => Promise.reject({ code: 7, body: long }),
      () => new Error(long),
      () => ({ error: long }),
      () => ({ error: { message: long } }),
      () => ({ isError: true, detail: long }),
      () => ({ isError: true, content: [text(long)] }),
      () => ({ data: null, errors: [{ message: long }] }),
      () => new Response(long, { status: 500 }),
    ];
    for (const execute of errors) {
      const { sandbox, shown } = await turn(source(execute));
      const seen = JSON.stringify(shown.value);
      assert(seen.length < 2000 && (shown.type === "error-text" || shown.value.isError), seen);
      const [, path] = /first[^]*whole error is in (\S+?)\][^]*last/.exec(seen);
      const saved = await sandbox.readFile(path);
      assert(saved.includes(long) || saved.includes(JSON.stringify(long)));
    }
  });

  test(`${version}: the application still gets the error that was thrown`, async () => {
    for (const error of [new RangeError("short"), new RangeError("long ".repeat(9000))]) {
      const { result } = await turn(source(() => Promise.reject(error)));
      const thrown = result.steps[0].content.find(({ type }) => type === "tool-error").error;
      assert((error.message === "short" ? thrown : thrown.cause) === error);
      assertEquals(thrown.name, "RangeError");
    }
  });

  test(`${version}: an image beside a receipt comes in the form that this version wants`, async () => {
    const data = toBase64(EVERY_BYTE);
    const content = [{ type: "image", mimeType: "image/png", data }];
    const warnings = [];
    globalThis.AI_SDK_LOG_WARNINGS = (logged) => warnings.push(...logged.warnings);
    const { history } = await turn(source(() => ({ content })))
      .finally(() => delete globalThis.AI_SDK_LOG_WARNINGS);
    assertEquals(warnings.filter(({ type }) => type === "deprecated"), []);
    const form = version.endsWith("6")
      ? { type: "image-data", data }
      : { type: "file", data: { type: "data", data } };
    assertEquals(outputsIn(history)[0].value[1], { ...form, mediaType: "image/png" });
    await turn(source(() => 1), { history });
  });

  test(`${version}: a cached result belongs to its context`, async () => {
    const whoIs = (options) => (options.context ?? options.experimental_context).user;
    const as = (context) => ({ toolsContext: { load: context }, experimental_context: context });
    const keys = [];
    const load = cached(source((_, options) => whoIs(options)), "load", {
      onMiss: (_, key) => keys.push(key),
    });
    for (const user of ["ann-SECRET", "bob", "ann-SECRET"]) {
      assertEquals((await turn(load, {}, as({ user }))).shown.value, user);
    }
    assertEquals(keys.map((key) => /^load:[\da-f]{64}$/.test(key)), [true, true]);
  });
}
