// A Cloudflare Worker that keeps its chats in R2. Workers cannot compile WebAssembly, so the
// engines are prepared first:
//   deno run -A sandboxes/virtual/prepare.ts examples/worker/engines
import { createR2Store, sweepWorkspaces } from "@sluice/sluice";
import { handleReport, type Settings } from "../report_endpoint.ts";
// @ts-ignore: the file exists only after the step above
import { engines } from "./engines/engines.ts";

interface Env extends Settings {
  WORKSPACES: Parameters<typeof createR2Store>[0];
}

export default {
  fetch(request: Request, env: Env): Promise<Response> {
    return handleReport(request, { settings: env, store: createR2Store(env.WORKSPACES), engines });
  },

  async scheduled(_event: unknown, env: Env): Promise<void> {
    await sweepWorkspaces(createR2Store(env.WORKSPACES));
  },
};
