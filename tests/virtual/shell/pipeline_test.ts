import { WORKERS_LIMITS } from "../../../sandboxes/virtual/limits.ts";
import { canSuspend } from "../../../sandboxes/virtual/wasm/suspension.ts";
import { run, testSandbox } from "../../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../../support/test.ts";

/** Each script with all that it prints. */
function check(title, cases, options = {}) {
  for (const [script, expected] of cases) {
    test(`${title}: ${script}`, async () => {
      const { stdout, stderr } = await run(script, options);
      assertEquals(stdout + stderr, expected);
    });
  }
}

const TINY = { maxOutputBytes: 1e5, maxMemoryBytes: 3e5, maxTotalBytes: 8e5 };

check("more than memory passes through", [
  ["seq 150000 | tr 0 9 | wc -c", "938895\n"],
  ["yes abc | head -c 1000000 | sed s/b/x/ | grep x | cut -c2 | uniq -c", " 250000 x\n"],
  ["yes a,b | head -n 250000 | awk -F, '{ n += NF } END { print n }'", "500000\n"],
  [
    "head -c 2000000 /dev/zero | gzip | gunzip | base64 | base64 -d | tee /dev/null | wc -c",
    "2000000\n",
  ],
  [
    "seq 150000 | iconv -t UTF-16 | iconv -f UTF-16 | paste - - | rg 9 | tail -n 1",
    "149999\t150000\n",
  ],
  ["cmp <(seq 150000) <(seq 150000 | cat) && seq 150000 > >(wc -l)", "150000\n"],
], { limits: TINY });

const WRITERS = ["yes 1", "while :; do echo 1; done", "awk 'BEGIN { for (;;) print 1 }'"];
const READERS = [
  "head -n 1",
  "sed 1q",
  "grep -m1 1",
  "rg -m1 1",
  "awk '{ print; exit }'",
  "{ read x; echo $x; }",
  "sed p | tr a b | cut -c1 | fold | cat | head -n 1",
  "tee /dev/null | gzip -1 | gunzip | head -n 1",
];

check("an early reader ends an endless writer", [
  ...WRITERS.map((writer) => [`${writer} | head -n 1; echo \${PIPESTATUS[@]}`, "1\n141 0\n"]),
  ...READERS.map((reader) => [`yes 1 | ${reader}`, "1\n"]),
  ["while :; do echo 1; sleep 0.01; done | awk 1 | sed s/x/y/ | grep 1 | head -n 2", "1\n1\n"],
  ["tr -dc a < /dev/urandom | head -c 3", "aaa"],
  ["paste <(yes a) <(seq 1e15) | head -n 2", "a\t1\na\t2\n"],
  ["yes | true; echo ${PIPESTATUS[@]}", "141 0\n"],
]);

const ENGINE_READERS = [
  "jq -n input",
  "python3 -c 'print(input())'",
  "js-exec -c 'process.stdin.once(\"data\", () => { console.log(1); process.exit(); })'",
];

check("engines wait for pipes", [
  [`jq -n 'repeat(1)' | ${canSuspend() ? "jq . | jq . |" : ""} head -n 1`, "1\n"],
  ["python3 -c 'while True: print(1, \"x\" * 99)' | head -c 1", "1"],
  ["js-exec -c 'for (;;) console.log(1, \"x\".repeat(99))' | head -c 1", "1"],
  ["sqlite3 :memory: 'SELECT value FROM generate_series(1)' | head -n 1", "1\n"],
  ...ENGINE_READERS.map((reader) => [`yes 1 | ${reader}`, "1\n"]),
  ["{ printf 1; sleep 0.02; echo 2; } | python3 -c 'print(input())' | jq .", "12\n"],
  ["seq 30000 | js-exec -c 'console.log(fs.readFileSync(0, \"utf8\").slice(-3))'", "00\n\n"],
  ["seq 30000 | js-exec -c 'console.log(fs.readFileSync(0).length)'", "168894\n"],
  ["seq 30000 | sqlite3 :memory: \"SELECT length(readfile('/dev/stdin'))\"", "168894\n"],
  ["jq -s length <(seq 30000) <(sleep 0.01; echo 1)", "30001\n"],
  // Without JSPI, an engine runs until its pipe holds this much.
], { limits: { maxOutputBytes: 3e5 } });

test("an engine that cannot wait fails rather than take cut input for all", async () => {
  const { stdout, stderr } = await run("seq 200000 | jq -s length", {
    limits: { maxOutputBytes: 2e5 },
  });
  if (canSuspend()) assertEquals(stdout, "200000\n");
  else assert(stdout === "" && stderr.includes("limits.maxOutputBytes"), stdout + stderr);
});

test("two engines that each need most of the memory follow each other", async () => {
  const big = `("x" * 3e7) as $big`;
  const script = `jq -n '${big} | range(3e4)' | jq -n '${big} | [inputs] | length'`;
  const limits = { ...WORKERS_LIMITS, maxTotalBytes: 50e6 };
  const { stdout, stderr } = await run(script, { limits });
  assertEquals(stdout + stderr, "30000\n");
});

check(
  "a stage sees a file as it was while a later one writes it",
  [
    "sort -n f | tee f > /dev/null",
    "cat f | sed s/x/y/ > f",
    "sed s/x/y/ < f | cat > f",
    "{ sleep 0.01; cat f; } | awk '{ print > \"f\" }'",
    "jq . f | cat > f",
    "cat <(sleep 0.01; cat f) > f",
    'jq . f | python3 -c \'import sys; open("f", "w").writelines(sys.stdin)\'',
  ].map((script) => [`seq 40000 > f; ${script}; seq 40000 | cmp - f && echo whole`, "whole\n"]),
);

check("stages and substitutions", [
  ["seq 40000 > f; cat f | cat >> f; wc -l < f", "80000\n"],
  ["seq 99999 | tee f | head -n 1; wc -l < f", "1\n99999\n"],
  ["{ echo a; until [ -e b ]; do :; done; } | { read x; touch b; echo $x; }", "a\n"],
  ["{ sleep 0.01 && echo late & } | cat", "late\n"],
  ["read -t 0.01 x < <(printf a; sleep 0.05); echo $?", "142\n"],
  ["exec 3> >(sort); { echo b; sleep 0.01; echo a; } >&3 & exec 3>&-; wait; echo c", "a\nb\nc\n"],
  ["shopt -s lastpipe; yes | read x; echo $x ${PIPESTATUS[@]}", "y 141 0\n"],
  [
    "{ printf '# a\\n\\nread x\\nb\\n'; yes '# ......' | head -n 9999; printf 'read y\\nc\\necho $x$y'; } | bash",
    "bc\n",
  ],
  ["sleep 0.05 | timeout 0.01 cat; echo $?", "124\n"],
]);

test("a writer of files that a closed pipe stops says so, and that is a failure", async () => {
  let failures;
  const sandbox = testSandbox({ limits: { maxFileBytes: 1e6 } });
  const onFailures = (all) => failures = all;
  const { stdout, stderr } = await sandbox.exec("yes | tee f | head -n 1", { onFailures });
  assertEquals([stdout, failures.length], ["y\n", 1]);
  assertStringIncludes(stderr, "`tee f` was stopped because its reader had ended");
});

test("a stage that passes a limit ends the others before they take its output for whole", async () => {
  const script = "{ seq 30000; sort /dev/zero; } | { cat > /dev/null; touch done; }";
  const sandbox = testSandbox({ limits: TINY });
  const { exitCode, stderr } = await sandbox.exec(script);
  assertEquals([exitCode, await sandbox.readDir(".")], [126, []]);
  assertStringIncludes(stderr, "sort: out of memory");
});

test("a command of the application is told of an earlier stage that still runs", async () => {
  const sandbox = testSandbox();
  sandbox.defineCommand(
    "ask",
    ({ script }) => Promise.resolve({ stdout: `[${script.unfinished()}]` }),
  );
  const { stdout } = await sandbox.exec("sleep 0.02 | true | ask; seq 99999 | cat | ask");
  assertEquals(stdout, "[sleep 0.02][]");
});

test("stages interleave in the same way, whatever the clock does", async () => {
  const noisy = (name) => `awk '{ print; if (NR % 2000 == 0) print "${name}" > "/dev/stderr" }'`;
  const script = `seq 50000 | ${noisy("a")} | { ${noisy("b")} | jq .; } | ${noisy("c")} | wc -l`;
  const { stderr } = await run(script);
  assert(/b\n[^]*a\n/.test(stderr), stderr);
  const others = await Promise.all([run(script), run(script), run("seq 99999 | sort | wc -l")]);
  assertEquals([others[0].stderr, others[1].stderr], [stderr, stderr]);
});
