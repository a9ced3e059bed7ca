// The example's Worker, as wrangler bundles it, in workerd with R2.
import { readFileSync } from "node:fs";
import process from "node:process";
import { buildLocalWorker } from "../../examples/worker/local.ts";
import { assert, test } from "../support/test.ts";
import { useThePage } from "./example/page.ts";
import { hangUp, wholeJob } from "./example/requests.ts";

test("the example's Worker has at most 25 lines", () => {
  const source = readFileSync(new URL("../../examples/worker/worker.ts", import.meta.url), "utf8");
  assert(source.trimEnd().split("\n").length <= 25);
});

let built;

/** Runs a check on the one build that all share. */
const onWorker = (check) => async () => {
  built ??= buildLocalWorker().then((
    worker,
  ) => (process.on("exit", worker[Symbol.dispose]), worker));
  await check((await built).start);
};

test(
  "a 5 MB upload, paging, forwarding, a download and a restart stay under 20 KB",
  onWorker(wholeJob),
);
test("the Worker saves after its client hangs up", onWorker(hangUp));
test("the page has progress, Stop, retry, download, approval and upload", onWorker(useThePage));
