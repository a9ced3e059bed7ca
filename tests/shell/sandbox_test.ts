import { createVirtualSandbox } from "../../sandboxes/virtual/mod.ts";
import { openSandbox } from "../../sandboxes/virtual/sandbox.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { assertThrows, runtime, test } from "../support/test.ts";

const SETUP = `mkdir sub; cd sub; export E=é; declare -i n=1; a=(x 'y z'); a[7]=w
declare -A m=([k]=v ['b c']=d); b=$'\\xff'; greet() { cat <<END; }
hi $1
END
export -f greet`;
const REPORT = `pwd; printenv E; n+=1; declare -p n a m b; bash -c 'greet you'`;
const REPORTED = `/workspace/sub\né\ndeclare -i n="2"\ndeclare -a a=([0]="x" [1]="y z" [7]="w")
declare -A m=(["b c"]="d" [k]="v" )\ndeclare -- b=$'\\377'\nhi you\n`;

test("the directory, variables and functions last between calls", async () => {
  const sandbox = testSandbox();
  await sandbox.exec(`${SETUP}; exit 4`);
  assertEquals(sandbox.cwd, "/workspace/sub");
  assertEquals((await sandbox.exec(REPORT)).stdout, REPORTED);
});

test("the session survives JSON, and the workspace holds only the user's files", async () => {
  const { sandbox, withState } = openSandbox({});
  await sandbox.exec(`${SETUP}; cat <(echo a) > /dev/null`);
  sandbox.nextNumber("result");
  const { workspace, session } = await withState((state) => state);
  assertEquals(workspace.readDir("/"), ["tmp", "workspace"]);
  const again = openSandbox({}, { workspace, session: JSON.parse(JSON.stringify(session)) });
  assertEquals((await again.sandbox.exec(REPORT)).stdout, REPORTED);
  assertEquals(again.sandbox.nextNumber("result"), 2);
});

test("options, traps and descriptors do not outlast their call", async () => {
  const sandbox = testSandbox();
  await sandbox.exec("set -eu; trap 'echo bye' EXIT; exec > log");
  assertEquals((await sandbox.exec("false; echo $unset ok")).stdout, "ok\n");
});

test("a call's own directory is for that call", async () => {
  const sandbox = testSandbox({ files: { "a/b/f": "" } });
  assertEquals((await sandbox.exec("echo $PWD; cd b", { cwd: "a" })).stdout, "/workspace/a\n");
  assertEquals((await sandbox.exec("echo $PWD; pwd")).stdout, "/workspace\n/workspace\n");
  const missing = await sandbox.exec("echo no", { cwd: "none" });
  assertEquals([missing.stdout, missing.exitCode], ["", 1]);
});

test("parallel calls run in turn, and a waiting one can be aborted", async () => {
  const sandbox = testSandbox();
  const controller = new AbortController();
  const first = sandbox.exec("sleep 0.05; echo 1 >> f");
  const dropped = sandbox.exec("echo 2 >> f", { signal: controller.signal });
  const last = sandbox.exec("echo 3 >> f; cat f");
  controller.abort();
  assertEquals((await Promise.race([first, dropped])).interrupted, true);
  assertEquals((await last).stdout, "1\n3\n");
});

test("200 concurrent sandboxes give 200 right answers", async () => {
  const script = `v=$(cat id); sleep 0.001; for i in 1 2 3; do echo $((v * i)) >> out; done
    sort -n out | tail -1; ls; echo $ID`;
  const results = await Promise.all(Array.from(
    { length: 200 },
    (_, id) => run(script, { files: { id: `${id}` }, env: { ID: `s${id}` } }),
  ));
  results.forEach(({ stdout }, id) => assertEquals(stdout, `${id * 3}\nid\nout\ns${id}\n`));
});

test("commands lists what works", async () => {
  const { commands } = testSandbox();
  for (const name of ["python3", "js-exec", "jq", "tar", "echo"]) assert(commands.includes(name));
  for (const name of ["curl", "xan", "pip"]) assert(!commands.includes(name), name);
  const missing = await run(`for c in '${commands.join("' '")}'; do which "$c"; done | wc -l`);
  assertEquals(Number(missing.stdout), commands.length);
  assertEquals(createVirtualSandbox().commands.includes("jq"), runtime !== "workerd");
  assert(!createVirtualSandbox({ engines: {} }).commands.includes("sqlite3"));
});

test("python3 and js-exec can be turned off", async () => {
  const sandbox = testSandbox({ python: false, javascript: false });
  for (const name of ["python3", "python", "js-exec", "node"]) {
    assert(!sandbox.commands.includes(name));
    const { exitCode, stderr } = await sandbox.exec(`${name} -c 1`);
    assertEquals(exitCode, 127);
    assertStringIncludes(stderr, "turned off");
  }
});

test("what we lack fails the call, wherever it stands", async () => {
  for (
    const script of [
      "ls --author | wc -l && echo sent",
      "x=$(find . -fstype ext4 2>/dev/null); echo $x",
      "perl -e 1 | cat",
      "tree --du | cat; strings -q sales.csv; echo",
      "trap : DEBUG; echo",
      "x=1; echo ${x@P} | cat",
    ]
  ) {
    const { exitCode, stdout, stderr } = await run(script);
    assert(exitCode !== 0 && !stdout.includes("sent"), script);
    assert(/not supported|not found; use/.test(stderr), stderr);
  }
  assertEquals((await run("ls --author; echo $?")).exitCode, 0);
});

test("a host command gets bytes, files and the call's signal", async () => {
  const sandbox = testSandbox();
  sandbox.defineCommand("keep", async ({ args, readStdin, writeBytes }) => {
    await writeBytes(args[0], readStdin());
    return { stdout: "kept\n" };
  });
  sandbox.defineCommand("hang", () => new Promise(() => {}));
  sandbox.defineCommand("crash", () => Promise.reject(new Error("no luck")));
  assertEquals((await sandbox.exec("printf '\\xff' | keep d/f")).stdout, "kept\n");
  assertEquals([...await sandbox.readBytes("d/f")], [0xff]);
  assertEquals((await sandbox.exec("hang", { timeout: 10 })).interrupted, true);
  assertEquals((await sandbox.exec("crash")).stderr, "crash: no luck\n");
});

test("destroy stops the running call, and later use fails clearly", async () => {
  const sandbox = testSandbox();
  const running = sandbox.exec("sleep 100");
  await new Promise((resume) => setTimeout(resume, 5));
  await sandbox.destroy();
  assertEquals((await running).interrupted, true);
  assertStringIncludes((await sandbox.exec("echo")).stderr, "destroyed");
  await assertRejects(() => sandbox.readFile("f"), Error, "destroyed");
  await sandbox.destroy();
});

test("bad options throw, and bad calls do not", async () => {
  for (
    const [options, message] of [
      [{ file: {} }, 'Unknown option "file"'],
      [{ files: { a: 1 } }, 'files["a"]'],
      [{ cwd: 1 }, "cwd must be"],
      [{ env: { A: 1 } }, "env.A"],
      [{ limits: { maxSteps: 0 } }, "limits.maxSteps"],
      [{ limits: { maxFileBytes: 1 }, files: { a: "12" } }, "limits.maxFileBytes"],
      [{ bashOptions: { executionLimits: { maxAwkIterations: -5 } } }, "maxAwkIterations"],
    ]
  ) assertThrows(() => createVirtualSandbox(options), Error, message);
  assertStringIncludes((await testSandbox().exec(undefined)).stderr, "must be of type string");
  assertStringIncludes((await testSandbox().exec("", { timeout: NaN })).stderr, "timeout must be");
});
