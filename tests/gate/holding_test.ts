// What holds back `send` in the command that it is a part of.
import { seeded } from "../support/random.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { bash, FAILS, inOneStep, sendFile, SURVIVES, workspace } from "./support.ts";

const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`;

/** Each goes wrong in its own way, and ends with a status other than 0. */
const FAILURES = [
  FAILS,
  "cat a.csv missing",
  "grep -s x missing",
  "no-such-command",
  "false",
  "(exit 3)",
  "awk 'BEGIN { print 1; exit 1 }'",
  "python3 -c '1/0'",
  "python3 -c 'raise SystemExit(1)'",
  "js-exec -c 'throw new Error()'",
  "sqlite3 :memory: 'select nope'",
  "timeout 0.01 sleep 5",
  "cd missing",
  "cat < missing",
  "sh -c 'echo sorry >&2; exit 1'",
];
/** These go wrong, and hide it from the script. */
const HIDDEN = [
  SURVIVES,
  "sqlite3 :memory: '.import --csv rag.csv t'",
  "echo '1 +' | bc",
  "echo skipped a row >&2",
  "echo skipped a row > /dev/stderr",
  `awk 'BEGIN { print "skipped" > "/dev/stderr" }'`,
  `python3 -c 'import sys; print("skipped", file=sys.stderr)'`,
  `js-exec -c 'console.error("skipped")'`,
  "printf 'x\\0' | grep x",
  `awk 'BEGIN { while ((getline line < "missing") > 0) print line }'`,
  "sed '1r missing' a.csv",
  "if [ n/a -gt 3 ]; then echo big; fi",
  "while cat missing; do :; done",
  "bash -ec 'grep nothing a.csv; echo rest'; :",
  "{ sleep 5 & kill $!; }",
  "sort --random-source=a.csv --no-such-option a.csv | cat",
  "{ cat missing; grep nothing a.csv; } || true",
  "{ cat missing; cat gone; } || true",
  "cat missing | grep nothing || true",
  '[[ "$(cat missing)" == x ]] || true',
  "cat missing a.csv | head -n 1",
  "cat missing; echo $?",
  "cat missing; false || true",
  "{ cat missing; false; } || true",
  "k() { return 1; }; echo skipped >&2; k || true",
  "cat missing && echo fine; :",
  "(cat missing || exit 1); :",
  "k() { cat missing || return; }; k; :",
];
const SOUND = [
  "echo row",
  "grep nothing a.csv",
  "grep -c nothing a.csv | cat",
  "rg nothing a.csv",
  "diff a.csv c.csv",
  "cmp a.csv <(echo x)",
  "[ -f missing ]",
  "[[ a == b ]]",
  "n=0; ((n++))",
  "let 0",
  "expr 0 + 0",
  "jq -e .nope <<< {}",
  "sort -c <<< $'b\\na'",
  "command -v perl; which perl; type perl",
  "read -r line < /dev/null",
  "quiet=false; $quiet && echo no",
  "yes | head -n 1",
  "seq 200000 | cat | head -n 1",
  "while :; do echo y; done | head -n 1",
  "seq 3 | xargs -I_ seq 100000 | head -n 1",
  "echo a.csv | xargs grep nothing",
  "find . -name a.csv -exec grep -q nothing {} +",
  "timeout 9 grep nothing a.csv",
  "(set -x; time echo a | xargs -t echo)",
  "sleep 0.01 & while kill -0 $! 2> /dev/null; do sleep 0.01; done",
  "k() { cat missing; return $?; }; k || true",
  "cat missing || cat gone || echo neither",
  "rm -f again; until cat again; do echo > again; done",
  "k() { return 1; }; while k; do :; done",
  "cat missing; if [ $? -ne 0 ]; then echo none; fi",
];
const HANDLERS = [
  (it) => `${it} || true`,
  (it) => `${it} 2> /dev/null || echo none`,
  (it) => `if ${it}; then echo yes; else echo no; fi`,
  (it) => `if ! ${it}; then echo no; fi`,
  (it) => `${it} && echo yes || echo no`,
  (it) => `v=$( ${it} ) || v=none`,
  (it) => `h() { ${it}; }; h || :`,
  (it) => `timeout 60 bash -c ${quote(it)} || :`,
  (it) => `(set -o pipefail; ${it} | cat) || :`,
  (it) => `${it} & wait $! || :`,
];
/** Each runs a script one level down, and goes on whatever happens. */
const NESTINGS = [
  (it) => `{ echo head; ${it}; echo end; }`,
  (it) => `( ${it}; echo end )`,
  (it) => `{ ${it}; } 2> /dev/null`,
  (it) => `{ ${it}; } 2>&1`,
  (it) => `{ ${it}; } 2>&-`,
  (it) => `{ ${it}; } &> log`,
  (it) => `{ ${it}; } | sort`,
  (it) => `echo a | { ${it}; }`,
  (it) => `for i in 1 2; do ${it}; done`,
  (it) => `echo a | while read -r _; do ${it}; done`,
  (it) => `if true; then ${it}; fi`,
  (it) => `if { ${it}; true; }; then :; fi`,
  (it) => `case a in a) ${it};; esac`,
  (it, depth) => `f${depth}() { ${it}; echo end; }; f${depth}`,
  (it) => `echo "$( ${it} )"`,
  (it) => `cat <( ${it} )`,
  (it) => `echo a > >( ${it} )`,
  (it) => `{ ${it}; } & wait`,
  (it) => `{ ${it}; true; } || true`,
  (it) => `eval ${quote(it)}`,
  (it) => `bash -c ${quote(it)}`,
  (it, depth) => `printf %s ${quote(it)} > s${depth}; source s${depth}`,
  (it) => `(trap ${quote(`${it}; :`)} EXIT)`,
  (it) => `echo a | xargs bash -c ${quote(it)}`,
  (it) => `C=${quote(it)} find a.csv -exec bash -c 'eval "$C"' ';'`,
  (it) => `timeout 60 bash -c ${quote(it)}`,
  (it) => `C=${quote(it)} awk 'BEGIN { system(ENVIRON["C"]) }'`,
  (it) => `C=${quote(it)} awk 'BEGIN { while ((ENVIRON["C"] | getline) > 0); }'`,
  (it) => `C=${quote(it)} awk 'BEGIN { print 1 | ENVIRON["C"] }'`,
];
const ENGINES = [
  (it) =>
    `C=${quote(it)} python3 -c 'import os, subprocess as s; ` +
    `s.run(os.environ["C"], shell=True, capture_output=True)'`,
  (it) =>
    `C=${quote(it)} js-exec -c ` +
    `'require("child_process").spawnSync("bash", ["-c", process.env.C])'`,
];

async function delivers(script, isParallel = false) {
  const { tools, sent } = await workspace();
  const calls = isParallel ? [bash(script), sendFile("o")] : [bash(`${script}\nsend o`)];
  const outputs = await inOneStep(tools, calls);
  return { isSent: sent.length > 0, about: `${script}\n${JSON.stringify(outputs)}` };
}

async function assertHeld(script, isParallel) {
  const { isSent, about } = await delivers(script, isParallel);
  assert(!isSent && about.includes("data may be missing"), about);
}

async function assertSent(script, isParallel) {
  const { isSent, about } = await delivers(script, isParallel);
  assert(isSent, about);
}

test("every kind of failure holds send back, at every kind of depth", async () => {
  for (const script of [...FAILURES, ...HIDDEN]) await assertHeld(script);
  for (const nest of [...NESTINGS, ...ENGINES]) await assertHeld(nest("false", 0));
});

test("answers, closed pipes and handled failures hold nothing back", async () => {
  for (const script of SOUND) await assertSent(script);
  for (const nest of [...NESTINGS, ...ENGINES]) await assertSent(nest("grep nothing a.csv", 0));
  for (const handle of HANDLERS) await assertSent(handle(FAILS));
  for (const script of FAILURES) await assertSent(`${script} || true`);
  await assertSent("perl -e 1 || echo none");
  await assertSent("python3 -c 'for i in range(10**6): print(i)' | head -n 1");
});

test("a failure at any depth of a generated script delivers nothing; its twin delivers", async () => {
  const isQuick = (script) => !/python3|js-exec|sleep|seq|yes/.test(script);
  const [failures, sound] = [[...FAILURES, ...HIDDEN].filter(isQuick), SOUND.filter(isQuick)];
  for (let seed = 0; seed < 80; seed++) {
    const { pick, int, chance } = seeded(seed);
    const handled = () => pick(HANDLERS)(pick(FAILURES.filter(isQuick)));
    const filler = () => chance(0.5) ? pick(sound) : handled();
    let scripts = [pick(failures), filler()];
    for (let depth = int(0, 5); depth > 0; depth--) {
      const [nest, before, after] = [pick(NESTINGS), filler(), chance(0.5) ? filler() : ""];
      // awk shows its commands' stderr as its own, so a handled failure must be a quiet one.
      const mute = nest("").includes("awk") ? " 2> /dev/null" : "";
      scripts = scripts.map((it) => nest(`{ ${before}; ${it}; ${after}\n}${mute}`, depth));
    }
    const isParallel = chance(0.3);
    await assertHeld(scripts[0], isParallel);
    await assertSent(scripts[1], isParallel);
  }
});

test("the refusal names the failure, however it was hidden, and the next command sends", async () => {
  const causes = {
    [`${FAILS} 2> /dev/null | sort > o`]: /`jq -r .*cannot be added/,
    "python3 -c 'print(1); {}[\"barn\"]' > o 2>&1": /KeyError: 'barn'/,
    "awk 'BEGIN { print 1; exit 7 }' > o": /`awk .*exit code 7/,
    "timeout 0.01 sleep 5": /timed out after 10 ms/,
    "for i in $(seq 500); do cat no$i; done 2> /dev/null": /cat: no1: No such file.*\d+ more/,
    "seq 100000 2>&1 >&2 | cat > /dev/null; seq 100000 2> /dev/null >&2": /`seq 100000.{0,400}$/m,
  };
  for (const [script, cause] of Object.entries(causes)) {
    const { run, sent } = await workspace();
    const { stderr, exitCode } = await run(`${script}; send o`);
    assertMatch(stderr, cause);
    assert(stderr.length < 600, stderr);
    assertEquals([exitCode, sent], [1, []]);
    assertEquals([(await run("send o")).exitCode, sent.length], [0, 1]);
  }
});

test("a file does not leave while a job may still write it", async () => {
  const slow = "{ echo 1; sleep 0.05; echo 2; }";
  for (const script of [`${slow} > o & sleep 0.01`, "exec 3> >(sort > o); echo 1 >&3"]) {
    const { run, sent } = await workspace();
    assertStringIncludes((await run(`${script}; send o`)).stderr, "still running");
    assertEquals(sent, []);
  }
  const { run, sent } = await workspace();
  await run(`${slow} > o & wait; send o; { ${slow} > o; send o; } & wait`);
  assertEquals(sent.map(({ content }) => content), ["1\n2\n", "1\n2\n"]);
});

test("a command can print a notice that holds nothing back", async () => {
  const { run, sandbox, sent } = await workspace();
  sandbox.defineCommand("convert", () => Promise.resolve({ notice: "2 sheets\n" }));
  const { stderr } = await run("convert && dos2unix a.csv && send o");
  assertMatch(stderr, /^2 sheets\ndos2unix: converting/);
  assertEquals(sent.length, 1);
});

test("the result names a hidden failure when the command also wrote a file", async () => {
  const { run } = await workspace();
  for (
    const [command, cause] of [
      ["cat nosuch.csv > out.csv 2>/dev/null; echo ok", /hid a failure: `cat nosuch.*No such file/],
      ["sort nosuch 2> errors.txt | wc -l > n.txt", /hid a failure: `sort nosuch.*No such file/],
      ["awk 'BEGIN { print 1; exit 3 }' > out.csv; echo ok", /hid a failure: `awk.*exit code 3/],
    ]
  ) assertMatch((await run(command)).stderr, cause);
  for (
    const command of [
      "cat nosuch.csv 2>/dev/null; echo ok",
      "cat nosuch.csv > out.csv; echo ok",
      "cat nosuch.csv 2>&1; echo 1 > out.csv",
      "cat nosuch.csv > out.csv 2>/dev/null || echo none",
      "awk 'BEGIN { print 1; exit 3 }' > out.csv",
      "cat nosuch.csv > out.csv 2>/dev/null; send out.csv",
    ]
  ) assert(!(await run(command)).stderr.includes("hid a failure"), command);
});
