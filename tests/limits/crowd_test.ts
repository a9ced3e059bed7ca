import { run } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";

// Each engine marks its own state, and hands a file on to the next.
const RELAY = `
  python3 -c 'import json, os; json.seen = getattr(json, "seen", 0) + int(open("id").read())
print(json.dumps([json.seen, os.environ["WHO"]]))' > a.json
  jq -r '[.[0] * 2, .[1], env.WHO] | @csv' a.json > b.csv
  awk -F, -v OFS=, '{ $1 += 1; print }' b.csv > c.csv
  sqlite3 -json d.db 'CREATE TABLE t(n INT, a, b)' '.import --csv c.csv t' 'SELECT * FROM t' > e.json
  js-exec -c '(globalThis.seen ??= []).push(...require("./e.json"));
    console.log(seen.flatMap(Object.values).join(), fs.readdirSync(".").length)'`;

test("200 sandboxes at once give 200 right answers", async () => {
  const ids = Array.from({ length: 200 }, (_, id) => id);
  const results = await Promise.all(
    ids.map((id) => run(`export WHO=user${id}; ${RELAY}`, { files: { id: String(id) } })),
  );
  assertEquals(
    results.map(({ stdout, stderr }) => stdout + stderr),
    ids.map((id) => `${2 * id + 1},user${id},user${id} 6\n`),
  );
});
