// A change that the application's own filesystem refuses fails only the command that made it.
import { InMemoryFs, MountableFs } from "just-bash";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";

function mounted() {
  const readOnly = new InMemoryFs({ "/ref.txt": "ref\n", "/dir/inner": "inner\n" });
  for (const name of ["writeFile", "appendFile", "mkdir", "rm", "chmod", "symlink"]) {
    readOnly[name] = () => Promise.reject(new Error("EROFS: read-only file system"));
  }
  const base = new InMemoryFs({ "/workspace/a": "a\n" });
  const fs = new MountableFs({ base, mounts: [{ mountPoint: "/ro", filesystem: readOnly }] });
  return { fs, sandbox: testSandbox({ bashOptions: { fs } }) };
}

const STATE = "cat a /ro/ref.txt /ro/dir/inner; ls /ro /ro/dir";
const UNCHANGED = "a\nmore\nref\ninner\n/ro:\ndir\nref.txt\n\n/ro/dir:\ninner\n";

test("a write to a read-only mount fails that command, and the rest is kept", async () => {
  for (
    const command of [
      "cp a /ro/",
      "cp a /ro/ref.txt",
      "cp -r /ro/dir /ro/copy",
      "mv a /ro/",
      "mv /ro/ref.txt /ro/dir/",
      "rm /ro/ref.txt",
      "rm -r /ro/dir",
      "mkdir -p /ro/x/y",
      "ln -s ref.txt /ro/link",
      "echo x > /ro/ref.txt",
      "echo x >> /ro/ref.txt",
      "{ echo x; echo y; } > /ro/new",
      "sed -i s/r/R/ /ro/ref.txt",
      "echo x | tee /ro/new > /dev/null",
      `python3 -c 'import os, shutil; shutil.copy("a", "/ro/b"); os.remove("a")'`,
    ]
  ) {
    const { fs, sandbox } = mounted();
    const { stdout, stderr, exitCode } = await sandbox.exec(
      `echo more >> a; echo 1 > before; ${command} || echo failed; echo 2 > after; ${STATE}`,
    );
    assertEquals([stdout, exitCode], [`failed\n${UNCHANGED}`, 0], `${command}\n${stderr}`);
    assertMatch(stderr, /^\w+: cannot change \/ro\/.*read-only file system\n$/);
    const saved = ["before", "after", "a"].map((name) => fs.readFile(`/workspace/${name}`));
    assertEquals(await Promise.all(saved), ["1\n", "2\n", "a\nmore\n"], command);
    assertEquals((await sandbox.exec(STATE)).stdout, UNCHANGED, command);
  }
});

test("a refused change of mode is reported at the end, with the output kept", async () => {
  const { fs, sandbox } = mounted();
  const { stdout, stderr, exitCode } = await sandbox.exec("chmod 600 /ro/ref.txt; echo 1 | tee b");
  assertEquals([stdout, exitCode, await fs.readFile("/workspace/b")], ["1\n", 1, "1\n"]);
  assertMatch(stderr, /cannot change \/ro\/ref\.txt/);
  await assertRejects(() => sandbox.writeFile("/ro/new", ""), Error, "read-only");
  assertEquals((await sandbox.exec("stat -c %a /ro/ref.txt; cat b /ro/new")).stdout, "644\n1\n");
});

test("a loop that appends does not copy its file on every turn", async () => {
  const { fs, sandbox } = mounted();
  let writes = 0;
  const writeFile = fs.writeFile.bind(fs);
  fs.writeFile = (...args) => (writes++, writeFile(...args));
  await sandbox.exec("for i in $(seq 300); do echo $i >> log; cat <(echo) > /dev/null; done");
  assertEquals([writes, (await fs.readFile("/workspace/log")).split("\n").length], [2, 301]);
});
