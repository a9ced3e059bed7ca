import { run } from "../support/sandbox.ts";
import { assertEquals, test } from "../support/test.ts";

test("a million lines go through awk, cut, sort, grep, rg and sed", async () => {
  const rows = Array.from({ length: 1e6 }, (_, i) => `${i},é${i % 10},${(i * 7919) % 1e6}\n`);
  const { stdout, stderr } = await run(
    `cut -d, -f2 f | sort | uniq -c | head -1
     sort -t, -k3,3nr f | cut -d, -f3 | sed -n '1p;$p;$='
     awk -F, '{ n[$2]++; s += $3 } END { print length(n), s }' f
     grep -c 'é[0-4],' f
     rg -n , f | tail -1`,
    { files: { f: rows.join("") } },
  );
  assertEquals(stderr, "");
  assertEquals(
    stdout,
    ` 100000 é0\n999999\n0\n1000000\n10 499999500000\n500000\n1000000:${rows.at(-1)}`,
  );
});
