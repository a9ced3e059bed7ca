// The real Parallel client, with its `fetch` answered in process so that workerd can run this too.
import * as sdk from "parallel-web";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createWebFetchTool, createWebSearchTool } from "../../mod.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assert,
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";

const url = "https://example.com/a";
const answering = (body, status = 200) => ({
  apiKey: "key",
  sdk,
  maxRetries: 0,
  fetch: () => Promise.resolve(Response.json(body, { status })),
});

test("failures say whether to retry", async () => {
  for (const [status, retryable] of [[429, true], [503, true], [401, false], [422, false]]) {
    const result = await createWebSearchTool(answering({ error: { message: "no" } }, status))
      .execute({ query: "q" });
    assertEquals([result.status_code, result.retryable], [status, retryable]);
  }
  const fetch = () => Promise.reject(new TypeError("connection lost"));
  assertEquals(
    (await createWebSearchTool({ ...answering(), fetch }).execute({ query: "q" })).retryable,
    true,
  );
  const errors = [{ url, error_type: "fetch_error", http_status_code: 404 }];
  const tool = createWebFetchTool({
    ...answering({ results: [], errors }),
    model: scriptedModel([]),
  });
  assertEquals(await tool.execute({ url, prompt: "p" }), {
    error: `Could not fetch ${url}: fetch_error`,
    status_code: 404,
    retryable: false,
  });
  assertStringIncludes(
    (await tool.execute({ url: "file:///etc", prompt: "p" })).error,
    "not an http",
  );
});

test("a large page is kept whole, and an answer from a part of it says so", async () => {
  const sandbox = testSandbox();
  const page = "a line of the page\n".repeat(5000);
  const model = scriptedModel(["Forty."]);
  const tool = createWebFetchTool({
    ...answering({ results: [{ url, full_content: page }], errors: [] }),
    model,
    maxCharacters: 2000,
    offload: { sandbox },
  });
  const result = await tool.execute({ url, prompt: "How many?" });
  assertEquals(result.response, "Forty.");
  assertEquals(await sandbox.readFile(result.path), page);
  assertStringIncludes(result.warning, "2000 of the page's 95000");
  assert(JSON.stringify(model.requests).length < 4000);
});

test("a missing key or a misspelt option throws at once, and an abort propagates", async () => {
  assertThrows(() => createWebSearchTool({ apiKey: undefined }), TypeError, "apiKey");
  assertThrows(() => createWebSearchTool({ apiKey: "k", baseUrl: "x" }), TypeError, "baseURL");
  assertThrows(() => createWebFetchTool({ apiKey: "k", sdk }), TypeError, "model");
  const stop = new AbortController();
  const fetch = () => {
    stop.abort(new Error("stop"));
    return Promise.reject(stop.signal.reason);
  };
  await assertRejects(
    () =>
      createWebSearchTool({ apiKey: "k", sdk, fetch }).execute({ query: "q" }, {
        abortSignal: stop.signal,
      }),
    Error,
    "stop",
  );
});

const fetchPage = (page, config) =>
  createWebFetchTool({ ...answering({ results: [{ url, full_content: page }] }), ...config })
    .execute({ url, prompt: "p" });

test("a model that says nothing, or takes too long, is an error", async () => {
  assertStringIncludes((await fetchPage("x", { model: scriptedModel([" "]) })).error, "no text");
  const model = { ...scriptedModel([]), doGenerate: () => new Promise(() => {}) };
  assertEquals((await fetchPage("x", { model, timeout: 50 })).retryable, true);
  const patient = { model: scriptedModel(["Yes."]), timeout: Infinity };
  assertEquals((await fetchPage("x", patient)).response, "Yes.");
});

test("a page's path never comes to hold another page", async () => {
  const sandbox = { ...testSandbox(), nextNumber: undefined };
  const config = { model: scriptedModel(["A.", "B."]), offload: { sandbox } };
  const first = await fetchPage("a".repeat(900), config);
  await sandbox.exec("rm -r data");
  assert((await fetchPage("b".repeat(900), config)).path !== first.path);
});
