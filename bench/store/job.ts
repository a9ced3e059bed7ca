// The requests under measurement, on any runtime. The model is scripted.
import { createHash } from "node:crypto";
import { streamText } from "ai";
import { z } from "zod";
import { scriptedModel, type Step, toolResults } from "../../examples/scripted_model.ts";
import { createSluice, type WorkspaceStore } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";
import { ordersResponse, type Results } from "./orders.ts";

export interface Task {
  id: string;
  /** The size of the tool's CSV. Without it, the turn only runs `ls`. */
  bytes?: number;
  /** Reading memory takes time, so a timed task does without. */
  gauged?: boolean;
}

export interface Reply extends Partial<Results> {
  listing?: string;
  /** The turn's calls of the store, by method. */
  requests: Record<string, number>;
  /** Its reads when the commands had ended, and the save had not begun. */
  reads: number;
  peak?: number;
}

const FILE = "data/exportOrders_1.csv";
const COMMANDS = [
  `sql "select region, sum(amount) total from '${FILE}' group by 1 order by 1"`,
  `sql "select * from '${FILE}' where region = 'north'" -o north.csv && send north.csv`,
];

function counting(store: WorkspaceStore, requests: Record<string, number>): WorkspaceStore {
  const methods = (["get", "put", "swap", "delete", "list"] as const).map((name) => [
    name,
    (...args: [string, never, never]) => {
      requests[name] = (requests[name] ?? 0) + 1;
      // The gauge reads the memory whenever the clock is read.
      performance.now();
      return store[name](...args);
    },
  ]);
  return { ...store, ...Object.fromEntries(methods) };
}

export async function run(task: Task, store: WorkspaceStore, engines?: Engines): Promise<Reply> {
  const { id, bytes } = task;
  const requests: Reply["requests"] = {};
  const sluice = createSluice({
    engines,
    store: counting(store, requests),
    tools: { exportOrders: { inputSchema: z.object({}), execute: () => ordersResponse(bytes!) } },
    limits: { maxSteps: 1e11 },
    timeout: 3_600_000,
  });
  const bash = (command: string) => ({ tool: "bash", input: { command } });
  let [results, reads] = [[] as Record<string, string>[], 0];
  const steps: Step[] = [
    ...bytes ? [{ tool: "exportOrders", input: {} }, ...COMMANDS.map(bash)] : [bash("ls . data")],
    (_, request) => {
      [results, reads] = [toolResults(request) as typeof results, requests.get];
      return "Done.";
    },
  ];
  const turn = await sluice.open({ id, messages: [{ role: "user", content: "Go on." }] });
  const events = await turn.respond(streamText({ model: scriptedModel(steps), ...turn.settings }))
    .text();
  await turn.close();
  const counts = { requests: { ...requests }, reads };
  if (!bytes) return { ...counts, listing: results[0].stdout };

  const link = /"url":"([^"]+)"/.exec(events)?.[1];
  if (!link) throw new Error(`Nothing was delivered: ${JSON.stringify(results)}`);
  const download = await sluice.serveFiles(new Request(`http://app${link}`), { id });
  const copy = createHash("sha256");
  for await (const chunk of download.body!) copy.update(chunk);
  const [{ lineCount }, { stdout: totals }] = results;
  return { ...counts, lineCount: Number(lineCount), totals, copy: copy.digest("hex") };
}
