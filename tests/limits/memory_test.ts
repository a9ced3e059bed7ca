import { WORKERS_LIMITS } from "../../sandboxes/virtual/limits.ts";
import { python } from "../python/script.ts";
import { run, testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const MB = 1e6;

// Each fits its own limit, and fits alone. Beside 12 MB of files it does not.
const CROWDED_OUT = [
  "jq -n '\"x\" * 9e6 | length'",
  python("'x' * 10**6"),
  "sqlite3 :memory: 'SELECT length(randomblob(9e6))'",
  "js-exec -c 'new ArrayBuffer(9e6)'",
  "awk 'BEGIN { while (n < 1.2e5) a[n++] }'",
  "seq 300000 | sort | wc -l",
  "head -c 5000000 /dev/zero | tail -c 5000000 | wc -c",
  "head -c 4000000 /dev/zero",
  "truncate -s 9000000 more",
];

for (const command of CROWDED_OUT) {
  test(`files and commands share maxTotalBytes: ${command}`, async () => {
    const sandbox = testSandbox({ limits: { maxTotalBytes: 20 * MB } });
    await sandbox.writeBytes("big", new Uint8Array(12 * MB));
    const refused = await sandbox.exec(command);
    assert(refused.exitCode !== 0);
    assertStringIncludes(refused.stderr, "limits.maxTotalBytes");
    assertEquals((await sandbox.exec(`rm big; ${command}`)).stderr, "");
  });
}

test("what ended, failed or was stopped gives all its memory back", async () => {
  const sandbox = testSandbox({ limits: { maxTotalBytes: 20 * MB } });
  for (
    const command of [
      "yes | sort",
      "jq -n '[range(1e9)]'",
      "s=$(seq 99999); seq 99999 > a; ln a b; sed -i p a; : > b; rm a b; cat /dev/null; unset s",
      "timeout 0.02 sh -c 'seq 99999; while :; do :; done' | cat",
      "awk 'BEGIN { while (1) a[n++] }' & wait",
    ]
  ) await sandbox.exec(command);
  await sandbox.writeBytes("big", new Uint8Array(19.9 * MB));
  assertEquals((await sandbox.exec("wc -c < big")).stdout, "19900000\n");
});

test("10 MB of CSV and 5 MB of JSON fit the defaults of Workers", async () => {
  const ids = Array.from({ length: 250_000 }, (_, id) => id);
  const csv = ids.map((id) => `${id},2026-10-11,north ${id % 5},kettle,2,10.25\n`).join("");
  const records = ids.slice(0, 50_000).map((id) => ({ id, region: id % 5, note: "x".repeat(43) }));
  const json = JSON.stringify(records, null, 2);
  assert(csv.length > 10 * MB && json.length > 5 * MB, `${csv.length} and ${json.length}`);
  const { stdout, stderr } = await run(
    `awk -F, '{ line[$1] = $0 } END { print length(line) }' csv
    ${python("import csv; print(len(list(csv.DictReader(open('csv'), 'abcdef'))))")}
    jq 'group_by(.region) | length' json`,
    { files: { csv, json }, limits: WORKERS_LIMITS },
  );
  assertEquals(stdout + stderr, "250000\n250000\n5\n");
});

test("a huge record or group ends at the memory limit", async () => {
  for (
    const command of [
      "head -c 2000000 /dev/zero | tr '\\0' , | awk -F, '{ print NF }'",
      "seq 200000 > a; join -j2 a a",
    ]
  ) {
    const { stderr } = await run(command, { limits: { maxMemoryBytes: 10 * MB } });
    assertStringIncludes(stderr, "limits.maxMemoryBytes");
  }
});

test("Python and its SQLite share maxMemoryBytes", async () => {
  const limits = { maxMemoryBytes: 40 * MB };
  const text = "a = 'x' * 18_000_000";
  const blob = "import sqlite3; sqlite3.connect('').execute('SELECT length(randomblob(18e6))')";
  for (const part of [text, blob]) assertEquals((await run(python(part), { limits })).stderr, "");
  const { stderr } = await run(python(`${text}\n${blob}`), { limits });
  assertStringIncludes(stderr, "limits.maxMemoryBytes");
});

test("a table kept as dicts is small, and its rows are ordinary dicts", async () => {
  const row = (id) => `${id},north,${id % 7}${id === 5e4 ? ",more" : id === 6e4 ? "" : ",,tea"}\n`;
  const rows = Array.from({ length: 1e5 }, (_, id) => id === 7e4 ? "1,2,3,4,5,6\n" : row(id));
  const { stdout, stderr } = await run(
    python(`
import csv
rows = list(csv.DictReader(open("f")))
del rows[-2]["id"]; rows[-2]["id"] = rows[-3]["new"] = 0
print(*rows[-3:], rows[60000], rows[70000], {type(row) for row in rows}, sep="\\n")`),
    {
      files: { f: `id,region,n,__class__,a b\n${rows.join("")}` },
      limits: { maxMemoryBytes: 32 * MB },
    },
  );
  assertEquals(
    stdout + stderr,
    `{'id': '99997', 'region': 'north', 'n': '2', '__class__': '', 'a b': 'tea', 'new': 0}
{'region': 'north', 'n': '3', '__class__': '', 'a b': 'tea', 'id': 0}
{'id': '99999', 'region': 'north', 'n': '4', '__class__': '', 'a b': 'tea'}
{'id': '60000', 'region': 'north', 'n': '3', '__class__': None, 'a b': None}
{'id': '1', 'region': '2', 'n': '3', '__class__': '4', 'a b': '5', None: ['6']}
{<class 'dict'>}
`,
  );
});
