import { compileGlob } from "../../src/core/glob/path_glob.ts";
import { assertEquals, assertMatch, test } from "../support/test.ts";
import { testTools, toolsOn } from "./setup.ts";

testTools("Glob is glob: ** may be empty, * stays in one directory, braces work", async (t) => {
  await t.sandbox.exec(`mkdir -p src/deep 'my dir/(auth)/[id]' .git .github
    touch top.ts src/{top.ts,b.js,deep/c.ts} 'my dir/(auth)/[id]/page.tsx' .git/x.ts .github/y.ts`);
  const found = async (pattern, path?) => (await t.Glob({ pattern, path })).matches;
  assertEquals(await t.Glob({ pattern: "src/**/*.ts", path: null }), {
    matches: ["~/src/deep/c.ts", "~/src/top.ts"],
    count: 2,
    search_path: "~",
  });
  assertEquals(await found("src/*.ts"), ["~/src/top.ts"]);
  assertEquals(await found("*.{ts,js}", "src"), ["~/src/b.js", "~/src/top.ts"]);
  assertEquals(await found("{top.ts,./src/?.js,none/*}"), ["~/src/b.js", "~/top.ts"]);
  assertEquals(await found("**/[x-z].ts"), ["~/.github/y.ts"]);
  assertEquals(await found("src/**.js"), ["~/src/b.js"]);
  await t.sandbox.exec("ln -s src/deep link");
  assertEquals(await found("link/*"), ["~/link/c.ts"]);
  assertEquals(await found(".git/*"), ["~/.git/x.ts"]);
  assertEquals(await found("src/**/*.{ts}"), await found("src/**/*.ts"));
  assertEquals(await found(`${t.root}/src/*/`), ["~/src/deep"]);
  assertEquals(await found("(auth)/[id]/*", "my dir"), ["~/my dir/(auth)/[id]/page.tsx"]);
});

testTools("Glob takes its input as text, and reports what is wrong", async (t) => {
  assertEquals((await t.Glob({ pattern: "`touch ran`$(touch ran)'/*" })).count, 0);
  assertMatch((await t.Glob({ pattern: "*", path: "$(touch ran)" })).error, /not a directory/);
  assertMatch((await t.Glob({ pattern: "*.@(ts|js)" })).error, /not supported/);
  assertMatch((await t.Glob({ pattern: "[[:graph:]]" })).error, /not supported/);
  assertMatch((await t.Glob({ pattern: "{a,b}".repeat(40) })).error, /alternatives/);
  assertEquals(await t.sandbox.readDir("."), []);
});

testTools("the file tools are not misled by the shell's functions and options", async (t) => {
  await t.Bash({ command: "echo hit > f; find() { :; }; rg() { :; }; wc() { :; }; set -eux" });
  assertEquals((await t.Glob({ pattern: "*" })).matches, ["~/f"]);
  assertEquals(await t.Grep({ pattern: "hit" }), { files: ["~/f"], count: 1 });
  assertEquals((await t.Read({ file_path: "f" })).content, "hit\n");
}, { kinds: ["virtual", "local"] });

testTools("Glob counts every match, and says when it shows fewer", async ({ sandbox }) => {
  await sandbox.exec("mkdir -p a/node_modules; touch a/node_modules/f f{1000..2198}");
  const { Glob } = await toolsOn(sandbox, { tools: { Glob: { maxOutputLength: 300 } } });
  const { matches, count, note } = await Glob({ pattern: "**/f*" });
  assertEquals([matches[0], count], ["~/f1000", 1200]);
  assertMatch(note, new RegExp(`first ${matches.length} of 1200`));
});

test("glob matching knows classes and escapes, and never backtracks far", () => {
  const cases = [
    ["[!a-c]?", "d😀", true],
    ["[!a-c]?", "bx", false],
    ["[[:digit:]_]*", "1a", true],
    ["[]a]", "]", true],
    ["[a-]", "-", true],
    ["\\*[", "*[", true],
    ["\\*", "a", false],
    ["a/**", "a", false],
    ["a/**/b/**/c", "a/b/x/b/c", true],
    [`${"*a".repeat(60)}b`, "a".repeat(250), false],
    [`${"**/a/".repeat(30)}b`, `${"a/".repeat(100)}c`, false],
    ["[".repeat(2000) + "[:a:]".repeat(400), "x", false],
  ];
  for (const [glob, path, expected] of cases) assertEquals(compileGlob(glob)(path), expected, glob);
});
