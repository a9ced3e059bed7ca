import { drawChart } from "./chart.ts";
import { measureChatJobs } from "./chat_jobs.ts";
import { percentSaved } from "./count.ts";
import { BASELINE, FLOWS, INLINE, measure } from "./flows.ts";
import { aggregationJob, editJob, editJobs, type Job } from "./jobs.ts";
import { measureManyTools } from "./many_tools.ts";

export const figure = (value: number) => Math.round(value).toLocaleString("en");

/** A Markdown table, padded so that it also reads in a terminal. */
export function table(header: string[], rows: string[][]): string {
  const widths = header.map((_, i) => Math.max(...[header, ...rows].map((row) => row[i].length)));
  const rule = widths.map((width, i) => "-".repeat(width - 1) + (i === 0 ? "-" : ":"));
  const pad = (cell: string, i: number) =>
    i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]);
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(" | ")} |`).join("\n");
}

async function measureFlows(job: Job) {
  const results = [];
  for (const flow of FLOWS) results.push({ flow, ...await measure(flow, job) });
  return results;
}

/** The chart of the 300-record CSV edit. */
export async function tokenChart(): Promise<string> {
  const bars = (await measureFlows(editJob("CSV", 300))).map(({ flow, tokens }) => ({
    label: flow.name,
    tokens,
    isOurs: flow !== INLINE && flow !== BASELINE,
  }));
  const method = "Scripted model, o200k tokenizer, every request and reply up to delivery";
  return drawChart("Tokens to edit a CSV of 300 records", method, bars);
}

/** The whole comparison, as Markdown. */
export async function tokenReport(): Promise<string> {
  const rows: string[][] = [];
  for (const job of [...editJobs(300), ...editJobs(3000), aggregationJob()]) {
    const [inline, ...others] = (await measureFlows(job)).map(({ tokens }) => tokens);
    const cells = others.map((tokens) => `${figure(tokens)} (${percentSaved(tokens, inline)})`);
    rows.push([job.name, figure(inline), ...cells]);
  }
  const manyTools = (await measureManyTools()).map((
    { name, definitions, steps, tokens },
  ) => [name, ...[definitions, steps, tokens].map(figure)]);
  const chat = (await measureChatJobs()).map((
    { name, inline, sluice },
  ) => [name, figure(inline), `${figure(sluice)} (${percentSaved(sluice, inline)})`]);
  return [
    "Tokens in all requests and replies, tool definitions included, and the saving against inline.\n" +
    "The model is scripted, the tokenizer is o200k, and every output matched byte for byte.",
    table(["Job", ...FLOWS.map(({ name }) => name)], rows),
    table(["Chat job", "Inline", "createSluice"], chat),
    table(["100 MCP tools", "Definitions per request", "Steps", "Tokens"], manyTools),
  ].join("\n\n");
}
