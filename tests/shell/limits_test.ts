import { run, testSandbox, withFrozenClock } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const RUNAWAYS = [
  "while :; do :; done",
  "for ((;;)); do x=$(echo a | cat); done",
  "f() { (($1)) && { f $(($1 - 1)); f $(($1 - 1)); }; }; f 60",
  "until false; do :; done & wait",
  "yes > /dev/null",
  "yes | cat | wc -l",
  "wc -c < <(cat /dev/zero)",
  "timeout 100 bash -c 'while :; do :; done'",
  "trap 'echo no' EXIT; timeout 100 bash -c 'trap \"echo no\" EXIT TERM; while :; do :; done'",
  "seq 9000 | xargs -n1 sh -c 'while :; do :; done'",
  "a='b+b' b='c+c' c='d+d' d='e+e' e='f+f' f='g+g' g='h+h' h=1; while ((a+a)); do :; done",
  "s=$(printf %030000d 0); while :; do : ${s//*0*0*1/}; done",
  "ln -s . a; ln -s . b; ln -s . c; echo */*/*/*/*/*/*/*/*/*/*/*/*/*/*/none",
];

async function checkStopped(script, options, call, message) {
  const sandbox = testSandbox({ files: { kept: "whole\n" }, ...options });
  const result = await sandbox.exec(`v=1; echo before; ${script}; echo after`, call);
  assertEquals([result.interrupted, result.stdout], [true, "before\n"], result.stderr);
  assert(result.exitCode !== 0);
  assertStringIncludes(result.stderr, message);
  assertEquals((await sandbox.exec("cat kept; echo $v")).stdout, "whole\n1\n");
}

for (const script of RUNAWAYS) {
  test(`a timeout stops: ${script}`, async () => {
    await run("cat /dev/null; seq 1 | xargs; timeout 1 true; yes | head -1");
    await checkStopped(script, { limits: { maxSteps: Infinity } }, { timeout: 60 }, "timed out");
  });
  test(`steps and a timeout stop it on a frozen clock: ${script}`, () =>
    withFrozenClock(async () => {
      await checkStopped(script, { limits: { maxSteps: 5e6 } }, {}, "limits.maxSteps");
      await checkStopped(script, {}, { timeout: 30 }, "timed out");
    }));
}

test("a loop lets the host's timers run, so that a signal can stop it", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 30);
  await checkStopped("while :; do :; done", {}, { signal: controller.signal }, "aborted");
});

test("waiting is bounded too", async () => {
  await checkStopped("sleep infinity & sleep 100", {}, { timeout: 20 }, "timed out");
  await checkStopped("while :; do sleep 0.01; done", { limits: { maxSteps: 5e5 } }, {}, "maxSteps");
});

test("a call is stopped while its loop reads a running writer", async () => {
  for (const reader of ["while read x; do :; done", "{ read x; sort; }"]) {
    const script = `while :; do echo; sleep 0.01; done | ${reader}`;
    await checkStopped(script, {}, { timeout: 350 }, "timed out");
  }
});

const LINEAR = [
  'a=($(seq $n)); for ((i = 0; i < n; i += 2)); do b=("${a[@]:i:2}"); done',
  'set -- $(seq $n); while (($#)); do b=("${@:1:2}"); shift 2; done',
  "s=😀$(seq -s '' $n); for ((i = 0; i < n; i++)); do c=${s:i:1}; done",
  "s=$(seq -s, $n),; while [[ $s ]]; do x=${s%%,*}; s=${s#*,}; done",
  "s=$(seq $n); : ${s//1*z/} ${s//*[z]/}",
];

for (const script of LINEAR) {
  test(`the steps stay in proportion: ${script}`, async () => {
    const { exitCode, stderr } = await run(`n=5000; ${script}`, { limits: { maxSteps: 15e6 } });
    assertEquals([exitCode, stderr], [0, ""]);
  });
}

const SMALL = {
  maxMemoryBytes: 4e6,
  maxOutputBytes: 1e6,
  maxFileBytes: 2e6,
  maxWorkspaceBytes: 3e6,
  maxFiles: 50,
};
const PAST_LIMITS = [
  ["maxDepth", "f() { f; }; f"],
  ["maxDepth", "f() { echo $(f); }; f"],
  ["maxDepth", "f() { f | f & }; f; wait"],
  ["maxDepth", `x='eval "$x"'; eval "$x"`],
  ["maxDepth", "echo 'bash s' > s; bash s"],
  ["maxMemoryBytes", "s=x; while :; do s=$s$s; done"],
  ["maxMemoryBytes", "s=x; while :; do s=${s//x/xxxx}; done"],
  ["maxMemoryBytes", 'set -- x; while :; do set -- "$@" "$@"; done'],
  ["maxMemoryBytes", "while :; do a+=(x); done"],
  ["maxMemoryBytes", "echo {1..99999999999}"],
  ["maxMemoryBytes", `echo ${"{a,b}".repeat(40)}`],
  ["maxOutputBytes", "yes"],
  ["maxOutputBytes", "seq 9999999"],
  ["maxOutputBytes", "x=$(seq 9999999 2>/dev/null) || true"],
  ["maxFileBytes", "yes > f"],
  ["maxFileBytes", "truncate -s 1G f | cat"],
  ["maxFileBytes", "head -c 900000 /dev/zero | gzip > z; cat z z z | gunzip > f"],
  ["maxWorkspaceBytes", "seq 200000 > a; cp a b; cp a c; cp a d"],
  ["maxFiles", "touch f{1..99} 2>/dev/null"],
];

for (const [limit, script] of PAST_LIMITS) {
  test(`${limit} ends the call: ${script}`, async () => {
    const sandbox = testSandbox({ limits: SMALL });
    const { exitCode, stdout, stderr, interrupted } = await sandbox.exec(`${script}; echo after`);
    assertEquals([exitCode, interrupted], [126, false], stderr);
    assertStringIncludes(stderr, `limits.${limit}`);
    assert(!stdout.includes("after"));
    assertEquals((await sandbox.exec("unset s a; rm -f *; echo ok > f; cat f")).stdout, "ok\n");
  });
}

test("an engine that runs out of memory in a pipeline fails the call", async () => {
  const limits = { maxMemoryBytes: 48 * 2 ** 20 };
  for (
    const command of [
      `python3 -c 'x = "a" * 10**9'`,
      "jq -n '[range(1e8)]'",
      `js-exec -c '"a".repeat(2e8).split("")'`,
    ]
  ) {
    const { exitCode, stdout, stderr } = await run(`${command} | wc -l && echo sent`, { limits });
    assert(exitCode !== 0 && !stdout.includes("sent"), command);
    assertStringIncludes(stderr, "limits.maxMemoryBytes");
  }
});

test("long loops and lists are ordinary jobs", async () => {
  const { stdout } = await run(`seq 110000 | while read -r n; do echo "$n" >> out; done
    wc -l < out; a=({1..110000}); echo \${#a[@]}`);
  assertEquals(stdout, "110000\n110000\n");
});

test("deeply nested braces stop at the memory limit", async () => {
  const script = `echo ${"{a,".repeat(50_000)}b${"}".repeat(50_000)}`;
  const { exitCode, stderr } = await run(script, { limits: { maxMemoryBytes: 80 << 20 } });
  assertEquals(exitCode, 126);
  assertStringIncludes(stderr, "limits.maxMemoryBytes");
});
