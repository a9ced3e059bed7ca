// With a store, sort spills. Its output must be the same as when all fits in memory.
import { open, printed, remoteStore } from "../persistence/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assert, assertEquals, assertStringIncludes, test } from "../support/test.ts";

const line = (_, i) => `${i * 7919 % 1009},${["b", "B", "a10", "a9", "é"][i * i % 7 % 5]},${i}\n`;
const files = { f: Array.from({ length: 2500 }, line).join(""), open: "5,no newline" };

/** It makes about thirty runs of `f`, which take two passes to merge. */
const limits = { maxMemoryBytes: 20_000 };

const SCRIPTS = [
  "sort f open f",
  "sort -t, -k1,1n -k2,2fr f",
  "sort -s -t, -k2,2V f",
  "sort -u -t, -k1,1nr f",
  "cut -d, -f2 f | sort -u",
  "seq 4000 | sort -n",
  "tr '\\n' '\\0' < f | sort -z -g",
  "sort f > a; sort -m a open a; sort -mu a a",
  "cp f a; sort -o a a; cat a",
  "sort -R -t, -k1,1 f | cut -d, -f1 | uniq | wc -l",
  "{ seq 2000; printf '%02000d\\n' 7; seq 2000; } | sort",
];

for (const script of SCRIPTS) {
  test(`sort spills: ${script}`, async () => {
    const digest = `{ ${script}; } | cksum`;
    const expected = await printed(testSandbox({ files }), digest);
    assert(/^\d+ [1-9]\d*\n$/.test(expected), expected);
    assertEquals(await printed(await open(remoteStore(), { files, limits }), digest), expected);
  });
}

test("without a store, that much is refused", async () => {
  const { stderr } = await testSandbox({ files, limits }).exec("sort f");
  assertStringIncludes(stderr, "limits.maxMemoryBytes");
});

test("sort -c finds the first disorder in input of any size", async () => {
  const script = "seq 30000 | sort -cnu && { seq 20000; seq 20000 30000; } | sort -cnu";
  assertEquals(await printed(testSandbox({ limits }), script), "sort: -:20001: disorder: 20000\n");
});

test("sort's runs go to the store, and none is left in the workspace", async () => {
  const store = remoteStore();
  const sandbox = await open(store, { limits: { maxTotalBytes: 1e7 } });
  const script = "seq -f %0400.0f 30000 | sort -r | sed -n 's/^0*//; 1p; $p; $='; ls -A /tmp";
  assertEquals(await printed(sandbox, script), "30000\n1\n30000\n");
  assert(store.calls.some((call) => call.startsWith("put")));
});
