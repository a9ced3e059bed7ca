// No tool guesses an encoding, garbles text or passes over it without a word.
import { tool } from "ai";
import { z } from "zod";
import { createPrepareStep, discoverSkills } from "../../mod.ts";
import { fromLatin1 } from "../../src/core/bytes.ts";
import { longRun } from "../context/history.ts";
import { offload, source, withSink } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";
import { testTools } from "./setup.ts";

const NOT_UTF8 = /not UTF-8.*iconv/;
const UNDECLARED = {
  western: fromLatin1("1;M\xfcller;\x8042\r\n"),
  japanese: fromLatin1("\x96\xbc\x91O,n\n"),
  damaged: fromLatin1(`${"\xc3\xa9\n".repeat(20)}\xff\n`),
  unmarked: fromLatin1("M\0\xfc\0l\0l\0e\0r\0\n\0"),
};
const MARKED = fromLatin1("\xff\xfeM\0\xfc\0l\0l\0e\0r\0\n\0");

testTools("Read, Edit and Bash say that text is not UTF-8", async (t) => {
  await t.put({ ...UNDECLARED, marked: MARKED });
  const edit = (file_path) => t.Edit({ file_path, old_string: "\n", new_string: "" });
  for (const name of Object.keys(UNDECLARED)) {
    assertMatch((await t.Read({ file_path: name })).error, NOT_UTF8);
    assertMatch((await edit(name)).error, NOT_UTF8);
  }
  assertMatch((await edit("marked")).error, NOT_UTF8);
  assertMatch(await t.seen("Bash", { command: "cat western" }), NOT_UTF8);
  assertMatch(await t.seen("Bash", { command: "cat japanese >&2" }), NOT_UTF8);
  assertEquals((await t.Bash({ command: "echo Müller" })).stderr, "");
});

testTools("Write and Edit refuse text that UTF-8 cannot hold", async (t) => {
  await t.put({ f: "a" });
  assertMatch((await t.Write({ file_path: "f", content: "\ud83d" })).error, /half of a character/);
  const { error } = await t.Edit({ file_path: "f", old_string: "a", new_string: "\ud83d" });
  assertMatch(error, /half of a character/);
  assertEquals(await t.sandbox.readFile("f"), "a");
});

testTools("a skill that is not UTF-8 is reported, not loaded", async (t) => {
  await t.put({ ".skills/a/SKILL.md": fromLatin1("---\nname: a\ndescription: caf\xe9\n---\n") });
  const warnings = [];
  const onWarning = ({ message }) => warnings.push(message);
  assertEquals(await discoverSkills({ sandbox: t.sandbox, paths: [".skills"], onWarning }), []);
  assertMatch(warnings.join(), NOT_UTF8);
});

testTools("a sandbox's readFile goes by the byte order mark, or rejects", async (t, kind) => {
  // That one brings its own readFile.
  if (kind === "minimal") return;
  await t.put({ ...UNDECLARED, marked: MARKED, zeros: "a\0b\0" });
  for (const name of Object.keys(UNDECLARED)) {
    assertMatch((await assertRejects(() => t.sandbox.readFile(name))).message, NOT_UTF8);
  }
  assertEquals(await t.sandbox.readFile("marked"), "\ufeffMüller\n");
  assertEquals(await t.sandbox.readFile("zeros"), "a\0b\0");
});

test("readFile and the sink refuse text that is not UTF-8, and read a marked file", async () => {
  const { tools, run, sent } = await withSink({}, { files: { ...UNDECLARED, marked: MARKED } });
  for (const path of Object.keys(UNDECLARED)) {
    assertMatch((await tools.readFile.execute({ path })).error, NOT_UTF8);
    assertMatch((await tools.sendFileToUser.execute({ path })).error, NOT_UTF8);
    assertMatch((await run(`send ${path}`)).stderr, NOT_UTF8);
  }
  assertEquals(await tools.readFile.execute({ path: "marked" }), { content: "\ufeffMüller\n" });
  await run("send marked");
  assertEquals(sent.map(({ content }) => content), ["\ufeffMüller\n"]);
});

test("with attachments, text that is not UTF-8 goes as its bytes, with a warning", async () => {
  const { tools, run, sent } = await withSink({ attachments: true }, { files: UNDECLARED });
  assertMatch((await tools.sendFileToUser.execute({ path: "japanese" })).warning, NOT_UTF8);
  assertMatch((await run("send western")).stdout, NOT_UTF8);
  assertEquals(
    sent.map(({ bytes, content, isAttachment }) => [bytes, content, isAttachment]),
    [[UNDECLARED.japanese, "", true], [UNDECLARED.western, "", true]],
  );
});

test("tool does not garble its input", async () => {
  const names = [];
  const save = tool({
    inputSchema: z.object({ name: z.string() }),
    execute: ({ name }) => names.push(name),
  });
  const files = { "in.json": fromLatin1('{"name":"M\xfcller"}') };
  const { run } = await withSink({}, { files, toolCommands: { save } });
  assertMatch((await run("tool save < in.json")).stderr, NOT_UTF8);
  assertMatch((await run('tool save "$(cat in.json)"')).stderr, NOT_UTF8);
  await run("iconv -f CP1252 -t UTF-8 in.json | tool save");
  assertEquals(names, ["Müller"]);
});

const served = (bytes, type, status = 200) =>
  new Response(bytes, { status, headers: { "content-type": type } });

test("a receipt shows no guess, and the file keeps its bytes", async () => {
  for (const bytes of Object.values(UNDECLARED)) {
    for (const result of [bytes, served(bytes, "text/plain; charset=utf-8")]) {
      const sandbox = testSandbox();
      const { shape, preview, path } = await offload(result, { sandbox });
      assertMatch(shape, NOT_UTF8);
      assertEquals([preview, path.slice(-4)], [undefined, ".txt"]);
      assertEquals(await sandbox.readBytes(path), bytes);
    }
  }
  assertMatch((await offload(served(UNDECLARED.western, "text/html", 500))).excerpt, NOT_UTF8);
});

test("a receipt goes by the declared charset, and its iconv command works", async () => {
  const sandbox = testSandbox();
  const results = {
    "名前,n\n": served(UNDECLARED.japanese, 'text/csv; charset="Shift_JIS"'),
    "1;Müller;€42\r\n": served(UNDECLARED.western, "text/csv;charset=ISO-8859-1"),
    "Müller\n": MARKED,
  };
  for (const [text, result] of Object.entries(results)) {
    const { shape, preview, path } = await offload(result, { sandbox });
    assertEquals(preview.replace("\ufeff", ""), text);
    assertEquals((await sandbox.exec(`${/iconv[^)]*/.exec(shape)} ${path}`)).stdout, text);
  }
});

test("tool prints declared text as UTF-8, and says so when it cannot", async () => {
  const toolCommands = {
    declared: source(() => served(UNDECLARED.western, "text/csv; charset=windows-1252")),
    markup: source(() => served(UNDECLARED.western, "text/xml; charset=windows-1252")),
    undeclared: source(() => served(UNDECLARED.western, "text/csv")),
  };
  const { run, sandbox } = await withSink({}, { toolCommands });
  const { stdout, stderr } = await run("tool declared");
  assertEquals([stdout, stderr], ["1;Müller;€42\r\n", ""]);
  for (const name of ["markup", "undeclared"]) {
    assertMatch((await run(`tool ${name} > out`)).stderr, NOT_UTF8);
    assertEquals(await sandbox.readBytes("out"), UNDECLARED.western);
  }
});

test("a long attachment that is not UTF-8 is archived as its bytes", async () => {
  const sandbox = testSandbox();
  const data = fromLatin1("M\xfcller,1\n".repeat(5000));
  const request = { role: "user", content: [{ type: "file", mediaType: "text/csv", data }] };
  const prepare = createPrepareStep({ maxTokens: 4000, sandbox });
  const shown = JSON.stringify(await prepare({ messages: [request, ...longRun(2, 3)] }));
  assertMatch(shown, NOT_UTF8);
  assertEquals(await sandbox.readBytes(/\/\S+request_\w+\.txt/.exec(shown)[0]), data);
});

test("js-exec and rg decode alike on every runtime", async () => {
  const { stdout } = await testSandbox({ files: UNDECLARED }).exec(`
    js-exec -c 'for (const [file, label] of [["western", "latin1"], ["japanese", "sjis"]]) {
      console.log(new TextDecoder(label).decode(require("fs").readFileSync(file)).trim());
    }'
    rg -o -E windows-1252 €42 western`);
  assertEquals(stdout, "1;Müller;€42\n名前,n\n€42\n");
});
