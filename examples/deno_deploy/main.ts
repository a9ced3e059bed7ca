// A Deno Deploy function. Deno finds the engines by itself. To try it here:
//   deno run --allow-net --allow-read --allow-env --allow-sys=hostname examples/deno_deploy/main.ts
import { handleReport } from "../report_endpoint.ts";

Deno.serve((request) => handleReport(request, Deno.env.toObject()));
