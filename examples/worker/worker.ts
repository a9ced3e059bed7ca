// A Cloudflare Worker. Workers cannot compile WebAssembly, so the engines are prepared first:
//   deno run -A sandboxes/virtual/prepare.ts examples/worker/engines
import { handleReport, type Settings } from "../report_endpoint.ts";
// @ts-ignore: the file exists only after the step above
import { engines } from "./engines/engines.ts";

export default {
  fetch: (request: Request, env: Settings): Promise<Response> =>
    handleReport(request, env, engines),
};
