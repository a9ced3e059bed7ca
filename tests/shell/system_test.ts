import { run } from "../support/sandbox.ts";
import { assertEquals, assertStringIncludes, test } from "../support/test.ts";

const files = { "a.txt": "", ".hidden": "", "src/lib/u.js": "", "src/m.py": "", "vendor/v.js": "" };

test("tree draws, filters and counts", async () => {
  const { stdout } = await run("tree -I 'vendor|*.py' --dirsfirst --charset ascii", { files });
  assertEquals(
    stdout,
    ".\n|-- src\n|   `-- lib\n|       `-- u.js\n`-- a.txt\n\n3 directories, 2 files\n",
  );
  assertEquals(
    (await run("tree -d -L 1", { files })).stdout,
    ".\n├── src\n└── vendor\n\n3 directories\n",
  );
  assertEquals(
    (await run("tree -fi --noreport -P '*.js' src", { files })).stdout,
    "src\nsrc/lib\nsrc/lib/u.js\n",
  );
});

test("an absent tool names a way round, and a script can go on without it", async () => {
  for (const [name, advice] of [["git", "diff"], ["npm", "js-exec"], ["sudo", "without it"]]) {
    const { stdout, stderr, exitCode } = await run(`${name} x || echo $((1 + 1))`);
    assertEquals([stdout, exitCode], ["2\n", 0]);
    assertStringIncludes(stderr, advice);
  }
});

test("a reader that needs all of its input does not stop the writer", async () => {
  const slow = "for i in 1 2 3; do echo $i; sleep 0.04; done";
  for (const reader of ["grep -c .", "sed -n '$p'", "awk 'END { print NR }'", "sort -r"]) {
    assertEquals((await run(`${slow} | ${reader} | head -1`)).stdout, "3\n", reader);
  }
});

test("reading one command's status does not excuse another's refusal", async () => {
  for (const later of ["false", "ls --hyperlink"]) {
    const { stderr, exitCode } = await run(
      `rm --interactive f 2> /dev/null; ${later}; echo $?`,
    );
    assertEquals(exitCode, 2);
    assertStringIncludes(stderr, "--interactive");
  }
});

test("sponge writes the file that its pipeline reads, and uuidgen does not repeat", async () => {
  const { stdout } = await run("seq 3 > f; tac f | sponge f; seq 1 | sponge -a f; cat f");
  assertEquals(stdout, "3\n2\n1\n1\n");
  const ids = await run("{ uuidgen; uuidgen; } | sort -u | grep -cE '^[0-9a-f-]{36}$'");
  assertEquals(ids.stdout, "2\n");
});

test("a link cannot take a missing name that ends in a slash", async () => {
  const { stdout } = await run("ln -s a.txt x/; echo $?; ln a.txt y/; echo $?; ls", { files });
  assertEquals(stdout, "1\n1\na.txt\nsrc\nvendor\n");
});
