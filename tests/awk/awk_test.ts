// What the recorded corpus cannot show: errors, bytes, large input and bad programs.
import { parse } from "../../sandboxes/virtual/commands/awk/parser.ts";
import { CommandError } from "../../sandboxes/virtual/process/process.ts";
import { quote } from "../../src/core/quote.ts";
import { seeded } from "../support/random.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";

test("a syntax error shows its line and place", async () => {
  const { stderr, exitCode } = await run("awk 'BEGIN {\n  print 1 +* 2\n}'");
  assertEquals(stderr, "awk: line 2: syntax error at `*'\n    print 1 +* 2\n             ^\n");
  assertEquals(exitCode, 1);
});

test("a fatal error names the record, and keeps what was printed", async () => {
  const { stdout, stderr } = await run("awk '{ print 6 / $1 }' n", { files: { n: "3\n0\n" } });
  assertEquals(stdout, "2\n");
  assertEquals(stderr, "awk: fatal: division by zero attempted (FILENAME=n FNR=2)\n");
});

test("\\d means d, as in gawk, and draws a warning", async () => {
  const { stdout, stderr } = await run(String.raw`printf '1\nd\n' | awk '/\d/'`);
  assertEquals(stdout, "d\n");
  assertStringIncludes(stderr, "use [0-9]");
});

test("what we lack is named, with a way round", async () => {
  const cases = [
    [`'BEGIN { print "a" |& "cat" }'`, "|&"],
    [`'@load "json"'`, "@load"],
    [`'BEGIN { f = "g"; @f() }'`, "indirect call"],
    [`'BEGIN { print SYMTAB["x"] }'`, "SYMTAB"],
    [`-M 'BEGIN { print 2 ^ 100 }'`, "-M"],
  ];
  for (const [args, name] of cases) {
    const { stderr, exitCode } = await run(`awk ${args}`);
    assertEquals(exitCode, 2);
    assertStringIncludes(stderr, name);
    assertMatch(stderr, /is not supported here; \w/);
  }
});

test("an edit in place that fails leaves the file as it was", async () => {
  const sandbox = testSandbox({ files: { n: "3\n".repeat(5000) + "0\n" } });
  assertEquals((await sandbox.exec("awk -i inplace '{ print 6 / $1 }' n")).exitCode, 2);
  assertEquals(await sandbox.readFile("n"), "3\n".repeat(5000) + "0\n");
});

test("every byte passes through fields, arrays and files", async () => {
  const bytes = Uint8Array.from({ length: 257 }, (_, at) => at < 256 ? at : 10);
  const sandbox = testSandbox({ files: { in: bytes } });
  await sandbox.exec(
    `awk -F, -v OFS=, '{ $1 = $1; a[$0]; for (k in a) print k > "out"; delete a }' in`,
  );
  assertEquals(await sandbox.readBytes("out"), bytes);
});

test("records of every kind may straddle the chunks that are decoded", async () => {
  const count = 30_000;
  const cases = [
    ["", "é,1\n"],
    ["--csv", '"é\n\n",1\r\n'],
    ["-v RS=", "é,1\n\n\n"],
    ["-v RS=';'", "\né,1;"],
    [String.raw`-v RS='\n+-\n'`, "é,1\n\n-\n"],
  ];
  for (const [option, record] of cases) {
    const command =
      `awk -F, ${option} '{ sum += $2; fields += NF } END { print NR, sum, fields }' f`;
    const { stdout } = await run(command, { files: { f: record.repeat(count) } });
    assertEquals(stdout, `${count} ${count} ${2 * count}\n`, option);
  }
});

test("a million lines go through with the default limits", async () => {
  const files = { f: "a,1\nb,2\n".repeat(500_000) };
  const { stdout } = await run(`awk -F, '{ s[$1] += $2 } END { print NR, s["a"], s["b"] }' f`, {
    files,
  });
  assertEquals(stdout, "1000000 500000 1000000\n");
});

test("a command can run anywhere in an expression, and loops go on after it", async () => {
  const program = `function sh(c,  v) { c | getline v; close(c); return v }
    BEGIN {
      for (i = sh("echo 0"); i < sh("echo 4"); i += sh("echo 1")) {
        switch (system("exit " i)) { case 1: continue; case 2: break; default: a[sh("echo k" i)] = i }
        do s = s (i && sh("echo " i) > 2 ? "+" : "-"); while (system("true"))
      }
      print s, length(a), a["k3"]
    }`;
  assertEquals((await run(`awk ${quote(program)}`)).stdout, "--+ 2 3\n");
});

const WORDS = String
  .raw`BEGIN END { } { } ( ) ( ) [ ] ; , $ 1 0.5 "s" " /a/ / x y a f( function if else while for in do break next exit return delete print printf getline switch case : ? < > | = += ++ - ! ~ && ^ NF length split( sub( substr( sprintf( asort( \ @ #`
  .split(" ").concat("\n");

test("any text is either a program or a syntax error", () => {
  const deep = ["(", "{", "$", "-", "x=", "if(1)", "1?1:", "a[", "2^"].map((part) =>
    `{${part.repeat(20_000)}`
  );
  const random = Array.from({ length: 5000 }, (_, seed) => {
    const { pick, int } = seeded(seed);
    return `{ ${Array.from({ length: int(1, 9) }, () => pick(WORDS)).join(" ")} }`;
  });
  for (const source of [...deep, ...random]) {
    try {
      parse(source);
    } catch (error) {
      assert(error instanceof CommandError, `${source.slice(0, 80)}: ${error}`);
    }
  }
});

test("a damaged program runs, or fails in awk's own words", async () => {
  const words =
    `function f( a , x ) { a [ x ] = 1 ; return x } { y = split( $ 0 , a ) ; for ( x in a )
    printf "%5s%d" , f( a , x ) , sub( /a/ , "s" , $ 1 ) ; NF = asort( a ) ; delete a [ 1 ] }`
      .split(/\s+/);
  const sandbox = testSandbox({ files: { f: "a b\n" }, limits: { maxSteps: 1e6 } });
  for (let seed = 0; seed < 600; seed++) {
    const { pick, int } = seeded(seed);
    const source = words.with(int(0, words.length - 1), pick([...WORDS, ...words])).join(" ");
    const { stderr } = await sandbox.exec(`awk ${quote(source)} f`);
    assertMatch(
      stderr,
      /^$|^awk: (line \d|fatal|invalid regexp)|not supported here|maxSteps/,
      source,
    );
  }
});
