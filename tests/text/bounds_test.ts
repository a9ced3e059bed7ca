import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const lines = (count, make) => Array.from({ length: count }, (_, i) => `${make(i)}\n`).join("");

test("a sed loop stops at the timeout, and lets the host's timers run", async () => {
  let ticks = 0;
  const timer = setInterval(() => ticks++, 1);
  const result = await testSandbox().exec("echo x | sed ':a;ba'", { timeout: 200 });
  clearInterval(timer);
  assertEquals([result.interrupted, result.exitCode], [true, 124]);
  assert(ticks > 0);
});

test("an abort ends sed -i and leaves the file whole", async () => {
  const text = lines(20_000, (i) => `line ${i}`);
  const sandbox = testSandbox({ files: { f: text } });
  const signal = AbortSignal.timeout(100);
  assert((await sandbox.exec("sed -i.bak 's/l/L/;${:a;ba}' f", { signal })).interrupted);
  assertEquals(await sandbox.readFile("f"), text);
  assertEquals(await sandbox.readDir("."), ["f"]);
});

const big = lines(60_000, (i) => `${(i * 7919) % 1000},word ${i % 97}`);
const SPENDERS = [
  "echo x | sed ':a;ba'",
  "echo x | sed 'G;D'",
  "echo x | sed ':a;s/x/x/;ta'",
  "shuf -r -e a",
  "join -t, -j9 big big",
  "rev big | diff big -",
  ...[
    ...["sort", "grep -v x", "rg -v x", "cut -f1", "uniq", "wc", "tac", "nl", "fold", "fmt"],
    ...["column -t", "expand", "paste", "od", "xxd", "iconv -t UTF-16", "split -l1", "cat -n"],
  ].map((tool) => `${tool} big`),
];

for (const command of SPENDERS) {
  test(`the step budget ends ${command} on a frozen clock`, async () => {
    const options = { files: { big }, limits: { maxSteps: 1_000_000 } };
    const result = await withFrozenClock(() => run(`${command} > /dev/null`, options));
    assert(result.interrupted);
    assertStringIncludes(result.stderr, "limits.maxSteps");
  });
}

const GROWERS = [
  ["echo x | sed ':a;s/.*/&&/;ba'", "maxMemoryBytes"],
  ["echo x | sed ':a;H;G;ba'", "maxMemoryBytes"],
  ["echo x | sed -e ':a;a y' -e ba", "maxMemoryBytes"],
  ["echo x | sed ':a;p;ba'", "maxOutputBytes"],
  ["echo x | nl -w 999999999", "maxMemoryBytes"],
  ["printf '\\t' | expand -t 999999999", "maxMemoryBytes"],
  ["sort big", "maxMemoryBytes"],
  ["sed 1d big | diff big -", "maxMemoryBytes"],
];

for (const [command, limit] of GROWERS) {
  test(`${command} names ${limit}`, async () => {
    const result = await run(command, { files: { big }, limits: { [limit]: 1_000_000 } });
    assert(result.exitCode !== 0);
    assertStringIncludes(result.stderr, `limits.${limit}`);
  });
}

test("an edit that does not fit leaves the file as it was", async () => {
  const text = lines(2000, (i) => i);
  for (const command of ["sed -i 'p;p' f", "sed -i.bak p f", "sort -o f f f f"]) {
    const sandbox = testSandbox({ files: { f: text }, limits: { maxWorkspaceBytes: 20_000 } });
    assertStringIncludes((await sandbox.exec(command)).stderr, "limits.maxWorkspaceBytes");
    assertEquals([await sandbox.readDir("."), await sandbox.readFile("f")], [["f"], text]);
  }
});

test("patterns and globs that backtrack badly still answer", async () => {
  const name = "a".repeat(100);
  const { stdout } = await run(
    `grep -cE '(a*)*b' ${name}; sed -E 's/(a|aa)+b//' ${name} | wc -c
     grep -r --include='${"*a".repeat(20)}b' a; echo $?`,
    { files: { [name]: `${"a".repeat(5000)}\n` } },
  );
  assertEquals(stdout, "0\n5001\n1\n");
});
