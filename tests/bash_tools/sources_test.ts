// Results that come as something other than plain data.
import { Readable } from "node:stream";
import { createUIMessageStream, readUIMessageStream } from "ai";
import { cached, offloadToolOutputs } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertThrows, test } from "../support/test.ts";
import { COWS, offload, shownToModel, source, text } from "./support.ts";

const LINES = COWS.map((cow) => `${JSON.stringify(cow)}\n`).join("");

async function saved(value, pick = (receipt) => receipt) {
  const sandbox = testSandbox();
  return await sandbox.readFile(pick(await offload(value, { sandbox })).path);
}

test("every row of a stream or an iterator is kept", async () => {
  for (const rows of [ReadableStream.from(COWS), Readable.from(COWS), COWS.values()]) {
    assertEquals(await saved(rows), LINES);
  }
  assertEquals(await saved({ rows: COWS.values() }, ({ files }) => files[0]), LINES);
  assertEquals(await saved(["a", "b"].values()), '"a"\n"b"\n');
});

test("a stream's chunks may be buffers, or end inside a character", async () => {
  assertEquals(await saved(ReadableStream.from(["a", "b"].map((s) => toBytes(s).buffer))), "ab");
  assertEquals(await saved(ReadableStream.from(["a\ud83d", "\ude00"])), "a😀");
});

test("the objects of an AI SDK stream, or of one that is not offloaded, are progress", async () => {
  const stream = createUIMessageStream({
    execute: ({ writer }) => [1, 2].forEach((data) => writer.write({ type: "data-n", data })),
  });
  assertEquals((await offload(readUIMessageStream({ stream }))).parts.length, 2);
  const load = cached(source(() => ReadableStream.from([{ n: 1 }, { n: 2 }])), "load");
  assertEquals((await shownToModel({ load }, { tool: "load", input: {} }))[0].value, { n: 2 });
});

test("what JSON would write as {} keeps its entries, or says what it was", async () => {
  const { query, late, error } = await offload({
    query: new URLSearchParams("a=1&a=2"),
    late: Promise.resolve(1),
    error: new Error("fetch failed", { cause: new Error("refused") }),
  });
  // Bun has a `toJSON` for it, which writes another form.
  assertMatch(JSON.stringify(query), /"a".*"1".*"2"/);
  assertEquals(error.cause, "refused");
  assertMatch(late, /not await/);
});

test("a failed Response inside a result is marked", async () => {
  assertMatch(await saved([new Response("Slow down", { status: 429 })]), /failed with HTTP 429/);
});

test("a file without a media type takes the extension of its name", async () => {
  const zip = toBytes("PK\x03\x04");
  const headers = { "content-disposition": 'attachment; filename="a.xlsx"' };
  const resource = { uri: "file:///a.xlsx", blob: toBase64(zip) };
  const content = [{ type: "resource", resource }];
  for (const result of [new File([zip], "a.XLSX"), new Response(zip, { headers }), { content }]) {
    assertMatch((await offload(result)).path, /_1\.xlsx$/);
  }
});

test("an article with pictures is no MCP result", async () => {
  const article = { content: [text("a".repeat(900)), { type: "image", url: "cow.png" }] };
  assertEquals(JSON.parse(await saved(article)), article);
  assertEquals((await offload(article)).media, undefined);
});

test("a hook that is no function is refused before any result is lost", () => {
  const options = { sandbox: testSandbox(), fileName: "cows.json" };
  assertThrows(() => offloadToolOutputs({}, options), TypeError, "fileName must be a function");
});
