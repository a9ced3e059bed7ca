// One user's turn, on any runtime, under the default limits. The model is scripted.
import { streamText } from "ai";
import { z } from "zod";
import { scriptedModel, type Step, toolResults } from "../../examples/scripted_model.ts";
import { createSluice, type WorkspaceStore } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";

/** They make 5 MB of JSON. */
const RECORDS = 55_000;
const RECORDS_PER_CHUNK = 500;
const REGIONS = ["east", "north", "south", "west"];
const FILE = "data/exportOrders_1.json";

const COMMANDS = [
  `jq -r 'group_by(.region)[] | "\\(.[0].region),\\(map(.amount) | add)"' ${FILE}`,
  `python3 -c 'import collections, json
totals = collections.Counter()
for order in json.load(open("${FILE}")): totals[order["region"]] += order["amount"]
for region in sorted(totals): print(region, totals[region], sep=",")'`,
  `sql "select region, sum(amount) from '${FILE}' group by 1 order by 1" | tail -n +2`,
];

/** Each user has amounts of their own, so that a mix-up would show. */
function orderOf(user: number, id: number) {
  const region = REGIONS[Math.imul(id, 0x9e3779b1) >>> 30];
  const amount = id * 7919 % 1000 + user;
  return { id, region, amount, day: `2026-11-${10 + id % 19}`, customer: `Customer ${id % 9973}` };
}

/** What an API would answer. */
function ordersResponse(user: number): Response {
  let id = 0;
  const body = new ReadableStream({
    pull(controller) {
      const opening = id === 0 ? "[" : ",";
      const orders = Array.from({ length: RECORDS_PER_CHUNK }, () => orderOf(user, id++));
      const text = opening + JSON.stringify(orders).slice(1, id < RECORDS ? -1 : undefined);
      controller.enqueue(new TextEncoder().encode(text));
      if (id === RECORDS) controller.close();
    },
  });
  return new Response(body, { headers: { "content-type": "application/json" } });
}

/** What each command of a user must print. */
export function expectedOf(user: number): string[] {
  const totals = new Map(REGIONS.map((region) => [region, 0]));
  for (let id = 0; id < RECORDS; id++) {
    const { region, amount } = orderOf(user, id);
    totals.set(region, totals.get(region)! + amount);
  }
  return COMMANDS.map(() => [...totals].map((pair) => `${pair}\n`).join(""));
}

/** Gives what the commands printed. Users start with different ones, so that the engines mix. */
export async function run(user: number, store: WorkspaceStore, engines?: Engines) {
  const exportOrders = { inputSchema: z.object({}), execute: () => ordersResponse(user) };
  const sluice = createSluice({ engines, store, tools: { exportOrders } });
  let results: Record<string, string>[] = [];
  const steps: Step[] = [
    { tool: "exportOrders", input: {} },
    ...COMMANDS.map((_, i) => ({
      tool: "bash",
      input: { command: COMMANDS[(user + i) % COMMANDS.length] },
    })),
    (_, request) => {
      results = toolResults(request) as typeof results;
      return "Done.";
    },
  ];
  const messages = [{ role: "user" as const, content: "Add up the orders by region." }];
  const turn = await sluice.open({ user: `${user}`, id: "chat", messages });
  await turn.respond(streamText({ model: scriptedModel(steps), ...turn.settings })).text();
  await turn.close();
  return results.slice(1).map(({ stdout = "", stderr = "", error = "" }) =>
    stdout + stderr + error
  );
}
