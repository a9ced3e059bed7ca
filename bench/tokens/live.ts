// The editing jobs with a real model: billed tokens, time and exact matches.
import type { LanguageModel } from "ai";
import { messageOf } from "../../src/core/errors.ts";
import { type Flow, INLINE, runFlow, TWO_STEPS } from "./flows.ts";
import { percentSaved } from "./count.ts";
import { editJobs, type Job } from "./jobs.ts";
import { figure, table } from "./report.ts";

interface Run {
  tokens: number;
  seconds: number;
  isExact: boolean;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

async function timedRun(flow: Flow, job: Job, model: LanguageModel): Promise<Run> {
  const started = performance.now();
  const { result, isExact } = await runFlow(flow, job, model).catch((cause) => {
    throw new Error(`${flow.name} failed on ${job.name}: ${messageOf(cause)}`);
  });
  const tokens = result.totalUsage.totalTokens;
  if (tokens === undefined) throw new Error("The provider reported no token usage");
  return { tokens, seconds: (performance.now() - started) / 1000, isExact };
}

function summarise(job: Job, inline: Run[], sluice: Run[]): string[] {
  const both = (show: (runs: Run[]) => string) => `${show(inline)} → ${show(sluice)}`;
  const isComparable = [...inline, ...sluice].every(({ isExact }) => isExact);
  const reduction = (key: "tokens" | "seconds") =>
    isComparable
      ? percentSaved(median(sluice.map((run, i) => run[key] / inline[i][key])), 1)
      : "Not comparable";
  return [
    job.name,
    both((runs) => figure(median(runs.map(({ tokens }) => tokens)))),
    both((runs) => `${median(runs.map(({ seconds }) => seconds)).toFixed(2)} s`),
    reduction("tokens"),
    reduction("seconds"),
    both((runs) => `${runs.filter(({ isExact }) => isExact).length}/${runs.length}`),
  ];
}

/** Tokens and times are medians, and reductions are medians of each pair's ratio. */
export async function liveReport(model: LanguageModel, records: number, runs: number) {
  const rows: string[][] = [];
  for (const job of editJobs(records)) {
    const [inline, sluice]: Run[][] = [[], []];
    for (let run = 0; run < runs; run++) {
      // The model is free to send with the tool or with the command.
      inline.push(await timedRun(INLINE, job, model));
      sluice.push(await timedRun(TWO_STEPS, job, model));
    }
    rows.push(summarise(job, inline, sluice));
  }
  const header = [
    "Inline → Sluice",
    "Tokens",
    "Time",
    "Token reduction",
    "Time reduction",
    "Exact",
  ];
  return table(header, rows);
}
