import { createR2Store, type R2Binding } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";
import { peakDuring } from "../gauge.ts";
import { run } from "./job.ts";

let ended = 0;

/** A request is one user's turn, or else it reads the memory until so many `users` have ended. */
export async function serve(
  request: Request,
  engines: Engines,
  env: { BUCKET: R2Binding },
): Promise<Response> {
  const { user, users } = await request.json() as { user: number; users?: number };
  if (users === undefined) {
    return Response.json(
      await run(user, createR2Store(env.BUCKET), engines).finally(() => ended++),
    );
  }
  const watch = async (): Promise<void> => {
    // The gauge reads the memory whenever the clock is read.
    for (; ended < users; performance.now()) await new Promise((resume) => setTimeout(resume, 20));
  };
  return Response.json(await peakDuring(watch, 2e6));
}
