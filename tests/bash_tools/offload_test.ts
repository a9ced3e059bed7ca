import { Bash } from "just-bash";
import { createBashTools, isReceipt, offloadToolOutputs } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";
import { assertBounded, COWS, EVERY_BYTE, offload, source, text } from "./support.ts";

/** Offloads a value, and gives the receipt with the text of its main file. */
async function stored(value, settings = {}) {
  const sandbox = testSandbox();
  const receipt = await offload(value, { sandbox, ...settings });
  assertBounded(receipt);
  return { ...receipt, sandbox, saved: await sandbox.readFile(receipt.path) };
}

const streamOf = (...chunks) =>
  new ReadableStream({
    pull: (controller) => chunks.length ? controller.enqueue(chunks.shift()) : controller.close(),
  });

test("the receipt has just-bash-io's fields and defaults", async () => {
  const json = JSON.stringify(COWS, null, 2);
  const { hint, ...receipt } = await offload(COWS);
  assertStringIncludes(hint, "bash");
  assertEquals(receipt, {
    offloaded: true,
    path: "/workspace/data/load_1.json",
    characterCount: json.length,
    lineCount: 1002,
    shape: "JSON object[200]\n.[]: {id: int, barn: int, name: string}",
    preview: json.split("\n").slice(0, 10).join("\n"),
    previewTruncated: true,
  });
  assertEquals((await offload("x".repeat(5000))).preview, "x".repeat(800));
});

test("minCharacters draws the line between inline and offloaded", async () => {
  assertEquals(await offload("x".repeat(799)), "x".repeat(799));
  assertEquals((await offload("x".repeat(800))).path, "/workspace/data/load_1.txt");
  const { preview, previewTruncated } = await offload("a\nb\n", { minCharacters: 0 });
  assertEquals([preview, previewTruncated], ["a\nb\n", false]);
  for (const small of [undefined, null, 0, { at: new Date(0) }]) {
    assert(await offload(small) === small);
  }
});

test("preview can be shortened, lengthened and turned off", async () => {
  assertEquals((await offload(COWS, { preview: { lines: 2 } })).preview, "[\n  {");
  assertEquals((await offload("😀".repeat(500), { preview: { maxCharacters: 3 } })).preview, "😀");
  const long = await offload("x".repeat(9000), { preview: { maxCharacters: 5000 } });
  assertEquals(long.preview.length, 5000);
  const bare = await offload(COWS, { preview: false });
  assert(!("preview" in bare) && !("previewTruncated" in bare));
});

test("include and exclude choose the tools, and one without execute is left alone", () => {
  const tools = { a: source(() => 1), b: source(() => 1), c: source(() => 1), d: source() };
  const options = { sandbox: testSandbox(), include: ["a", "b", "d"], exclude: ["b"] };
  const wrapped = offloadToolOutputs(tools, options);
  assertEquals(Object.keys(tools).filter((name) => wrapped[name] !== tools[name]), ["a"]);
});

test("directory, fileName, serialize and onOffload", async () => {
  const events = [];
  const { bash, sandbox } = await createBashTools({ workingDirectory: "/srv" });
  const { load } = offloadToolOutputs({ load: source(({ raw }) => raw ? "y".repeat(900) : COWS) }, {
    bash,
    directory: "in",
    fileName: ({ toolName, callCount, extension }) => `${callCount}/${toolName}.${extension}`,
    serialize: (result, name) =>
      Array.isArray(result) ? { text: `${name}\n`.repeat(200), extension: "csv" } : undefined,
    onOffload: (event) => events.push(event),
  });
  await sandbox.exec("cd /tmp");
  await load.execute({}, {});
  await load.execute({ raw: true }, {});
  assertEquals(events, [
    { toolName: "load", path: "/srv/in/1/load.csv", characterCount: 1000, lineCount: 200 },
    { toolName: "load", path: "/srv/in/2/load.txt", characterCount: 900, lineCount: 1 },
  ]);
  assertEquals(await bash.readFile("/srv/in/1/load.csv"), "load\n".repeat(200));
});

test("a plain just-bash Bash takes files from two wrappers at once", async () => {
  const bash = new Bash({ cwd: "/home/user", defenseInDepth: false });
  const receipts = await Promise.all(
    ["é", "b"].map((letter) =>
      offloadToolOutputs({ load: source(() => letter.repeat(900)) }, { bash }).load.execute({}, {})
    ),
  );
  assertEquals(
    receipts.map(({ path }) => path),
    [1, 2].map((n) => `/home/user/data/load_${n}.txt`),
  );
  assertEquals(await bash.readFile(receipts[0].path), "é".repeat(900));
});

test("bad configuration throws at once", () => {
  const sandbox = testSandbox();
  assertThrows(() => offloadToolOutputs({}, {}), TypeError, "needs { sandbox } or { bash }");
  assertThrows(
    () => offloadToolOutputs(() => {}, { sandbox }),
    TypeError,
    "await mcpClient.tools()",
  );
  assertThrows(() => offloadToolOutputs({}, { sandbox, minChars: 1 }), TypeError, '"minChars"');
  assertThrows(() => offloadToolOutputs({}, { sandbox, minCharacters: NaN }), RangeError);
  assertThrows(() => offloadToolOutputs({}, { sandbox, include: "a" }), TypeError, "include");
});

test("errors stay inline, and data beside an error does not", async () => {
  const long = "no\n".repeat(2000);
  for (const error of [{ isError: true, content: [text(long)] }, { error: long, code: 7 }]) {
    assert(await offload(error) === error);
  }
  assertEquals(await offload(new Error(long)), { name: "Error", message: long });
  assert(isReceipt(await offload({ error: "page 9 failed", rows: COWS })));
  await assertRejects(() => offload(Promise.reject(new Error("down"))), Error, "down");
  const refused = await offload(new Response(long, { status: 503 }));
  assertMatch(refused.error, /^HTTP 503/);
  assertMatch(refused.excerpt, /^no\n/);
  assertBounded(refused);
});

test("a result is offloaded once when it is wrapped twice", async () => {
  const options = { sandbox: testSandbox(), minCharacters: 0 };
  const { load } = offloadToolOutputs(
    offloadToolOutputs({ load: source(() => COWS) }, options),
    options,
  );
  await load.execute({}, {});
  assertEquals(await options.sandbox.readDir("data"), ["load_1.json"]);
});

test("values that JSON.stringify would lose are kept", async () => {
  const value = {
    id: 2n ** 64n + 1n,
    at: new Date(0),
    set: new Set([1]),
    byName: new Map([["a", 1n]]),
    byId: new Map([[1, "a"]]),
    ratio: NaN,
    bytes: new Uint8Array([1, 2]),
    floats: new Float32Array([0.5]),
  };
  assertEquals(
    (await stored(value, { minCharacters: 0 })).saved.replace(/\s/g, ""),
    '{"id":18446744073709551617,"at":"1970-01-01T00:00:00.000Z","set":[1],"byName":{"a":1},' +
      '"byId":[[1,"a"]],"ratio":"NaN","bytes":{"base64":"AQI="},"floats":[0.5]}',
  );
  assertEquals(await offload({ id: 2n ** 64n }), { id: "18446744073709551616" });
});

test("a circular result or a full workspace is reported, with an excerpt", async () => {
  const circular = { name: "Bess" };
  circular.self = circular;
  assertStringIncludes((await offload(circular)).excerpt, "Bess");
  const sandbox = testSandbox({ limits: { maxFileBytes: 10_000 } });
  const full = await offload('"\u0001'.repeat(50_000), { sandbox });
  assertMatch(full.error, /could not be saved: .*maxFileBytes/);
  assertBounded(full);
});

test("a Response, a Blob and streams are read to their end", async () => {
  const [first, second] = [toBytes("a,é").subarray(0, 3), toBytes("é\n1,2\n").subarray(1)];
  const csv = { headers: { "content-type": "text/csv" } };
  const sources = [
    [new Response(streamOf(first, second), csv), "csv"],
    [new Blob([first, second], { type: "text/csv" }), "csv"],
    [streamOf(first, second), "csv"],
    [Promise.resolve(streamOf(first, second)), "csv"],
    [streamOf("a,é\n", "1,2\n"), "csv"],
    [toBytes("a,é\n1,2\n").buffer, "csv"],
  ];
  for (const [value, extension] of sources) {
    const { saved, path } = await stored(value);
    assertEquals([saved, path], ["a,é\n1,2\n", `/workspace/data/load_1.${extension}`]);
  }
  assertEquals((await stored(Promise.resolve(streamOf({ a: 1 }, [2])))).saved, '{"a":1}\n[2]\n');
});

test("a Blob inside a result becomes a file of its own", async () => {
  const { saved, files, sandbox } = await stored({ name: "scan", file: new Blob([EVERY_BYTE]) });
  assertEquals(JSON.parse(saved), { name: "scan", file: `(${files[0].source})` });
  assertEquals(await sandbox.readBytes(files[0].path), EVERY_BYTE);
});

test("an endless or broken stream is reported, and never saved as if whole", async () => {
  let isCancelled = false;
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue(toBytes("tick\n")),
    cancel: () => void (isCancelled = true),
  });
  const cut = await offload(endless, { maxStreamBytes: 1000 });
  assertStringIncludes(cut.error, "maxStreamBytes is 1000");
  assert(isCancelled && cut.excerpt.startsWith("tick"));
  const broken = (async function* () {
    yield toBytes("start");
    throw new Error("connection reset");
  })();
  assertMatch((await offload(broken)).error, /after 5 bytes \(connection reset\)/);
});

test("MCP text is joined, and its JSON keeps its digits", async () => {
  const json = `[${Array(60).fill("12345678901234567891")}]`;
  const whole = await stored({ content: [text(json)], isError: false });
  assertEquals([whole.saved, whole.path], [json, "/workspace/data/load_1.json"]);
  const pages = await stored({ content: [text(json), text(json)] });
  assertEquals([pages.saved, pages.path], [`${json}\n${json}`, "/workspace/data/load_1.jsonl"]);
  assertMatch(pages.shape, /^JSONL, 2 records, each bigint\[60\]/);
  const mixed = await stored({ content: [text("Found 60."), text(json)] });
  assertEquals(mixed.saved, `Found 60.\n${json}`);
  assertEquals(await mixed.sandbox.readFile(mixed.files[0].path), json);
});

test("a document that only resembles an MCP result is saved whole", async () => {
  const document = { content: [{ ...text("x".repeat(900)), marks: ["bold"] }] };
  assertEquals(JSON.parse((await stored(document)).saved), document);
});

test("structuredContent is saved, and only once when the text repeats it", async () => {
  const structuredContent = { cows: COWS };
  for (const content of [[], [text("200 cows")], [text(JSON.stringify(structuredContent))]]) {
    const { saved, files = [] } = await stored({ content, structuredContent });
    assertEquals(JSON.parse(saved), structuredContent);
    assertEquals(
      files.map((file) => file.text),
      content[0]?.text === "200 cows" ? ["200 cows"] : [],
    );
  }
});

test("resources, audio, links and unknown members become files", async () => {
  const link = { type: "resource_link", uri: "db://cows", name: "cows" };
  const { sandbox, path, fileList } = await stored({
    content: [
      { type: "resource", resource: { uri: "x://a", mimeType: "text/csv", text: "a,b\n1,2\n" } },
      { type: "resource", resource: { uri: "x://b", blob: toBase64(EVERY_BYTE) } },
      { type: "audio", mimeType: "audio/wav", data: "AAEC" },
      link,
    ],
    nextCursor: "p2",
  });
  assertEquals(await sandbox.readBytes(path), EVERY_BYTE);
  const read = (name) => sandbox.readFile(`data/load_1.${name}`);
  assertEquals(await read("2.csv"), "a,b\n1,2\n");
  assertEquals(await read("3.wav"), "\0\x01\x02");
  assertEquals(JSON.parse(await read("4.json")), [link]);
  assertEquals(JSON.parse(await read("5.json")), { nextCursor: "p2" });
  assertEquals(fileList, undefined);
});

test("the receipt of 300 resources names a file that lists them", async () => {
  const resource = (i) => ({ type: "resource", resource: { uri: `x://${i}`, text: `text ${i}` } });
  const { sandbox, fileList } = await stored({
    content: Array.from({ length: 300 }, (_, i) => resource(i)),
  });
  const listed = JSON.parse(await sandbox.readFile(fileList));
  assertEquals([listed.length, listed.at(-1).source], [299, "x://299"]);
  assertEquals(await sandbox.readFile(listed.at(-1).path), "text 299");
});

test("the receipt stays under 2,000 characters whatever comes in", async () => {
  const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const inputs = [
    Object.fromEntries(many(10_000, (i) => [`key ${i}`, i % 2 ? { [`k${i}`]: [i] } : "x"])),
    { ['"'.repeat(100_000)]: { ["\n".repeat(5000)]: 1 } },
    "\u0001".repeat(100_000),
    "\ud800".repeat(100_000),
    "[".repeat(100_000) + "]".repeat(100_000),
    '{"a":'.repeat(900) + "1" + "}".repeat(900),
    `${many(10_000, (i) => `"c""${i}"`)}\n${many(10_000, String)}\n`,
    many(10_000, (i) => `## "${i}"\n\n|a|b|\n|-|-|\n`).join("\n"),
    "<table><tr><th>".repeat(20_000),
    `<html>${"<a ".repeat(200_000)}`,
    `${" ".repeat(200_000)}x\n${",".repeat(200_000)}\n${'"'.repeat(200_001)}`,
  ];
  for (const input of inputs) assert((await stored(input)).shape.length > 0);
});

test("structuredContent that only wraps the text is no second file", async () => {
  const json = JSON.stringify(COWS);
  const receipt = await offload({ content: [text(json)], structuredContent: { result: json } });
  assertEquals([receipt.characterCount, receipt.files], [json.length, undefined]);
});

test("a large result stays out even when serialize makes it short", async () => {
  const serialize = () => ({ text: "200 cows", extension: "txt" });
  assertEquals((await offload(COWS, { serialize })).preview, "200 cows");
  assertEquals(await offload([1], { serialize }), [1]);
});

test("a long message in an error object stays inline", async () => {
  const result = { error: { code: 400, message: "No such column. ".repeat(99) } };
  assertEquals(await offload(result), result);
});

test("an abort ends the wait for a body that has stalled", async () => {
  const stop = new AbortController();
  const body = new ReadableStream({ pull: () => stop.abort(new Error("left")) }, {
    highWaterMark: 0,
  });
  const { load } = offloadToolOutputs({ load: source(() => new Response(body)) }, {
    sandbox: testSandbox(),
  });
  await assertRejects(() => load.execute({}, { abortSignal: stop.signal }), Error, "left");
});

test("when onOffload throws, the error says where the result is", async () => {
  const onOffload = () => Promise.reject(new Error("no log"));
  await assertRejects(() => offload(COWS, { onOffload }), Error, "load_1.json, but onOffload");
});
