// Three jobs of a chat, through `createSluice` with its defaults and with the data in the context.
import { generateText, isStepCount, tool, type ToolSet } from "ai";
import { z } from "zod";
import { listMilkings, type Milking } from "../../examples/dairy.ts";
import { scriptedModel, type Step } from "../../examples/scripted_model.ts";
import { createSluice, type Receipt } from "../../mod.ts";
import { countTraffic } from "./count.ts";
import { bash, sendToUser } from "./flows.ts";

type Deliver = (content: string) => void;

interface ChatJob {
  name: string;
  prompt: string;
  /** A CSV file that comes with the prompt. */
  upload?: string;
  tools(deliver: Deliver): ToolSet;
  /** What must be delivered, worked out without the shell. */
  expected: string;
  inline: Step[];
  sluice: Step[];
}

const csvOf = (rows: Milking[]): string =>
  `cowId,barn,date,litres\n${rows.map((row) => `${Object.values(row)}\n`).join("")}`;

const MONTH = listMilkings(300);
const TOTALS = [...Map.groupBy(MONTH, ({ barn }) => barn)].map(([barn, rows]) => {
  const decilitres = rows.reduce((sum, { litres }) => sum + Math.round(litres * 10), 0);
  return `${barn},${(decilitres / 10).toFixed(1)}\n`;
}).sort().join("");
const TYPE_TOTALS = { tool: "sendToUser", input: { content: TOTALS } };
// jq would need read permission for its engine, and plain `deno bench` grants none.
const SEND_TOTALS = `awk -F, '$1 != "cowId" { s[$2] += $4 } ` +
  `END { for (b in s) printf "%s,%.1f\\n", b, s[b] }' | sort > totals.csv && send totals.csv`;

const UPLOAD: ChatJob = {
  name: "Upload: add up 9,000 rows",
  prompt: "Send me this file's litres for each barn, as CSV.",
  upload: csvOf(MONTH),
  tools: () => ({}),
  expected: TOTALS,
  inline: [TYPE_TOTALS],
  sluice: [bash(`cat uploads/milk.csv | ${SEND_TOTALS}`)],
};

const getPage = (page: number) => ({ tool: "listMilkings", input: { page } });

const PAGING: ChatJob = {
  name: "Paging: 10 pages of 900 rows",
  prompt: "Send me this month's litres for each barn, as CSV.",
  tools: () => ({
    listMilkings: tool({
      description: "List this month's milk yields as CSV, in 10 pages.",
      inputSchema: z.object({ page: z.number() }),
      execute: ({ page }) => csvOf(MONTH.slice((page - 1) * 900, page * 900)),
    }),
  }),
  expected: TOTALS,
  // All pages in one step, which is the cheapest way to do it inline.
  inline: [Array.from({ length: 10 }, (_, i) => getPage(i + 1)), TYPE_TOTALS],
  // The model looks at one page first, to learn the columns.
  sluice: [
    getPage(1),
    bash(`for p in $(seq 10); do tool listMilkings "{\\"page\\":$p}"; done | ${SEND_TOTALS}`),
  ],
};

const LOW = MONTH.filter(({ litres }) => litres < 18.3)
  .map(({ cowId, date, litres }) => ({ cowId, date, litres }));
const AS_JSON = String.raw`awk -F, 'BEGIN { printf "{\"rows\":[" } NR > 1 && $4 < 18.3 { ` +
  String
    .raw`printf "%s{\"cowId\":%s,\"date\":\"%s\",\"litres\":%s}", n++ ? "," : "", $1, $3, $4 } END { print "]}" }'`;

const FORWARDING: ChatJob = {
  name: `Forwarding: ${LOW.length} of 9,000 rows`,
  prompt: "Flag this month's milkings of under 18.3 litres.",
  tools: (deliver) => ({
    listMilkings: tool({
      description: "List this month's milk yields as CSV.",
      inputSchema: z.object({}),
      execute: () => csvOf(MONTH),
    }),
    flagMilkings: tool({
      description: "Flag milkings for the vet.",
      inputSchema: z.object({
        rows: z.array(z.object({ cowId: z.number(), date: z.string(), litres: z.number() })),
      }),
      execute: ({ rows }) => (deliver(JSON.stringify(rows)), { flagged: rows.length }),
    }),
  }),
  expected: JSON.stringify(LOW),
  inline: [{ tool: "listMilkings", input: {} }, { tool: "flagMilkings", input: { rows: LOW } }],
  sluice: [
    { tool: "listMilkings", input: {} },
    ([receipt]) => bash(`${AS_JSON} ${(receipt as Receipt).path} | tool flagMilkings -`),
  ],
};

/** Counts the tokens of a script. Throws unless it delivers exactly what the job expects. */
async function count(
  job: ChatJob,
  script: Step[],
  run: (call: Call, deliver: Deliver) => Promise<unknown>,
): Promise<number> {
  const delivered: string[] = [];
  const model = scriptedModel(script);
  await run({ model, stopWhen: isStepCount(script.length) }, (content) => delivered.push(content));
  if (delivered.length === 1 && delivered[0] === job.expected) return countTraffic(model);
  throw new Error(`The output of "${job.name}" is wrong`);
}

type Call = { model: ReturnType<typeof scriptedModel>; stopWhen: ReturnType<typeof isStepCount> };

async function measureJob(job: ChatJob) {
  const { name, prompt, upload } = job;
  const inline = await count(job, job.inline, async (call, deliver) => {
    const tools = { sendToUser: sendToUser(deliver), ...job.tools(deliver) };
    // As plain text, which costs far less than the base64 of a file part.
    await generateText({ ...call, tools, prompt: `${upload ?? ""}${prompt}` });
  });
  const sluice = await count(job, job.sluice, async (call, deliver) => {
    const data = new TextEncoder().encode(upload);
    const files = upload
      ? [{ type: "file", filename: "milk.csv", mediaType: "text/csv", data }]
      : [];
    const turn = await createSluice({
      tools: job.tools(deliver),
      sink: ({ content }) => deliver(content),
    })
      .open({ messages: [{ role: "user", content: [...files, { type: "text", text: prompt }] }] });
    await generateText({ ...turn.settings, ...call });
    await turn.close();
  });
  return { name, inline, sluice };
}

export function measureChatJobs(): Promise<{ name: string; inline: number; sluice: number }[]> {
  return Promise.all([UPLOAD, PAGING, FORWARDING].map(measureJob));
}
