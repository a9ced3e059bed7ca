import { peakDuring } from "../gauge.ts";
import { BudgetMeter } from "./jobs.ts";
import { WORKER_JOBS } from "./worker_jobs.ts";

/** Runs the named job, and answers with its peak of memory. */
export async function serve(request: Request): Promise<Response> {
  const job: keyof typeof WORKER_JOBS = await request.json();
  return Response.json(await peakDuring(() => WORKER_JOBS[job](new BudgetMeter()), 4e6));
}
