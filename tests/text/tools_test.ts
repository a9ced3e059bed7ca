import { PROGRAMS } from "../../sandboxes/virtual/commands/mod.ts";
import { concat, toBytes } from "../../src/core/bytes.ts";
import { seeded } from "../support/random.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

/** These take no options, or read their arguments in a way of their own. */
const OWN_SYNTAX = ["clear", "dd", "expr", "find", "printf", "sync", "yes", "zgrep"];

test("every tool refuses an unknown option by name, and lists its own", async () => {
  const sandbox = testSandbox();
  for (const name of Object.keys(PROGRAMS)) {
    assertStringIncludes((await sandbox.exec(`${name} --help`)).stdout, `Usage: ${name}`);
    if (OWN_SYNTAX.includes(name)) continue;
    const { exitCode, stderr } = await sandbox.exec(`${name} --made-up`);
    assertEquals(exitCode, 2, name);
    assertStringIncludes(stderr, `${name}: option --made-up is not supported here; use`);
  }
});

const REFUSALS = [
  ["rg --ignore x f", "option --ignore"],
  ["LC_ALL=en_US.UTF-8 sort f", "the locale en_US.UTF-8"],
  ["LANG=de_DE.UTF-8 join f f", "the locale de_DE.UTF-8"],
  ["LC_NUMERIC=de_DE.UTF-8 sort -n f", "the locale de_DE.UTF-8"],
  ["LC_ALL=ja_JP.SJIS grep a f", "the locale ja_JP.SJIS"],
  ["iconv -f EBCDIC-US f", "the encoding EBCDIC-US"],
  ["grep --color=always a f", "--color=always"],
  ["od -t f8 f", "the type 'f8'"],
  ["split -n r/2 f", "-n r/2"],
  ["tail -f f", "option -f"],
  ["patch f f", "no unified diff"],
];

for (const [command, complaint] of REFUSALS) {
  test(`${command} is refused`, async () => {
    const { exitCode, stdout, stderr } = await run(command, { files: { f: "a\n" } });
    assertEquals([exitCode, stdout], [2, ""]);
    assertStringIncludes(stderr, complaint);
  });
}

test("another UTF-8 locale is fine where it changes nothing", async () => {
  const { stdout } = await run("echo é | LC_ALL=en_US.UTF-8 sed 's/./\\u&/'");
  assertEquals(stdout, "É\n");
});

test("any bytes come through unchanged, across the reader's chunks", async () => {
  const { int, chance, pick } = seeded(7);
  const piece = () =>
    chance(0.5)
      ? Uint8Array.of(int(0, 255))
      : toBytes(pick(["é", "😀", "\ufeff", "\r\n", "\ue0e9"]));
  const f = concat([...Array.from({ length: 70_000 }, piece), toBytes("\n")]);
  const sandbox = testSandbox({ files: { f } });
  for (
    const command of [
      ...["cat", "sed ''", "sed -E 's/./&/g'", "sed -z 'h;g'", "grep -a ''", "rg -a '^'"],
      ...["LC_ALL=C sed 's/./&/g'", "LC_ALL=C grep -a ''", "sort -s -k999", "cut -b1-", "paste"],
      ...["head -n 99999", "tail -n +1", "tr a a", "fold -bw 9999", "tac | tac"],
      ...["base64 | base64 -d", "xxd | xxd -r", "iconv -f latin1 | iconv -t latin1"],
    ]
  ) {
    assertEquals((await sandbox.exec(`cat f | ${command} | cmp - f`)).exitCode, 0, command);
  }
});

test("dos2unix and unix2dos convert files and streams", async () => {
  const sandbox = testSandbox({ files: { f: "\ufeffa\r\nb\rc\n\r\nd", binary: "\0\r\n" } });
  assertEquals((await sandbox.exec("unix2dos < f")).stdout, "\ufeffa\r\nb\rc\r\n\r\nd");
  assertStringIncludes((await sandbox.exec("dos2unix f binary")).stderr, "Skipping binary file");
  assertEquals(await sandbox.readFile("f"), "a\nb\rc\n\nd");
  assertEquals(await sandbox.readFile("binary"), "\0\r\n");
  await sandbox.exec("unix2dos -n f g");
  assertEquals(await sandbox.readFile("g"), "a\r\nb\rc\r\n\r\nd");
});

test("patch turns one file into another with what diff prints, and back", async () => {
  const { int, pick, chance } = seeded(3);
  const text = () =>
    Array.from({ length: int(0, 30) }, () => pick(["a", "b", "", "-- c", "é"])).join("\n") +
    (chance(0.7) ? "\n" : "x");
  for (let i = 0; i < 60; i++) {
    const files = { a: text(), b: text() };
    const command = `diff -U${int(0, 3)} a b > p; patch -s a p && patch -sR b p && cat a b`;
    assertEquals((await run(command, { files })).stdout, files.b + files.a, JSON.stringify(files));
  }
});

test("patch changes nothing when a hunk does not fit or is miscounted", async () => {
  const good = "@@ -1 +1 @@\n-a\n+A\n";
  for (const rest of ["@@ -3 +3 @@\n-x\n+y\n", "+more\n", "@@ -3,2 +3,2 @@\n-c\n", "@@\n-c\n"]) {
    const sandbox = testSandbox({ files: { f: "a\nb\nc\n", p: `--- f\n+++ f\n${good}${rest}` } });
    assert((await sandbox.exec("patch < p")).exitCode !== 0, rest);
    assertEquals(await sandbox.readFile("f"), "a\nb\nc\n");
  }
});

test("shuf gives every order", async () => {
  const { stdout } = await run("for i in $(seq 150); do shuf -e a b c | paste -s; done | sort -u");
  assertEquals(stdout.trimEnd().split("\n").length, 6);
});

test("iconv says so when //TRANSLIT loses a character", async () => {
  const { stdout, stderr } = await run("echo 'Zoé 霧野' | iconv -t ASCII//TRANSLIT");
  assertEquals(stdout, "Zoe ??\n");
  assertEquals(stderr, 'iconv: 霧 has no stand-in, so it and any others like it become "?"\n');
});
