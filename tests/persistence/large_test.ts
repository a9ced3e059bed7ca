// Commands on files that are in the store, and that are larger than the sandbox's memory.
import { account } from "../../sandboxes/virtual/fs/account.ts";
import { blobCache } from "../../sandboxes/virtual/persistence/blob_cache.ts";
import { Workspace } from "../../sandboxes/virtual/fs/workspace.ts";
import { resolveLimits } from "../../sandboxes/virtual/limits.ts";
import { Vault } from "../../sandboxes/virtual/persistence/vault.ts";
import { Budget } from "../../sandboxes/virtual/process/budget.ts";
import { ScratchFile } from "../../sandboxes/virtual/process/scratch.ts";
import { canSuspend } from "../../sandboxes/virtual/wasm/suspension.ts";
import { equalBytes } from "../../src/core/bytes.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertMatch, assertRejects, test } from "../support/test.ts";
import { open, printed, remoteStore } from "./support.ts";

const SMALL_MEMORY = { limits: { maxTotalBytes: 2_000_000 } };

async function storeWith(script: string) {
  const store = remoteStore();
  const sandbox = await open(store);
  assertEquals(await printed(sandbox, script), "");
  await sandbox.save();
  await sandbox.destroy();
  store.calls.length = 0;
  return store;
}

test("opening a workspace and listing it reads only the index", async () => {
  const store = await storeWith("seq 200000 > a; seq 2 200000 > b; echo c > c");
  const sandbox = await open(store);
  const listing = "ls; stat -c %s a; [ -s b ] && find . -size +1M | wc -l; cp a d; echo 1 >> d";
  assertEquals(await printed(sandbox, listing), "a\nb\nc\n1288895\n2\n");
  assertEquals(store.calls, ["get head", ...Array(3).fill("get data"), "swap lease", "get head"]);
  assertEquals(await printed(sandbox, "tail -n 2 d"), "200000\n1\n");
  assertEquals(store.calls.slice(6), ["get data"]);
});

test("files that are larger than memory are written, changed and read", async () => {
  const script = `seq 500000 > a; tr 0 x < a > b; sed -i 's/^7$/seven/' b; cat a b > c
    echo end >> a; printf hole | dd of=c bs=1 seek=2097150 conv=notrunc; truncate -s 3000001 b
    cp c d; mv d e; { read first; head -n 1; } < e; tail -c 9 e; md5sum a b c e; ls`;
  const store = remoteStore();
  const sandbox = await open(store, SMALL_MEMORY);
  const right = await printed(testSandbox(), script);
  assertEquals(await printed(sandbox, script), right);
  await sandbox.save();
  assert(right.includes(await printed(await open(store, SMALL_MEMORY), "md5sum a b c e")));
});

test("every engine reads stored files, across the ends of pages", async () => {
  const store = await storeWith(`seq 100000 > n; (echo v; cat n) > n.csv; echo '{"k":4}' > k.json
    echo 'import k from "./k.json"; export default k.k' > m.mjs; echo 'k = 5' > m.py
    sqlite3 d.db 'create table t as select value v from generate_series(1, 50000)'; cp d.db e.db
    printf 'read a\\nhello\\necho $a' > s.sh`);
  const cases = {
    "jq -n '[inputs] | length' n": "100000",
    "sql \"select sum(v) s from 'n.csv'\" | tail -n 1 | tr -dc '0-9\\n'": "5000050000",
    "python3 -c 'import m; print(sum(map(int, open(\"n\"))), m.k)'": "5000050000 5",
    "python3 -c 'import os; print(len(os.pread(0, 500000, 9)), len(os.read(0, 10**6)))' < n":
      "500000 588895",
    'python3 -c \'import sqlite3; print(*sqlite3.connect("d.db").execute("select max(v) from t"))\'':
      "(50000,)",
    "sqlite3 d.db \"attach 'e.db' as e\" 'delete from e.t where v > 2' 'select count(*) from e.t, main.t'":
      "100000",
    "sqlite3 :memory: '.open d.db' \"select count(*), length(readfile('n')) from t\"":
      "50000|588895",
    'js-exec -m -c \'import k from "./m.mjs"; import fs from "fs"; console.log(k, fs.readFileSync("n").length)\'':
      "4 588895",
    'js-exec -c \'const b = Buffer.alloc(5); fs.readSync(fs.openSync("n"), b, 0, 5, 262146 - 6); fs.copyFileSync("n", "o"); console.log(b + "", fs.readFileSync(0, "utf8").length)\' < n; wc -c < o':
      "45542 588895\n588895",
    "bash < s.sh": "hello",
    "strings < n | tail -n 1": "100000",
  };
  for (const [command, expected] of Object.entries(cases)) {
    const sandbox = await open(store);
    assertEquals(await printed(sandbox, command), `${expected}\n`, command);
    await sandbox.destroy();
  }
});

test("what needs a whole file that does not fit says so, and names a way that works", async () => {
  const store = await storeWith("truncate -s 300000000 big");
  const sandbox = await open(store, { limits: { maxTotalBytes: 90e6 } });
  const { stdout, stderr, exitCode } = await sandbox.exec(
    `sqlite3 :memory: "select length(readfile('big'))"; echo on`,
  );
  assertEquals([stdout, exitCode], ["", 126]);
  assertMatch(stderr, /big is in the store.*limits\.maxTotalBytes.*such as awk/);
  await assertRejects(() => sandbox.readFile("big"), Error, "head, grep or sql");
});

test("a database that is larger than memory can be queried, and is never half changed", async () => {
  const store = await storeWith(`sqlite3 d.db 'create table t as select value v, zeroblob(3000) b
    from generate_series(1, 1000)' 'create index i on t(v)' "create table late as select 'x' y" analyze
    truncate -s 300000000 d.db`);
  const sandbox = await open(store, { limits: { maxTotalBytes: 90e6 } });
  assertEquals(await printed(sandbox, "sqlite3 d.db .tables"), "late     t\n");
  if (!canSuspend()) return;
  const python = `import sqlite3
db = sqlite3.connect('d.db')
db.create_function('f', 0, lambda: db.execute('select y from late').fetchone()[0])
print(*db.execute('select sum(length(b)), max(f()) from t').fetchone(), sep='|')`;
  const query = "select sum(length(b)), (select y from late) from t";
  for (
    const command of [
      `sqlite3 d.db '${query}'`,
      `sqlite3 new.db "attach 'd.db' as d" 'create table c as ${query}' 'select * from c'`,
      `python3 -c "${python}"`,
    ]
  ) {
    blobCache.shrink(Infinity);
    assertEquals(await printed(sandbox, command), "3000000|x\n");
  }
  assertMatch(
    await printed(sandbox, "sqlite3 d.db 'delete from t'; sqlite3 d.db 'select count(*) from t'"),
    /^1000\n.*readonly database: .*d\.db is read from the store.*Attach it/,
  );
});

test("a stream cannot pass the workspace's limit on its way in, nor a hung store the timeout", async () => {
  const sandbox = await open(remoteStore(), { limits: { maxWorkspaceBytes: 3e6 } });
  assertMatch(await printed(sandbox, "yes | sponge a"), /limits\.maxWorkspaceBytes/);
  const { promise, resolve } = Promise.withResolvers();
  const stuck = await open(remoteStore({ put: () => promise }), SMALL_MEMORY);
  assertEquals((await stuck.exec("yes > a", { timeout: 100 })).exitCode, 124);
  resolve();
});

test("a merge of many runs in a scratch file does not fetch a page for each read", async () => {
  const store = remoteStore();
  const limits = resolveLimits({ maxMemoryBytes: 4e6 });
  const fs = new Workspace(limits, new Vault(store, "a", limits));
  const file = new ScratchFile({ fs, limits, budget: new Budget(limits), onExit() {} });
  const [runs, blocks, size] = [12, 64, 4096];
  const blockAt = (index) => new Uint8Array(new Uint32Array(size / 4).fill(index).buffer);
  for (let index = 0; index < runs * blocks; index++) file.write(blockAt(index));
  await fs.pager.relieve(true);
  store.calls.length = 0;
  for (let block = 0; block < blocks; block++) {
    for (let index = block; index < runs * blocks; index += blocks) {
      blobCache.shrink(Infinity);
      assert(equalBytes(await file.read(index * size, size), blockAt(index)), `block ${index}`);
    }
  }
  assert(store.calls.length < runs * blocks / 2, `${store.calls.length} requests`);

  await file.read(0, size);
  file.write(blockAt(7), size);
  assert(equalBytes(await file.read(size, size), blockAt(7)));
  file.clear();
  assertEquals([fs.ledger.files, fs.ledger.running], [0, 0]);
});

test("idle sandboxes hold little while the process is short of memory", async () => {
  const limits = { maxTotalBytes: 30e6, maxProcessBytes: 30e6 };
  const store = remoteStore();
  const sandbox = await open(store, { limits });
  const before = account.stored;
  await sandbox.exec("seq 100000 > a");
  assert(account.stored - before < 100_000, `${account.stored - before} bytes are held`);
  assertEquals(await printed(sandbox, "tail -n 1 a"), "100000\n");
});

test("commands stop short of the store's requests, and the save still has its own", async () => {
  const store = remoteStore({ maxRequests: 100, maxValueBytes: 32_768 });
  const sandbox = await open(store, SMALL_MEMORY);
  const { stderr, exitCode } = await sandbox.exec("echo 1 > kept; seq 9000000 > big");
  assertEquals(exitCode, 126);
  assertMatch(stderr, /too many requests to the store.*maxRequests/);
  await sandbox.exec("rm big");
  await sandbox.save();
  assertEquals(await (await open(store)).readFile("kept"), "1\n");
});
