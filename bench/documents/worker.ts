import { createVirtualSandbox, type VirtualSandboxOptions } from "../../sandboxes/virtual/mod.ts";
import { fromBase64 } from "../../src/core/bytes.ts";
import { peakDuring } from "../gauge.ts";

/** Runs a command on a PDF, under the Workers limits, and answers with its peak of memory. */
export async function serve(
  request: Request,
  engines: VirtualSandboxOptions["engines"],
): Promise<Response> {
  const { command, pdf } = await request.json();
  const sandbox = createVirtualSandbox({ engines, files: { "t.pdf": fromBase64(pdf) } });
  return Response.json(
    await peakDuring(async () => {
      const { exitCode, stderr } = await sandbox.exec(command);
      if (exitCode !== 0) throw new Error(stderr);
    }, 2e6),
  );
}
