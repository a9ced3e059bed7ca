import { createR2Store, type R2Binding } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";
import { peakDuring } from "../gauge.ts";
import { type Reply, run, type Task } from "./job.ts";

export async function serve(
  request: Request,
  engines: Engines,
  env: { BUCKET: R2Binding },
): Promise<Response> {
  const task: Task = await request.json();
  const store = createR2Store(env.BUCKET);
  if (!task.gauged) return Response.json(await run(task, store, engines));
  let reply: Reply | undefined;
  const peak = await peakDuring(async () => reply = await run(task, store, engines), 2e6);
  return Response.json({ ...reply, peak });
}
