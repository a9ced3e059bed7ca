// Uploads, deliveries and links.
import * as sdk from "ai";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createMemoryStore, createSluice, deleteWorkspace } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";
import {
  appOn,
  bash,
  call,
  CSV,
  filePart,
  PNG,
  receiptsIn,
  toolOf,
  userMessage,
  userTexts,
} from "./support.ts";

const go = () => [userMessage("Go.")];
const keysIn = async (store) =>
  (await Promise.all(
    ["head/", "data/", "extra/"].map((prefix) => Array.fromAsync(store.list(prefix))),
  )).flat();
const put = (query, body, type = "text/csv") =>
  new Request(`http://app/api/files?${query}`, {
    method: "PUT",
    body,
    headers: { "content-type": type },
  });

test("an upload is written once, whether the history keeps its bytes or its link", async () => {
  const { reply, inspect, store, get } = appOn(sdk);
  const message = userMessage("Edit.", filePart("cows.csv", CSV));
  const first = await reply([message], [bash("echo edited > uploads/cows.csv"), "Ok."]);
  const stored = (await keysIn(store)).filter((key) => key.startsWith("extra/"));
  for (const start of [message, first.history[0]]) {
    const { seen } = await reply([start, first.history[1], userMessage("More.")]);
    assertEquals(seen.prompt[1], first.seen.prompt[1]);
    assertEquals(await inspect("ls uploads; cat uploads/*"), "cows.csv\nedited\n");
  }
  assertEquals((await keysIn(store)).filter((key) => key.startsWith("extra/")), stored);
  assertEquals(await (await get(first.history[0].parts[0].url)).text(), CSV);

  const again = await reply([
    ...first.history,
    userMessage("Once more.", filePart("cows.csv", CSV)),
  ]);
  assertEquals(receiptsIn(again.seen).map(({ path }) => path.slice(19)), [
    "cows.csv",
    "cows_2.csv",
  ]);
  assertEquals(await inspect("cat uploads/cows_2.csv"), CSV);
});

test("model messages bring uploads in every form, and can be stored without them", async () => {
  const { sluice } = appOn(sdk);
  const bytes = toBytes("a,é\n");
  const url = `data:text/csv;base64,${toBase64(bytes)}`;
  const forms = [
    bytes,
    bytes.buffer,
    toBase64(bytes),
    url,
    new URL(url),
    "data:text/csv,a%2C%C3%A9%0A",
    { type: "data", data: bytes },
    { type: "url", url: new URL(url) },
    { type: "text", text: "a,é\n" },
  ];
  const content = [
    ...forms.map((data, i) => ({
      type: "file",
      mediaType: "text/csv",
      filename: `f${i}.csv`,
      data,
    })),
    { type: "image", image: PNG },
  ];
  let messages = [{ role: "user", content }];
  for (const _ of ["as given", "as stored"]) {
    const turn = await sluice.open({ id: "c", messages });
    const { stdout } = await turn.sandbox.exec("cat uploads/f*.csv; ls uploads | wc -l");
    assertEquals(stdout, `${"a,é\n".repeat(9)}10\n`);
    const { type, mediaType, data } = turn.settings.messages[0].content.at(-1);
    assertEquals([type, mediaType, data], ["file", "image/png", PNG]);
    await turn.close();
    messages = JSON.parse(JSON.stringify(turn.messages));
    for (const { data } of messages[0].content) assertMatch(data, /^\/api\/files\?file=\w{32}$/);
  }
});

test("an upload's name stays in uploads, needs no quotes and replaces nothing", async () => {
  const { reply } = appOn(sdk);
  const names = [
    ["../../etc/passwd", "passwd.csv"],
    ["C:\\Users\\ann\\Q3 (final).csv", "Q3_final.csv"],
    ["$(rm -rf ~); `x`.csv", "rm_-rf_x.csv"],
    ["--help.csv", "help.csv"],
    ["..", "upload.csv"],
    [undefined, "upload_2.csv"],
    ["a\0b\n\u202e\ud800.csv", "a_b.csv"],
    ["売上 März.csv", "売上_März.csv"],
    [`${"x".repeat(5000)}.csv`, `${"x".repeat(60)}.csv`],
  ];
  const { seen } = await reply([
    userMessage("Go.", ...names.map(([name], i) => filePart(name, `n\n${i}\n`))),
  ]);
  assertEquals(
    receiptsIn(seen).map(({ path, preview }) => [path, preview]),
    names.map(([, name], i) => [`/workspace/uploads/${name}`, `n\n${i}\n`]),
  );
});

test("an upload that cannot be used is named to the model, and the chat goes on", async () => {
  const { reply } = appOn(sdk, { limits: { maxFileBytes: 1000 } });
  const { seen } = await reply([userMessage(
    "Go.",
    filePart("big.csv", CSV),
    { ...filePart("bad.csv", ""), url: "data:text/csv;base64,YQ==YQ==" },
    { ...filePart("old.csv", ""), url: `/api/files?file=${"0".repeat(32)}` },
  )]);
  const [big, bad, old] = userTexts(seen);
  assertMatch(big, /"big.csv" was not saved: .*maxFileBytes/);
  assertMatch(bad, /"bad.csv" arrived damaged/);
  assertMatch(old, /"old.csv" is gone/);
});

test("no address in a history reaches the SDK's downloader or the provider", async () => {
  const { sluice } = appOn(sdk, { tools: { list: toolOf(() => 1) } });
  const url = "https://files.invalid/a.png";
  const file = { type: "file", mediaType: "image/png" };
  const media = [{ ...file, data: { type: "url", url } }, { type: "image-url", url, data: "AAAA" }];
  const ids = { toolCallId: "t", toolName: "list" };
  const receipt = { offloaded: true, path: "/etc/hosts", hint: "", media };
  const histories = [[
    userMessage("Go.", { ...file, url }, {
      ...file,
      url: "data:,",
      providerReference: { any: "invalid" },
    }),
    {
      role: "assistant",
      parts: [
        { ...file, url },
        {
          type: "tool-list",
          toolCallId: "t",
          state: "output-available",
          input: {},
          output: receipt,
        },
        { type: "steering-message", parts: [{ ...file, url }] },
      ],
    },
    userMessage("More."),
  ], [
    {
      role: "user",
      content: [{ type: "image", image: new URL(url) }, { ...file, data: url }, {
        type: "x",
        data: url,
      }],
    },
    { role: "assistant", content: [{ type: "tool-call", ...ids, input: {} }] },
    {
      role: "tool",
      content: [{ type: "tool-result", ...ids, output: { type: "content", value: media } }],
    },
  ]];
  for (const messages of histories) {
    const turn = await sluice.open({ messages });
    const [model, asked] = [scriptedModel(["Ok."]), []];
    const experimental_download = (all) => (asked.push(...all), all.map(() => null));
    await sdk.generateText({ model, ...turn.settings, experimental_download });
    await turn.close();
    const prompt = JSON.stringify(model.requests[0].prompt);
    assertEquals([asked, prompt.includes("invalid")], [[], false]);
    assertStringIncludes(prompt, "never fetched");
  }
});

test("a big file leaves as a link to its bytes as sent, which only its owner can fetch", async () => {
  const { reply, get } = appOn(sdk);
  const ann = { user: "ann" };
  const { files: [big, small], history } = await reply(go(), [
    bash(
      "seq 400000 > 'Zoë.html' && echo hi > hi.md && send Zoë.html hi.md && echo later > Zoë.html",
    ),
    "Sent.",
  ], ann);
  assert(JSON.stringify(history).length < 2000);
  assertEquals([big.content, big.size, small.content], [undefined, 2_688_895, "hi\n"]);
  await reply([...history, userMessage("Tidy up.")], [bash("rm -rf /workspace/*"), "Ok."], ann);

  const response = await get(big.url, ann);
  assertEquals(
    await response.text(),
    Array.from({ length: 400_000 }, (_, i) => `${i + 1}\n`).join(""),
  );
  assertMatch(response.headers.get("content-disposition"), /^attachment; .*Zo%C3%AB\.html$/);
  assertEquals(
    ["x-content-type-options", "content-security-policy", "cache-control"].map((name) =>
      response.headers.get(name)
    ),
    ["nosniff", "sandbox", "private, no-store"],
  );
  for (
    const other of [{ user: "bob" }, { id: "c" }, { id: 'chat:["ann","c"]' }, {
      user: "ann",
      id: "d",
    }]
  ) {
    assertEquals((await get(big.url, other)).status, 404);
  }
  for (const nobody of [{}, { user: undefined }, { user: "" }]) {
    await assertRejects(() => get(big.url, nobody), TypeError);
  }
  const { seen } = await reply([userMessage("Mine.", { type: "file", url: big.url })], undefined, {
    user: "bob",
  });
  assertMatch(userTexts(seen)[0], /is gone/);
});

test("two users with one chat id share neither files nor context", async () => {
  const sent = [];
  const { reply } = appOn(sdk, {
    tools: { whoami: toolOf((_, { context }) => context.name) },
    sink: ({ content }, { user, id }) => sent.push([user, id, content]),
  });
  const steps = [call("whoami"), bash("tool whoami >> me.txt && send me.txt"), "Ok."];
  const ask = (user) => reply(go(), steps, { user, toolsContext: { whoami: { name: user } } });
  const replies = await Promise.all(["ann", "bob"].map(ask));
  await ask("cy");
  assertEquals(replies.map(({ outputs }) => outputs[0].value), ["ann", "bob"]);
  assertEquals(sent.sort(), ["ann", "bob", "cy"].map((user) => [user, "c", `${user}\n`]));
});

test("a plain sink gets any result, and a failed sink shows the user nothing", async () => {
  const sent = [];
  const sink = (file) =>
    file.fileName === "no.txt" ? new Response("", { status: 500 }) : sent.push(file);
  const { reply, get } = appOn(sdk, { sink });
  const { files, outputs } = await reply(go(), [
    bash("seq 90000 > long.txt && gzip -k long.txt && send long.txt long.txt.gz"),
    bash("echo 1 > no.txt && send no.txt"),
    "Sent.",
  ]);
  assertEquals(sent.map(({ content }) => content.length), [528_894, 0]);
  assertEquals(files.map(({ url }) => url), sent.map(({ url }) => url));
  assertEquals(new Uint8Array(await (await get(sent[1].url)).arrayBuffer()), sent[1].bytes);
  assertMatch(outputs[1].value.stderr, /Not sent.*HTTP 500/);
});

test("many short files do not swell the reply", async () => {
  const { files, history } = await appOn(sdk).reply(go(), [
    bash("for i in $(seq 20); do seq 900 > $i.txt; done && send *.txt"),
    "Sent.",
  ]);
  assertEquals([
    files.filter(({ url }) => url).length,
    files.filter(({ content }) => content).length,
  ], [20, 2]);
  assert(JSON.stringify(history).length < 20_000);
});

test("a file can be uploaded ahead of its message, in a store with small values", async () => {
  const store = { ...createMemoryStore(), maxValueBytes: 16_384 };
  const { sluice, reply } = appOn(sdk, { store, limits: { maxFileBytes: 100_000 } });
  const ann = { user: "ann" };
  const part = await (await sluice.serveFiles(put("chat=c&name=a%20b.csv", CSV.repeat(30)), ann))
    .json();
  assertEquals([part.type, part.filename, part.mediaType], ["file", "a b.csv", "text/csv"]);
  const { files } = await reply([userMessage("Go.", part)], [
    bash("wc -c < uploads/a_b.csv > n && send n"),
    "Ok.",
  ], ann);
  assertEquals(files[0].content, `${CSV.length * 30}\n`);

  const statusOf = async (request) => (await sluice.serveFiles(request, ann)).status;
  assertEquals(await statusOf(put("chat=c&name=a.csv", CSV.repeat(60))), 413);
  assertEquals(await statusOf(put("name=a.csv", CSV)), 400);
  assertEquals(await statusOf(new Request("http://app/api/files?chat=c", { method: "POST" })), 405);
});

test("a damaged file fails its download, and deleting a chat leaves nothing", async () => {
  const { sluice, reply, store, get } = appOn(sdk);
  const send = [bash("seq 9000 > a.txt && send a.txt"), "Ok."];
  const { files: [{ url }] } = await reply(go(), send);
  await store.put((await keysIn(store)).find((key) => /^extra.*\.0$/.test(key)), toBytes("other"));
  await assertRejects(async () => await (await get(url)).text());
  await reply([userMessage("Go.", filePart("a.csv", CSV))], send, { user: "ann" });
  await deleteWorkspace(store, "c");
  await sluice.delete({ user: "ann", id: "c" });
  assertEquals([await keysIn(store), (await get(url)).status], [[], 404]);
});

test("a turn without an id stores nothing, and says when a file needed a link", async () => {
  const { reply, store } = appOn(sdk);
  const { files, outputs } = await reply([userMessage("Go.", filePart("a.csv", CSV))], [
    bash("send uploads/a.csv && seq 9000 > b && send b"),
    "Ok.",
  ], { id: undefined });
  assertEquals([files.map(({ content }) => content), await keysIn(store)], [[CSV], []]);
  assertStringIncludes(outputs[0].value.stderr, "without an id");
});

test("bad options and bad requests are refused by name", async () => {
  for (
    const [options, message] of [
      [{ sink: { sink() {} } }, "sink must be a function"],
      [{ tool: {} }, 'no option "tool"'],
      [{ tools: Promise.resolve({}) }, "object of tools"],
      [{ tools: { bash: toolOf(() => 1) } }, "Sluice's own"],
      [{ directTools: ["nosuch"] }, "nosuch"],
      [{ toolApproval: { a: "maybe" } }, "toolApproval.a"],
      [{ store: {} }, "WorkspaceStore"],
      [{ limits: { max: 1 } }, "Unknown limit"],
    ]
  ) assertThrows(() => createSluice(options), TypeError, message);
  for (
    const [request, message] of [
      [{ messages: [] }, "at least one"],
      [{ messages: [null] }, "not an object"],
      [{ messages: [{ role: "user", parts: [null] }] }, "each part"],
      [{ messages: [{ role: "system", parts: [] }] }, "system message"],
      [{ messages: [...go(), { role: "user", content: "Hi" }] }, "mixes"],
      [{ messages: go(), id: 7 }, "id must be"],
      [{ messages: go(), id: "c", user: undefined }, "user must be"],
      [{ messages: go(), context: {} }, 'no option "context"'],
    ]
  ) await assertRejects(() => createSluice().open(request), TypeError, message);
});

test("an image of no stated type is known by its bytes, and text by its charset", async () => {
  const content = [
    { type: "image", image: toBytes("RIFF\0\0\0\0WEBPVP8 ") },
    { type: "file", mediaType: "image/*", data: PNG },
    { type: "file", mediaType: "text/csv", data: "data:text/csv;charset=windows-1252,caf%E9" },
  ];
  const { seen } = await appOn(sdk).reply([{ role: "user", content }]);
  assertEquals(seen.prompt[1].content.flatMap(({ mediaType }) => mediaType ?? []), [
    "image/webp",
    "image/png",
  ]);
  assertEquals(receiptsIn(seen)[2].preview, "café");
});
