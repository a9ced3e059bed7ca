import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import process from "node:process";
import { createLocalSandbox } from "../../sandboxes/local.ts";
import { ROOT } from "../support/binaries.ts";
import { temporaryFolder } from "../support/fake_cloud.ts";
import { localSandbox } from "../support/host_sandboxes.ts";
import { assertEquals, assertRejects, assertThrows, runtime, test } from "../support/test.ts";

const TICKER = "(while echo tick >> ticks; do sleep 0.02; done) > /dev/null 2>&1 &\n" +
  "until [ -s ticks ]; do sleep 0.02; done";

async function inFolder(body) {
  const folder = temporaryFolder();
  try {
    await body(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Resolves once the file has stood still for a while. A ticker that lives on never lets it. */
async function tickingEnds(path: string) {
  for (let size = -1; size !== fs.statSync(path).size;) {
    size = fs.statSync(path).size;
    await new Promise((resume) => setTimeout(resume, 300));
  }
}

test("the host's secrets reach a command only when asked for", async () => {
  Object.assign(process.env, { SLUICE_TEST_A: "a", SLUICE_TEST_B: "b" });
  const seenWith = async (config) => {
    const sandbox = localSandbox(config);
    fs.writeFileSync(`${sandbox.cwd}/../.bashrc`, "export SLUICE_TEST_A=from-bashrc");
    const { stdout } = await sandbox.exec('echo "$SLUICE_TEST_A,$SLUICE_TEST_B"');
    await sandbox.destroy();
    return stdout.trim();
  };
  assertEquals(await seenWith({}), ",");
  assertEquals(await seenWith({ inheritEnv: ["SLUICE_TEST_B"] }), ",b");
  assertEquals(await seenWith({ inheritEnv: true, env: { SLUICE_TEST_B: "own" } }), "a,own");
  delete process.env.SLUICE_TEST_A;
  delete process.env.SLUICE_TEST_B;
});

test("destroy ends background jobs, and leaves only the user's files", () =>
  inFolder(async (folder) => {
    const sandbox = createLocalSandbox({ cwd: folder, env: { TMPDIR: folder } });
    await sandbox.exec(TICKER);
    await sandbox.destroy();
    await tickingEnds(`${folder}/ticks`);
    assertEquals(fs.readdirSync(folder), ["ticks"]);
  }));

test("a program exits without destroy, and its background jobs end with it", () =>
  inFolder(async (folder) => {
    const config = JSON.stringify({ cwd: folder, env: { TMPDIR: folder } });
    const program = `const { createLocalSandbox } = await import("./sandboxes/local.ts");
      await createLocalSandbox(${config}).exec(${JSON.stringify(TICKER)});`;
    const args = [runtime === "deno" ? "eval" : "--eval", program];
    assertEquals(spawnSync(process.execPath, args, { cwd: ROOT, timeout: 60_000 }).status, 0);
    await tickingEnds(`${folder}/ticks`);
  }));

test("ripgrep is found on the sandbox's PATH", () =>
  inFolder((folder) => {
    const config = { cwd: folder, env: { PATH: `.:${folder}` } };
    assertEquals(createLocalSandbox(config).rgPath, undefined);
    fs.writeFileSync(`${folder}/rg`, "", { mode: 0o755 });
    assertEquals(createLocalSandbox(config).rgPath, `${folder}/rg`);
  }));

test("a machine without bash is named as the cause", async () => {
  const sandbox = localSandbox({ env: { PATH: "/nowhere" } });
  await assertRejects(() => sandbox.exec("true"), Error, "bash is needed");
  await sandbox.destroy();
});

test("a named pipe is refused, where reading it would wait for ever", async () => {
  const sandbox = localSandbox();
  await sandbox.exec("mkfifo pipe");
  await assertRejects(() => sandbox.readFile("pipe"), Error, "not a regular file");
  await sandbox.destroy();
});

test("a local sandbox rejects an unknown option", () => {
  assertThrows(() => createLocalSandbox({ directory: "." }), TypeError, '"directory"');
});
