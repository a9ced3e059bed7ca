// Queries whose temporary data is larger than a Worker's memory, on a file in R2.
import { createR2Store, openVirtualSandbox, type R2Binding } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";
import { peakDuring } from "../gauge.ts";

/** A million rows, in which `k` is `id` shuffled. */
export const MAKE_CSV = `seq 0 999999 | awk 'BEGIN { print "id,k,n,note" } {
  print $1 "," $1 * 7919 % 1e6 "," $1 % 1000 ",Order " $1 " was packed by the night shift and left the same day by road or rail"
}' > t.csv`;

/** Each script, and what it must print. */
export const QUERIES: Record<string, [script: string, expected: RegExp]> = {
  "Write it as a JSON array, and add up a column of that": [
    `table t.csv -o t.json && sql "select sum(n) from 't.json'" && rm t.json`,
    /\n499500000\n$/,
  ],
  "Sort it": [`sql "select * from 't.csv' order by k" | tail -1`, /^982321,999999,/],
  "Make a million groups": [
    `sql "select count(*) from (select note, sum(n) from 't.csv' group by 1)"`,
    /\n1000000\n$/,
  ],
  "Join it with itself": [
    `sql "select sum(length(b.note)) from 't.csv' a join 't.csv' b on a.k = b.id"`,
    /\n79888890\n$/,
  ],
  "Count a million distinct texts, which is refused": [
    `sql "select count(distinct k || note) from 't.csv'"`,
    /larger than memory.*GROUP BY/,
  ],
};

export interface Reply {
  printed: string;
  peak: number;
  requests: number;
}

export async function serve(
  request: Request,
  engines: Engines,
  env: { BUCKET: R2Binding },
): Promise<Response> {
  const script: string = await request.json();
  const r2 = createR2Store(env.BUCKET);
  const reply: Reply = { printed: "", peak: 0, requests: 0 };
  const store: typeof r2 = {
    ...r2,
    get: (key) => (reply.requests++, r2.get(key)),
    put: (key, value) => (reply.requests++, r2.put(key, value)),
    delete: (key) => (reply.requests++, r2.delete(key)),
  };
  const sandbox = await openVirtualSandbox({ id: "t", store, engines, limits: { maxSteps: 1e11 } });
  reply.peak = await peakDuring(async () => {
    const { stdout, stderr } = await sandbox.exec(script, { timeout: 600_000 });
    reply.printed = stdout + stderr;
  }, 4e6);
  await sandbox.save();
  await sandbox.destroy();
  return Response.json(reply);
}
