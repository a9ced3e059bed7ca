import { toBytes, toText } from "../../src/core/bytes.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, test } from "../support/test.ts";
import { assertFails, inline, outputOf } from "./support.ts";

test("bootstrap code runs before scripts and modules", async () => {
  const javascript = { bootstrap: `globalThis.BASE = require("path").join("a", "b")` };
  const command = "js-exec -c 'console.log(BASE)'; js-exec -m -c 'console.log(BASE)'";
  assertEquals(await outputOf(command, { javascript }), "a/b\na/b\n");
  await assertFails(inline("1"), "bootstrap error: broken", 1, {
    javascript: { bootstrap: "throw new Error('broken')" },
  });
});

test("tools answer with or without await, and their errors can be caught", async () => {
  const calls = [];
  const invokeTool = async (path, json) => {
    calls.push([path, json]);
    await new Promise((resume) => setTimeout(resume, 1));
    if (path === "math.add") return JSON.stringify({ sum: JSON.parse(json).a + 1 });
    if (path === "ping") return "";
    throw new Error(`Unknown tool: ${path}`);
  };
  const code = `console.log((await tools.math.add({ a: 1 })).sum, tools.math.add({ a: 2 }).sum);
    console.log(tools.ping());
    try { tools.nope() } catch (error) { console.log(error.message) }`;
  assertEquals(
    await outputOf(inline(code), { javascript: { invokeTool } }),
    "2 3\nundefined\nUnknown tool: nope\n",
  );
  assertEquals(calls, [["math.add", '{"a":1}'], ["math.add", '{"a":2}'], ["ping", ""], [
    "nope",
    "",
  ]]);
});

test("a tool that never answers is told of the timeout", async () => {
  const controller = new AbortController();
  let given;
  const invokeTool = (_path, _json, signal) => {
    given = signal;
    setTimeout(() => controller.abort(), 1);
    return new Promise(() => {});
  };
  const result = await testSandbox({ javascript: { invokeTool } })
    .exec(inline("try { tools.wait() } catch { console.log('caught') }"), {
      signal: controller.signal,
    });
  assertEquals([result.interrupted, result.stdout], [true, ""]);
  assert(given.aborted);
});

test("fetch goes through the application's network", async () => {
  const seen = [];
  const fetch = (url, { method, headers, body }) => {
    if (url.endsWith("/denied")) return Promise.reject(new Error("not allowed"));
    seen.push([url, method, headers, toText(body)]);
    const reply = { status: 201, statusText: "Created", url, body: toBytes('{"name":"é"}') };
    return Promise.resolve({ ...reply, headers: { "x-id": "7" } });
  };
  const code = `const body = new URLSearchParams({ q: "a b" });
    const reply = await fetch("https://api.invalid/x", { method: "post", body });
    console.log(reply.ok, reply.status, reply.headers.get("X-Id"), await reply.json());
    await fetch("https://api.invalid/denied").catch((error) => console.log(String(error)));`;
  assertEquals(
    await outputOf(inline(code), { bashOptions: { fetch } }),
    "true 201 7 { name: 'é' }\nTypeError: fetch failed: not allowed\n",
  );
  const headers = { "content-type": "application/x-www-form-urlencoded;charset=UTF-8" };
  assertEquals(seen, [["https://api.invalid/x", "POST", headers, "q=a+b"]]);
});

test("a script can give up on a fetch", async () => {
  const code = `await fetch("https://api.invalid", { signal: AbortSignal.timeout(5) })
    .catch((error) => console.log(error.name))`;
  const fetch = (_url, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  assertEquals(await outputOf(inline(code), { bashOptions: { fetch } }), "TimeoutError\n");
});
