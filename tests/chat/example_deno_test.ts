// The example's Worker, as wrangler bundles it, in workerd with R2. A build writes into the
// example's folder, so every test that makes one is in this file, where they take turns.
import { readFileSync } from "node:fs";
import { buildLocalWorker } from "../../examples/worker/local.ts";
import { assertReport, bestCows, deno } from "../support/demos.ts";
import { assert, assertStringIncludes, test } from "../support/test.ts";
import { useThePage } from "./example/page.ts";
import { hangUp, inOneWorkerd, malformedPosts, wholeJob } from "./example/requests.ts";

test("the example's Worker has at most 25 lines", () => {
  const source = readFileSync(new URL("../../examples/worker/worker.ts", import.meta.url), "utf8");
  assert(source.trimEnd().split("\n").length <= 25);
});

const CHECKS = {
  "a 5 MB workbook, paging, forwarding, a download and a restart stay under 20 KB": wholeJob,
  "the Worker saves after its client hangs up": hangUp,
  "the Worker answers a malformed POST with 400": malformedPosts,
};

/** All share one build. The page and the requests mostly wait, so they run side by side. */
async function runAll() {
  using worker = await buildLocalWorker();
  const page = useThePage(worker.start);
  const requests = inOneWorkerd(worker.start, Object.values(CHECKS));
  await Promise.allSettled([page, requests]);
  return { page, requests };
}

let running;
const outcomes = () => running ??= runAll();

for (const [name, check] of Object.entries(CHECKS)) {
  test(name, async () => await (await (await outcomes()).requests).get(check));
}
test("the page has progress, Stop, retry, download, approval and upload", async () => {
  await (await outcomes()).page;
});

test("the Worker demo answers two turns from wrangler's bundle, across a restart", async () => {
  const output = await deno("task", "demo:worker");
  assertReport(output, 450);
  assertStringIncludes(output, bestCows());
});
