// The local and Vercel sandboxes use ripgrep where it is installed. The other real ones have none.
import { fromLatin1 } from "../../src/core/bytes.ts";
import { assertEquals, assertMatch } from "../support/test.ts";
import { testTools } from "./setup.ts";

const linesOf = ({ matches, error }) =>
  error ?? matches.map(({ file, line_number, line }) => `${file}:${line_number}:${line}`);

testTools("Grep has three modes, with context and filters", async (t) => {
  await t.put({ "a.py": "1\nfoo\n3\nFoo\nfoo foo\n", "src/b.ts": "foo", "src/c.ts": "bar" });
  const grep = (input) => t.Grep({ pattern: "foo", ...input });
  assertEquals(await grep({ output_mode: null }), { files: ["~/a.py", "~/src/b.ts"], count: 2 });
  assertEquals(await grep({ "output_mode": "count", "-i": true }), {
    counts: [{ file: "~/a.py", count: 3 }, { file: "~/src/b.ts", count: 1 }],
    total: 4,
  });
  const context = { "output_mode": "content", "type": "py", "-C": 2, "-B": 1 };
  assertEquals((await grep(context)).matches, [
    {
      file: "~/a.py",
      line_number: 2,
      line: "foo",
      before_context: ["1"],
      after_context: ["3", "Foo"],
    },
    { file: "~/a.py", line_number: 5, line: "foo foo", before_context: ["Foo"], after_context: [] },
  ]);
  assertEquals(
    await t.seen("Grep", { pattern: "foo", ...context }),
    "~/a.py\n1-1\n2:foo\n3-3\n4-Foo\n5:foo foo",
  );
  assertEquals(await grep({ "output_mode": "content", "path": "src/b.ts", "-n": false }), {
    matches: [{ file: "~/src/b.ts", line: "foo" }],
    total_matches: 1,
  });
  assertEquals((await grep({ glob: "*.{ts,js}" })).files, ["~/src/b.ts"]);
  assertEquals((await grep({ glob: "src/**/*.ts", path: "src" })).files, ["~/src/b.ts"]);
  assertEquals((await grep({ glob: "*.js,*.py" })).files, ["~/a.py"]);
  assertEquals((await grep({ glob: "src/" })).files, ["~/src/b.ts"]);
  assertEquals((await grep({ glob: "!src" })).files, ["~/a.py"]);
});

testTools("Grep pages every mode, and its totals count everything", async (t) => {
  await t.put({ a: "x1\nx2\nx3\n", b: "x4\nx5\n", c: "x6\n" });
  const page = { pattern: "x", offset: 2, head_limit: 2 };
  const content = await t.Grep({ ...page, "output_mode": "content", "-A": 1 });
  assertEquals(linesOf(content), ["~/a:3:x3", "~/b:1:x4"]);
  assertEquals(content.matches[1].after_context, ["x5"]);
  assertEquals([content.total_matches, content.note], [
    6,
    "Results 3-4 of 6. Continue with offset 4.",
  ]);
  const files = await t.Grep({ ...page, offset: 1, head_limit: 1 });
  assertEquals([files.files, files.count], [["~/b"], 3]);
  const counts = await t.Grep({ ...page, output_mode: "count" });
  assertEquals([counts.counts.length, counts.total], [1, 6]);
});

testTools("Grep takes its input as text, and reports what is wrong", async (t) => {
  await t.put({ "-it's a\nfile": "--force \"q\" 'q' `touch ran`\n" });
  for (const pattern of ["--force", `"q" 'q'`, "`touch ran`"]) {
    assertEquals((await t.Grep({ pattern })).files, ["~/-it's a\nfile"]);
  }
  assertMatch((await t.Grep({ pattern: "a(" })).error, /parenthesis|unclosed/);
  assertMatch((await t.Grep({ pattern: "a(", glob: "*.none" })).error, /parenthesis|unclosed/);
  assertMatch((await t.Grep({ pattern: "a", path: "missing" })).error, /does not exist/);
  assertMatch((await t.Grep({ pattern: "a", type: "cobol" })).error, /Use glob/);
  assertEquals(await t.sandbox.fileExists("ran"), false);
});

testTools("Grep knows Unicode, CRLF, BOMs, binary files and several lines", async (t) => {
  await t.put({
    binary: fromLatin1("caf\xc3\xa9\n\0"),
    long: `café ${"x".repeat(5000)}`,
    wide: fromLatin1("\xff\xfec\0a\0f\0\xe9\0\n\0"),
    windows: "\ufeffcafé\r\ncafés\r\n",
    span: "f(\n  a,\n)\ng\n",
  });
  const grep = async (input) => linesOf(await t.Grep({ output_mode: "content", ...input }));
  assertEquals(await grep({ pattern: "^\\w{4}\\b$" }), ["~/wide:1:café", "~/windows:1:café"]);
  assertMatch((await grep({ "pattern": "CAFÉ ", "-i": true }))[0], /x \[4505 more characters\]$/);
  assertEquals((await grep({ pattern: "é\\nc[^\\n]+s", multiline: true })).length, 2);
  assertEquals(await grep({ pattern: "café", path: "binary" }), ["~/binary:1:café"]);
  assertEquals(await grep({ pattern: "f\\(.+?\\)", multiline: true }), [
    "~/span:1:f(",
    "~/span:2:  a,",
    "~/span:3:)",
  ]);
});

testTools("Grep follows .gitignore inside a repository, and no links", async (t) => {
  await t.sandbox.exec(`mkdir -p repo/{.git,dist,src/dist,src/gen} loose; cd repo
    printf '%s\\r\\n' '# notes' '*.{log,tmp}' '!keep.log' /dist/ 'src/gen/*' > .gitignore
    echo '!also.log' > src/.gitignore; echo '*' > ../loose/.gitignore
    for f in .git/f .env a.log keep.log dist/f src/{dist/f,gen/f,b.log,also.log} ../loose/f; do
      echo hit > $f
    done
    ln -s keep.log link; cd ..`);
  const found = async (path) => (await t.Grep({ pattern: "hit", path })).files;
  const inSource = ["~/repo/src/also.log", "~/repo/src/dist/f"];
  assertEquals(await found("."), ["~/loose/f", "~/repo/.env", "~/repo/keep.log", ...inSource]);
  assertEquals(await found("repo/src"), inSource);
  assertEquals(await found("repo/dist"), ["~/repo/dist/f"]);
});

testTools("brackets in a .gitignore are a class, as for git", async (t) => {
  await t.put({ ".git/HEAD": "", ".gitignore": "[id]\n", "[id]/page": "hit", "i": "hit" });
  assertEquals((await t.Grep({ pattern: "hit" })).files, ["~/[id]/page"]);
});

testTools("look-around, backreferences and a literal brace work everywhere", async (t) => {
  await t.put({ f: "ab\ncb\naa\nf() {\n" });
  const grep = async (pattern) => linesOf(await t.Grep({ pattern, output_mode: "content" }));
  assertEquals(await grep("(?<=a)b|(a)\\1"), ["~/f:1:ab", "~/f:3:aa"]);
  assertEquals(await grep("\\) {"), ["~/f:4:f() {"]);
  assertMatch(await grep("ab\\ncb"), /multiline/);
});

testTools("a pattern that would backtrack for ever gets its answer", async (t) => {
  await t.put({ f: `${"a".repeat(3000)}!\n` });
  assertEquals(await t.Grep({ pattern: "^(a+)+$" }), { files: [], count: 0 });
});

testTools("a file too large to copy is named, not passed over", async (t) => {
  await t.sandbox.exec("echo hit > small; dd of=huge bs=1048576 seek=33 count=0");
  const { files, note } = await t.Grep({ pattern: "hit" });
  assertEquals(files, ["~/small"]);
  assertMatch(note, /~\/huge is too large/);
  assertMatch((await t.Read({ file_path: "huge" })).error, /over the limit/);
}, { kinds: ["minimal"] });

testTools("Grep names the files that are not UTF-8, whatever the pattern", async (t) => {
  await t.put({
    "plain": "Müller\n",
    "late.log": fromLatin1(`${"line\n".repeat(20_000)}M\xfcller\n`),
    "old.csv": fromLatin1("1;M\xfcller;42\r\n"),
    "wide": fromLatin1("M\0\xfc\0l\0l\0e\0r\0\n\0"),
    "wide.txt": fromLatin1("\0M\0u\0l\0l\0e\0r\0\n"),
    "marked": fromLatin1("\xff\xfeM\0\xfc\0l\0l\0e\0r\0\n\0"),
    "binary": fromLatin1("a\n\0\x01b\nc\n"),
    "logo.png": fromLatin1("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "paper.pdf": fromLatin1("%PDF-1.7\n%\xe2\xe3\n"),
  });
  const named = ({ note }) => /not UTF-8.*?: (.*)\. Convert it with `iconv/.exec(note)?.[1];
  for (const pattern of ["M.ller", "Müller", "M(?=.ller)"]) {
    const output = await t.Grep({ pattern, glob: pattern.includes("=") ? "!*.{csv,log}" : null });
    assertEquals(output.files, ["~/marked", "~/plain"]);
    assertMatch(named(output), /^(~\/late.log, ~\/old.csv, )?~\/wide, ~\/wide.txt$/);
  }
  assertEquals(named(await t.Grep({ pattern: "x", glob: "*.{csv,log}" })), "~/late.log, ~/old.csv");
  for (const path of ["old.csv", "wide"]) {
    assertEquals(named(await t.Grep({ pattern: "M.ller", path })), `~/${path}`);
  }
  assertEquals(await t.Grep({ pattern: "Müller", glob: "plain" }), {
    files: ["~/plain"],
    count: 1,
  });
  const input = { pattern: "^c", path: "binary", multiline: true, output_mode: "content" };
  assertEquals(linesOf(await t.Grep(input)), ["~/binary:3:c"]);
});

testTools("a stray NUL hides no log from Grep", async (t) => {
  const lines = "line\n".repeat(20_000);
  await t.put({ early: `hit\0\n${lines}hit\n`, late: `hit\n${lines}\0hit\n` });
  assertEquals(await t.Grep({ pattern: "hit", output_mode: "count" }), {
    counts: [{ file: "~/early", count: 2 }, { file: "~/late", count: 2 }],
    total: 4,
  });
});

testTools("Grep finds carriage returns, and shows a match far into a long line", async (t) => {
  await t.put({ dos: "a\r\n", unix: "a\n", long: `${"é".repeat(2000)}needle${"y".repeat(2000)}` });
  assertEquals((await t.Grep({ pattern: "\\r$" })).files, ["~/dos"]);
  assertEquals((await t.Grep({ pattern: "^a[^\\r]*$" })).files, ["~/dos", "~/unix"]);
  const { matches } = await t.Grep({ pattern: "needle", output_mode: "content" });
  assertMatch(matches[0].line, /^\[1900 characters\] é{100}needley{394} \[1606 more characters\]$/);
});
