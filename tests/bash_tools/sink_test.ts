import { convertToModelMessages, createUIMessageStream, readUIMessageStream } from "ai";
import { unzipSync } from "fflate";
import { createBashTools, downloadResponse, downloadSink, uiMessageSink } from "../../mod.ts";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertRejects,
  assertStringIncludes,
  test,
} from "../support/test.ts";
import { EVERY_BYTE, withSink } from "./support.ts";

const files = { "r.md": "# é\n", "long.csv": "a,b\n".repeat(2000), "book.xlsx": EVERY_BYTE };

test("the sink gets the name, media type, bytes and text, after onBeforeSend", async () => {
  const order = [];
  const { tools, sent } = await withSink({
    toolName: "deliver",
    description: "届ける",
    onBeforeSend: ({ fileName }) => order.push(fileName, sent.length),
  }, { files });
  assertEquals(Object.keys(tools), ["bash", "readFile", "writeFile", "deliver"]);
  assertEquals(tools.deliver.description, "届ける");
  const common = { path: "/workspace/r.md", characterCount: 4 };
  assertEquals(await tools.deliver.execute({ path: "r.md" }), { sent: true, ...common });
  assertEquals(order, ["r.md", 0]);
  assertEquals(sent, [{
    ...common,
    fileName: "r.md",
    mediaType: "text/markdown",
    bytes: toBytes("# é\n"),
    content: "# é\n",
    isAttachment: false,
  }]);
});

test("attachments take long and binary files, up to maxBytes", async () => {
  const { run, sent } = await withSink({ attachments: { maxBytes: 8000 } }, { files });
  assertEquals((await run("send r.md long.csv book.xlsx")).exitCode, 0);
  assertEquals(sent.map((file) => [file.isAttachment, file.characterCount, file.bytes.length]), [
    [false, 4, 5],
    [true, 8000, 8000],
    [true, 0, 1024],
  ]);
  assertStringIncludes(sent[2].mediaType, "spreadsheetml");
  assertMatch((await run("echo >> long.csv; send long.csv")).stderr, /8001 bytes, limit 8000/);
});

test("a sink that throws is reported as not sent", async () => {
  const sink = () => Promise.reject(new Error("chat is down"));
  const { tools, run } = await withSink({ sink }, { files });
  const result = await tools.sendFileToUser.execute({ path: "r.md" });
  assertEquals(result.sent, false);
  assertMatch(result.error, /^Not sent: .*chat is down/);
  assertEquals(await run("send r.md && echo after"), {
    stdout: "",
    stderr: `send: ${result.error}\n`,
    exitCode: 1,
  });
});

test("send delivers from the shell's directory, and prints no content", async () => {
  const { run, sent } = await withSink();
  const { stdout } = await run("mkdir d && cd d && echo secret > 'a b.txt' && send 'a b.txt'");
  assertEquals(stdout, "Sent /workspace/d/a b.txt (7 bytes)\n");
  assertEquals(sent.map(({ content }) => content), ["secret\n"]);
});

test("send sends nothing when one of its files is refused", async () => {
  const { run, sent } = await withSink({}, { files });
  assertMatch((await run("send r.md long.csv")).stderr, /too long/);
  assertMatch((await run("send r.md nowhere")).stderr, /Write the file first/);
  assertEquals((await run("cat r.md | send")).exitCode, 2);
  assertEquals(sent, []);
});

test("there is no send without a sink, or when delivery needs approval", async () => {
  const { tools, run } = await withSink({ needsApproval: true }, { files });
  assert(tools.sendFileToUser.needsApproval && !tools.bash.description.includes("send"));
  assertEquals((await run("send r.md")).exitCode, 127);
  assertEquals((await (await createBashTools()).sandbox.exec("send x")).exitCode, 127);
});

test("bad sink options are refused", async () => {
  await assertRejects(() => createBashTools({ sink: () => {} }), TypeError, "{ sink: { sink:");
  await assertRejects(() => withSink({ toolName: "bash" }), TypeError, "another tool");
  await assertRejects(() => withSink({ toolName: "a b" }), TypeError, "providers accept");
  await assertRejects(() => withSink({ maxOutputLength: -1 }), RangeError, "sink.maxOutputLength");
});

test("the UI sink's parts reach the client, and not the next turn's model", async () => {
  const stream = createUIMessageStream({
    async execute({ writer }) {
      const { run } = await withSink({ sink: uiMessageSink(writer), attachments: true }, { files });
      await run("cp book.xlsx a.bin; send r.md a.bin");
    },
  });
  const message = (await Array.fromAsync(readUIMessageStream({ stream }))).at(-1);
  const mediaType = "application/octet-stream";
  assertEquals(message.parts.map(({ type, data }) => [type, data]), [
    ["data-file", { fileName: "r.md", mediaType: "text/markdown", content: "# é\n" }],
    ["data-file", {
      fileName: "a.bin",
      mediaType,
      url: `data:${mediaType};base64,${toBase64(EVERY_BYTE)}`,
    }],
  ]);
  assert(!JSON.stringify(await convertToModelMessages([message])).includes("é"));
});

test("the download sink answers with no file, one, or a zip of several", async () => {
  const sink = downloadSink();
  const { run } = await withSink({ sink, attachments: true }, { files });
  assertEquals((await sink.response()).status, 404);
  await run("send book.xlsx; send book.xlsx");
  assertEquals(await (await sink.response()).bytes(), EVERY_BYTE);
  await run("send r.md");
  assertEquals({ ...unzipSync(await (await sink.response()).bytes()) }, {
    "book.xlsx": EVERY_BYTE,
    "r.md": toBytes("# é\n"),
  });
});

test("a download's file name stays inside its header", () => {
  const fileName = `牛 "a";\r\nX: y\\\u202e'%.csv`;
  const { headers } = downloadResponse({ fileName, mediaType: "text/csv", bytes: toBytes("a") });
  assertEquals(
    headers.get("content-disposition"),
    `attachment; filename="_ _a____X_ y____.csv"; ` +
      "filename*=UTF-8''%E7%89%9B%20%22a%22%3B__X%3A%20y__%27%25.csv",
  );
});

test("send holds back after a failure that a pipeline hid, until the next command", async () => {
  const { run, sent } = await withSink();
  const { stderr } = await run("{ echo id; cat missing | sort; } > f && send f");
  assertMatch(stderr, /No such file[^]*Not sent.*new command/);
  assertEquals(sent, []);
  assertEquals((await run("send f")).exitCode, 0);
});

test("an answer by exit code holds nothing back, but a silenced failure or a warning does", async () => {
  const { run } = await withSink();
  const exitCodes = {
    "grep x /dev/null": 0,
    "diff <(echo a) <(echo b)": 0,
    "yes | head -n 1": 0,
    "python3 -c 'for i in range(10**6): print(i)' | head -n 1": 0,
    "ls missing 2> /dev/null": 1,
    "{ echo careful >&2; echo a; }": 1,
  };
  for (const [stage, exitCode] of Object.entries(exitCodes)) {
    assertEquals((await run(`${stage} | wc -l > f && send f`)).exitCode, exitCode, stage);
  }
});

test("a sink that gives a failed Response, or throws no Error, has not sent", async () => {
  for (
    const [sink, reason] of [
      [() => new Response("", { status: 502 }), "HTTP 502"],
      [() => Promise.reject({ message: "No such channel" }), "No such channel"],
    ]
  ) {
    const { tools } = await withSink({ sink }, { files });
    assertStringIncludes((await tools.sendFileToUser.execute({ path: "r.md" })).error, reason);
  }
});

test("during send, a sink can use the files, and is told that it cannot exec", async () => {
  const { sandbox, run } = await withSink({
    async sink({ fileName }) {
      await new Promise((resolve) => setTimeout(resolve));
      await sandbox.writeFile("copy", await sandbox.readFile(fileName));
      await sandbox.exec("true");
    },
  });
  assertMatch((await run("cd /tmp; echo a > f; send f")).stderr, /busy with "send"/);
  assertEquals(await sandbox.readFile("/tmp/copy"), "a\n");
});

test("others still wait for send, and so does what the sink left for later", async () => {
  const [started, ended, later] = [0, 1, 2].map(() => Promise.withResolvers());
  let leftOver;
  const { sandbox, run } = await withSink({
    sink() {
      leftOver = later.promise.then(() => sandbox.exec("cat f"));
      started.resolve();
      return ended.promise;
    },
  });
  const running = run("echo a > f; send f; echo b > f");
  await started.promise;
  const read = sandbox.readFile("f");
  ended.resolve();
  await running;
  later.resolve();
  assertEquals([await read, (await leftOver).stdout], ["b\n", "b\n"]);
});

test("files of one step arrive in their order, however slow the first is", async () => {
  const arrived = [];
  const { tools } = await withSink({
    async sink({ content }) {
      if (content === "1") await new Promise((resolve) => setTimeout(resolve, 20));
      arrived.push(content);
    },
  }, { files: { a: "1", b: "2" } });
  await Promise.all(["a", "b"].map((path) => tools.sendFileToUser.execute({ path })));
  assertEquals(arrived, ["1", "2"]);
});

test("an abort ends the wait for a sink that hangs", async () => {
  const controller = new AbortController();
  const sink = () => new Promise(() => controller.abort(new Error("stopped")));
  const { tools } = await withSink({ sink }, { files });
  const options = { abortSignal: controller.signal };
  await assertRejects(
    () => tools.sendFileToUser.execute({ path: "r.md" }, options),
    Error,
    "stopped",
  );
});
