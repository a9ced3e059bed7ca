import { fromLatin1 } from "../../src/core/bytes.ts";
import { readBytes } from "../../src/core/sandbox_files.ts";
import { assertEquals, assertMatch } from "../support/test.ts";
import { testTools, toolsOn } from "./setup.ts";

const edit = (file_path, old_string, new_string, replace_all?) => ({
  file_path,
  old_string,
  new_string,
  replace_all,
});

testTools("Read gives the text once to the model, and a final newline is no line", async (t) => {
  assertEquals(await t.Write({ file_path: "a/é.txt", content: "one\né\n" }), {
    message: "Wrote 7 bytes to ~/a/é.txt",
    bytes_written: 7,
    file_path: "~/a/é.txt",
  });
  assertEquals(await t.Read({ file_path: "a/é.txt", offset: null, limit: null }), {
    type: "text",
    content: "one\né\n",
    lines: [{ line_number: 1, content: "one" }, { line_number: 2, content: "é" }],
    total_lines: 2,
  });
  assertEquals(await t.seen("Read", { file_path: "a/é.txt" }), "one\né\n");
  assertEquals(await t.Read({ file_path: "a" }), {
    type: "directory",
    entries: ["é.txt"],
    count: 1,
  });
});

testTools("Read gives a long file in pages, and caps a huge line", async (t) => {
  const lines = Array.from({ length: 2500 }, (_, at) => `line ${at + 1}\n`).join("");
  await t.put({ lines, wide: `${"x".repeat(999)}\n`.repeat(400), huge: "y".repeat(200_000) });
  assertMatch(
    await t.seen("Read", { file_path: "lines" }),
    /2000\n\[note: Lines 1-2000 of 2500.* 2001/,
  );
  assertEquals(
    await t.seen("Read", { file_path: "lines", offset: 2500, limit: 5 }),
    "line 2500\n[note: Lines 2500-2500 of 2500.]",
  );
  assertMatch((await t.Read({ file_path: "lines", offset: 2501 })).error, /there are 2500 lines/);
  assertEquals((await t.Read({ file_path: "wide" })).lines.length, 50);
  const { content, note } = await t.Read({ file_path: "huge" });
  assertEquals(content.length, 50_000);
  assertMatch(note, /cut at 50000 of 200000/);
});

testTools("Read understands files as people save them, and refuses binary ones", async (t) => {
  await t.put({
    windows: "\ufeffa\r\nb\r\n",
    latin: fromLatin1("caf\xe9\n"),
    wide: fromLatin1("\xff\xfeh\0\xe9\0\n\0"),
    binary: fromLatin1("\x7fELF\0\0\x01\x02\x03"),
    empty: "",
  });
  const seen = (file_path) => t.seen("Read", { file_path });
  assertEquals(await seen("windows"), "a\nb\n[note: CRLF line ends.]");
  assertMatch((await t.Read({ file_path: "latin" })).error, /latin is not UTF-8.*iconv/);
  assertEquals(await seen("wide"), "hé\n[note: Decoded as utf-16le.]");
  assertEquals(await seen("empty"), "[note: The file is empty.]");
  assertMatch(await seen("binary"), /is binary \(9 bytes\)/);
  assertEquals(await seen("missing"), "~/missing does not exist");
});

testTools("Edit inserts dollar patterns literally, and needs a certain match", async (t) => {
  await t.put({ f: "X aaa\n\tend\n" });
  assertEquals((await t.Edit(edit("f", "X", "$$5 $& $`"))).replacements, 1);
  assertMatch((await t.Edit(edit("f", "aa", "b"))).error, /occurs 2 times/);
  assertMatch((await t.Edit(edit("f", "aaa\n  end", "b"))).error, /other white space/);
  assertMatch((await t.Edit(edit("f", "", "-", true))).error, /is empty/);
  assertMatch((await t.Edit(edit("g", "a", "b"))).error, /does not exist/);
  assertEquals((await t.Edit(edit("f", "a", "aa", true))).replacements, 3);
  assertEquals(await t.sandbox.readFile("f"), "$$5 $& $` aaaaaa\n\tend\n");
});

testTools("Edit keeps a BOM and CRLF, and refuses a file that is not UTF-8", async (t) => {
  const latin = fromLatin1("caf\xe9 one\n");
  await t.put({ windows: "\ufeffone\r\ntwo\r\nthree", latin });
  await t.Edit(edit("windows", "one\ntwo", "1\n1.5\n2"));
  await t.Edit(edit("windows", "three", "3\n4"));
  assertEquals(await t.sandbox.readFile("windows"), "\ufeff1\r\n1.5\r\n2\r\n3\r\n4");
  assertMatch((await t.Edit(edit("latin", "one", "two"))).error, /not UTF-8/);
  assertEquals([...await readBytes(t.sandbox, "latin")], [...latin]);
});

testTools("parallel calls act in their order, also from two sets of tools", async (t) => {
  const other = await toolsOn(t.sandbox);
  const results = await Promise.all([
    t.Write({ file_path: "f", content: "a b c" }),
    t.Edit(edit("f", "a", "1")),
    other.Edit(edit(`${t.root}/f`, "b", "2")),
    t.Bash({ command: "echo ' d' >> f" }),
    t.Edit(edit("./f", "c", "3")),
    t.Read({ file_path: "f" }),
  ]);
  assertEquals(results.at(-1).content, "1 2 3 d\n");
});

testTools("maxFileSize counts bytes, and a refusal changes nothing", async (t) => {
  await t.Write({ file_path: "f", content: "a\nb\n" });
  assertMatch((await t.Write({ file_path: "f", content: "ééé" })).error, /6 bytes.*limit of 4/);
  assertMatch((await t.Edit(edit("f", "a", "abc"))).error, /6 bytes.*limit of 5/);
  assertMatch((await t.Read({ file_path: "f" })).error, /4 bytes.*limit of 3/);
  assertEquals(await t.sandbox.readFile("f"), "a\nb\n");
}, {
  config: {
    tools: { Write: { maxFileSize: 4 }, Edit: { maxFileSize: 5 }, Read: { maxFileSize: 3 } },
  },
});

testTools(
  "allowedPaths holds after .. and links, by whole names",
  async ({ sandbox, root, put }) => {
    await put({ "ws/in.txt": "hit", "ws-other/f": "hit", "out/f": "hit", "docs/a.md": "hit" });
    await put({ "docs/b.txt": "hit" });
    await sandbox.exec(
      "ln -s ../out ws/link && ln -s ../out/new ws/dangling && ln -s ../out/f ws/f",
    );
    const limit = { allowedPaths: [`${root}/ws/**`, "docs/*.{md,rst}"] };
    const tools = { Read: limit, Write: limit, Edit: limit, Glob: limit, Grep: limit };
    const t = await toolsOn(sandbox, { tools });
    for (const file_path of ["ws/in.txt", "out/../docs/a.md"]) {
      assertEquals((await t.Read({ file_path })).content, "hit");
    }
    const refusals = [
      await t.Read({ file_path: "ws/../out/f" }),
      await t.Read({ file_path: "ws-other/f" }),
      await t.Read({ file_path: "docs/b.txt" }),
      await t.Write({ file_path: "ws/dangling", content: "x" }),
      await t.Write({ file_path: "ws/link/new", content: "x" }),
      await t.Edit(edit("ws/f", "hit", "x")),
      await t.Glob({ pattern: "link/*", path: "ws" }),
      await t.Glob({ pattern: "../out/*", path: "ws" }),
      await t.Grep({ pattern: "hit", path: "ws/f" }),
    ];
    for (const { error } of refusals) assertMatch(error, /outside the allowed paths/);
    assertEquals(await sandbox.readDir("out"), ["f"]);
    assertEquals((await t.Write({ file_path: "ws/new/deep", content: "" })).bytes_written, 0);
    assertEquals((await t.Glob({ pattern: "**/*.*" })).matches, ["~/docs/a.md", "~/ws/in.txt"]);
    assertEquals((await t.Grep({ pattern: "hit" })).files, ["~/docs/a.md", "~/ws/in.txt"]);
  },
);

testTools("a read does not see a write that was called after it", async (t) => {
  await t.put({ f: "before" });
  const [read] = await Promise.all([
    t.Read({ file_path: "f" }),
    t.Write({ file_path: "f", content: "after" }),
  ]);
  assertEquals(read.content, "before");
});

testTools("~ is the sandbox's home, in paths, globs and allowedPaths", async (t) => {
  await t.Write({ file_path: "~/notes/a.txt", content: "hello" });
  assertEquals((await t.Bash({ command: "cat ~/notes/a.txt" })).stdout, "hello");
  assertEquals((await t.Glob({ pattern: "~/notes/*" })).count, 1);
}, { kinds: ["virtual", "local"], config: { tools: { Write: { allowedPaths: ["~/notes"] } } } });
