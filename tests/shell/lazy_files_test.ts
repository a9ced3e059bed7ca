import { createMemoryStore, openVirtualSandbox } from "../../mod.ts";
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { recordedGroups, workspaceFiles } from "../corpus/cases.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertRejects, assertStringIncludes, test } from "../support/test.ts";

/** `a` and `d/1` to `d/99`. Each holds its name as JSON, and tells `loaded` when it is asked. */
function hundredFiles(loaded = []) {
  const names = ["a", ...Array.from({ length: 99 }, (_, i) => `d/${i + 1}`)];
  const provide = (name) => () => (loaded.push(name), Promise.resolve(`"${name}"\n`));
  return Object.fromEntries(names.map((name) => [name, provide(name)]));
}

async function database() {
  const sandbox = testSandbox();
  await sandbox.exec("sqlite3 db 'create table t as select 7 as n'");
  return await sandbox.readBytes("db");
}

test("a command loads the files that it uses, once, and no others", async () => {
  for (
    const [command, stdout, names] of [
      ["echo hi", "hi\n", []],
      [
        "ls d | wc -l; find . -name '9*' | wc -l; [ -f a ] && echo d/1? | wc -w",
        "99\n11\n10\n",
        [],
      ],
      ["mv a b; rm d/1; ln b c; chmod +x c; echo new > d/2; cat d/2", "new\n", []],
      ["cat a a; cat a", '"a"\n"a"\n"a"\n', ["a"]],
      ["mv a b; ln b c; cat b c", '"a"\n"a"\n', ["a"]],
      ["jq length a d/10", "1\n4\n", ["a", "d/10"]],
      ["awk '{ print $0 }' a | grep -f - a; tail -c 2 d/5", '"a"\n"\n', ["a", "d/5"]],
      ["stat -c %s a; ls -l d/10 | cut -d' ' -f5; [ -s d/1 ] && echo y", "4\n7\ny\n", [
        "a",
        "d/10",
        "d/1",
      ]],
      ["echo b >> a; echo c | tee -a d/1; cat a d/1", 'c\n"a"\nb\n"d/1"\nc\n', ["a", "d/1"]],
      ["read -r x < a; echo $x; cp d/1 e; cat e", '"a"\n"d/1"\n', ["a", "d/1"]],
      ["tar cf - a | tar xOf -", '"a"\n', ["a"]],
      ["sort a | tee a", '"a"\n', ["a"]],
    ]
  ) {
    for (const place of [(files) => ({ files }), (files) => ({ bashOptions: { files } })]) {
      const loaded = [];
      const result = await run(command, place(hundredFiles(loaded)));
      assertEquals([result.stdout, result.stderr, loaded], [stdout, "", names], command);
    }
  }
});

test("an engine loads the files that it opens or stats, and no others", async () => {
  const python = (code) => `python3 -c 'import os, shutil, sqlite3; ${code}'`;
  const js = (code) => `js-exec -c 'const fs = require("fs"); ${code}'`;
  const others = { "lib.py": "x = 1", "n.json": "5", db: await database() };
  for (
    const [command, stdout, names] of [
      [python('print(len(os.listdir("d"))); open("a", "w").write("x")'), "99\n", []],
      [python('print(open("a").read(), os.path.getsize("d/10"))'), '"a"\n 7\n', ["a", "d/10"]],
      [python('print(min(os.scandir("d"), key=str).stat().st_size)'), "6\n", ["d/1"]],
      [python('os.write(os.open("a", os.O_WRONLY), b"x")') + "; cat a", 'xa"\n', ["a"]],
      [python('os.truncate("a", 2); shutil.copy("d/1", "e")') + "; cat a e", '"a"d/1"\n', [
        "a",
        "d/1",
      ]],
      [python("print(os.lseek(0, 0, 2))") + " < a", "4\n", ["a"]],
      [python('print(open("a").read(), end="")') + " | tee a", '"a"\n', ["a"]],
      [python("import lib; print(lib.x)"), "1\n", ["lib.py"]],
      [python('print(*sqlite3.connect("db").execute("select * from t"))'), "(7,)\n", ["db"]],
      [js('console.log(fs.readFileSync("a", "utf8"), fs.statSync("d/10").size)'), '"a"\n 7\n', [
        "a",
        "d/10",
      ]],
      [js('fs.promises.readFile("a", "utf8").then(console.log)'), '"a"\n\n', ["a"]],
      [
        js('fs.appendFileSync("a", "x"); fs.copyFileSync("d/1", "e")') + "; cat a e",
        '"a"\nx"d/1"\n',
        [
          "a",
          "d/1",
        ],
      ],
      [`js-exec -m -c 'import n from "./n.json" with { type: "json" }; console.log(n)'`, "5\n"],
      ["sqlite3 db 'select * from t'", "7\n", ["db"]],
      ["sqlite3 :memory: '.open db' '.import --csv a t' 'select * from t'", "7\na\n", ["db", "a"]],
      [`sqlite3 :memory: "attach 'd' || 'b' as o; select * from o.t"`, "7\n"],
    ]
  ) {
    const loaded = [];
    const files = hundredFiles(loaded);
    for (const [name, content] of Object.entries(others)) {
      files[name] = () => (loaded.push(name), content);
    }
    const result = await run(command, { files });
    assertEquals([result.stdout, result.stderr], [stdout, ""], command);
    if (names && canSuspend()) assertEquals(loaded, names, command);
  }
});

test("the file methods and sandbox.bash load a file, and that is no change", async () => {
  const loaded = [];
  const sandbox = testSandbox({ files: hundredFiles(loaded) });
  const revision = sandbox.revision();
  assertEquals([await sandbox.fileExists("a"), (await sandbox.readDir("d")).length], [true, 99]);
  assertEquals([await sandbox.readFile("a"), await sandbox.bash.readFile("d/1")], [
    '"a"\n',
    '"d/1"\n',
  ]);
  assertEquals((await sandbox.bash.fs.stat("/workspace/d/2")).size, 6);
  assertEquals(sandbox.revision(), revision);
  await sandbox.writeFile("d/3", "mine");
  assertEquals([await sandbox.readFile("d/3"), loaded], ["mine", ["a", "d/1", "d/2"]]);
});

test("a file that cannot be loaded fails its readers alone, and is tried again", async () => {
  let isUp = false;
  const files = {
    flaky: () => isUp ? "up\n" : Promise.reject(new Error("HTTP 503")),
    wrong: () => 7,
    large: () => "x".repeat(2000),
    never: () => new Promise(() => {}),
  };
  const sandbox = testSandbox({ files, limits: { maxFileBytes: 1000 } });
  for (
    const [command, message] of [
      ["cat flaky", "could not be loaded (HTTP 503)"],
      ["wc -c flaky", "HTTP 503"],
      ["echo more >> flaky", "HTTP 503"],
      [`js-exec -c 'require("fs").readFileSync("flaky")'`, "HTTP 503"],
      ["cat wrong", "must give a string or a Uint8Array"],
      ["ls -l large", "limits.maxFileBytes"],
      ["cat never", "timed out"],
      ["rm never; python3 -c 'open(\"flaky\").read()'", "HTTP 503"],
    ]
  ) {
    const timeout = message === "timed out" ? 20 : undefined;
    const { stdout, stderr, exitCode } = await sandbox.exec(command, { timeout });
    assertEquals([stdout, exitCode === 0], ["", false], command);
    assertStringIncludes(stderr, message);
  }
  await assertRejects(() => sandbox.readFile("flaky"), Error, "HTTP 503");
  assertEquals((await sandbox.exec("python3 -c 'print(1)'")).stdout, "1\n");
  isUp = true;
  assertEquals((await sandbox.exec("cat flaky")).stdout, "up\n");
});

test("a large write replaces a file that is not loaded, with a copy of its own", async () => {
  const loaded = [];
  const sandbox = testSandbox({ files: hundredFiles(loaded) });
  const bytes = new Uint8Array(9_000_000).fill(120);
  await sandbox.writeBytes("a", bytes);
  bytes.fill(0);
  const { stdout } = await sandbox.exec("echo y >> a; wc -c < a; head -c 1 a; tail -c 3 a");
  assertEquals([stdout, loaded], ["9000002\nxxy\n", []]);
});

test("a save holds the files that nothing has read", async () => {
  const place = { id: "lazy", store: createMemoryStore() };
  await (await openVirtualSandbox({ ...place, files: hundredFiles() })).save();
  assertEquals(await (await openVirtualSandbox(place)).readFile("d/99"), '"d/99"\n');
});

test("the corpus gives the same results on files that load late", async () => {
  const files = Object.fromEntries(
    Object.entries(workspaceFiles()).map(([name, bytes]) => [name, () => Promise.resolve(bytes)]),
  );
  const cases = recordedGroups().flatMap(([, cases]) => cases).filter(({ refused }) => !refused);
  const wrong = [];
  for (const { command, stdout, exitCode } of cases.filter((_, i) => i % 59 === 0)) {
    const result = await run(command, { files });
    if (result.stdout !== stdout || result.exitCode !== exitCode) {
      wrong.push(`${command.slice(0, 300)}\n${result.stderr.slice(0, 200)}`);
    }
  }
  assertEquals(wrong, []);
});
