// The Worker under measurement. A request is one whole job: a tool's result is offloaded, a command
// works on it, and a sink takes what the command sends.
import { createBashTools, offloadToolOutputs } from "../../mod.ts";
import type { Engines } from "../../sandboxes/virtual/process/engines.ts";
import { peakDuring, reachable } from "../gauge.ts";
import { generate } from "../speed/jobs.ts";

export interface Task {
  command: string;
  /** What the tool returns. The command finds its path in `$f`. */
  input?: keyof typeof INPUTS;
  /** Reading memory takes time, so a timed task does without. */
  gauged?: boolean;
}

export interface Reply {
  exitCode: number;
  stderr: string;
  /** The bytes that were reachable at the worst moment, and when the job had ended. */
  peak?: number;
  after?: number;
}

const INPUTS = {
  csv: () => generate("data.csv", 10e6),
  compact: () => generate("data.json", 5e6),
  // Offloading indents these records, which makes 5 MB of them.
  pretty: () => JSON.parse(generate("data.json", 3.33e6)),
  records: () => JSON.parse(generate("data.json", 5e6)),
};

async function run({ command, input }: Task, engines: Engines): Promise<Reply> {
  const { tools, sandbox } = await createBashTools({
    engines,
    sink: { sink: () => {}, attachments: true },
    toolApproval: {},
  });
  if (input) {
    const { load } = offloadToolOutputs({ load: { execute: INPUTS[input] } }, { sandbox });
    command = `f=${(await load.execute()).path}; ${command}`;
  }
  const result = await tools.bash.execute({ command });
  if ("error" in result) throw new Error(result.error);
  return { exitCode: result.exitCode, stderr: result.stderr };
}

export async function serve(request: Request, engines: Engines): Promise<Response> {
  const task: Task = await request.json();
  if (!task.gauged) return Response.json(await run(task, engines));
  let reply: Reply | undefined;
  const peak = await peakDuring(async () => reply = await run(task, engines));
  // A weak reference holds its target until the event loop turns.
  await new Promise((resume) => setTimeout(resume, 1));
  return Response.json({ ...reply, peak, after: reachable() });
}
