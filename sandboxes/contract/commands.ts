import { assert, assertEquals } from "../../src/core/assert.ts";
import type { ExecResult, Sandbox } from "../../src/core/sandbox.ts";
import { type Checks, directoryOf, output } from "./check.ts";

/** Appends to a file for half a minute, in a child of the shell. */
const TICKER = "(for i in $(seq 600); do echo tick >> ticks; sleep 0.05; done); echo finished";

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

async function assertStopped(sandbox: Sandbox, result: ExecResult): Promise<void> {
  assertEquals(result.interrupted, true);
  assert(result.exitCode !== 0, "A stopped command must not report success");
  assert(!result.stdout.includes("finished"), "The command ran to its end");
  const ticks = await output(sandbox, "touch ticks; cat ticks");
  await pause(200);
  assertEquals(await sandbox.readFile("ticks"), ticks, "A child of the command still runs");
}

export const COMMAND_CHECKS: Checks = {
  async "exec reports both streams and the exit code, also on failure"(sandbox) {
    const { durationMs, ...rest } = await sandbox.exec("echo out; printf err >&2; exit 3");
    assertEquals(rest, { stdout: "out\n", stderr: "err", exitCode: 3, interrupted: false });
    assert(durationMs >= 0, `Expected a duration, got ${durationMs}`);
  },

  async "the shell is bash"(sandbox) {
    const command = `a=(x "y z"); [[ \${a[1]} == y* ]] && cat <<< "\${#a[@]}"`;
    assertEquals(await output(sandbox, command), "2\n");
  },

  async "a command reaches the shell as it was written"(sandbox) {
    const text = "  'single' \"double\" \\n $HOME `id` é 😀 \\\n\ttab\n";
    assertEquals(await output(sandbox, `cat <<'END'\n${text}END\n# a last comment`), text);
  },

  async "a missing command and a syntax error resolve with a failure"(sandbox) {
    assertEquals((await sandbox.exec("no-such-command")).exitCode, 127);
    const { exitCode, stderr } = await sandbox.exec("if then");
    assert(exitCode !== 0 && stderr !== "", "Expected a failure and its reason");
  },

  async "standard input is empty"(sandbox) {
    assertEquals(await output(sandbox, "cat; echo end", { timeout: 20_000 }), "end\n");
  },

  async "long output arrives whole"(sandbox) {
    const text = "a line with 日本語 and 😀\n".repeat(20_000);
    await sandbox.writeFile("long.txt", text);
    assert(await output(sandbox, "cat long.txt") === text, "The output differs from the file");
  },

  async "the cwd option holds for one command"(sandbox) {
    const start = await directoryOf(sandbox);
    await sandbox.writeFile("a dir/file", "inside");
    assertEquals(await output(sandbox, "cat file", { cwd: `${start}/a dir` }), "inside");
    assertEquals(await directoryOf(sandbox), start);
  },

  async "parallel commands get their own results"(sandbox) {
    const results = await Promise.all([1, 2, 3, 4].map((n) => output(sandbox, `echo ${n}`)));
    assertEquals(results, ["1\n", "2\n", "3\n", "4\n"]);
  },

  async "a timeout stops the command and its children"(sandbox) {
    await assertStopped(sandbox, await sandbox.exec(TICKER, { timeout: 300 }));
  },

  async "an abort signal stops the command and its children"(sandbox) {
    await assertStopped(sandbox, await sandbox.exec(TICKER, { signal: AbortSignal.timeout(300) }));
  },

  async "a command whose signal has already fired does not run"(sandbox) {
    const { interrupted } = await sandbox.exec("touch ran", { signal: AbortSignal.abort() });
    assertEquals([interrupted, await sandbox.fileExists("ran")], [true, false]);
  },

  async "destroy may be called twice"(sandbox) {
    await output(sandbox, "true");
    await sandbox.destroy();
    await sandbox.destroy();
  },
};

export const STATE_CHECKS: Checks = {
  async "a persistent shell keeps its directory, and paths follow it"(sandbox) {
    const start = await directoryOf(sandbox);
    await sandbox.exec("mkdir 'a dir' && cd 'a dir' && echo here > file; false");
    assertEquals(await directoryOf(sandbox), `${start}/a dir`);
    assertEquals(sandbox.cwd ?? `${start}/a dir`, `${start}/a dir`);
    assertEquals(sandbox.workingDirectory ?? start, start);
    assertEquals(await sandbox.readFile("file"), "here\n");
  },

  async "a persistent shell keeps variables, arrays and functions"(sandbox) {
    await output(sandbox, `export A='é "1"\n$2' GONE=1; b=2; c=(x 'y z'); f() { echo "f $1"; }`);
    await output(sandbox, "unset GONE");
    const command = `printenv A; echo "$b \${c[1]} \${GONE-unset}"; f 3`;
    assertEquals(await output(sandbox, command), 'é "1"\n$2\n2 y z unset\nf 3\n');
  },

  async "a persistent shell survives exit and a timeout"(sandbox) {
    await sandbox.exec("export KEPT=1; exit 4");
    await sandbox.exec("sleep 30", { timeout: 100 });
    assertEquals(await output(sandbox, "echo $KEPT"), "1\n");
  },
};
