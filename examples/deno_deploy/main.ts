// A Deno Deploy function that keeps its chats in Deno KV. To try it here:
//   deno run -A --unstable-kv --unstable-cron examples/deno_deploy/main.ts
/// <reference lib="deno.unstable" />
import { createDenoKvStore, sweepWorkspaces } from "@sluice/sluice";
import { handleReport } from "../report_endpoint.ts";

const store = createDenoKvStore(await Deno.openKv(Deno.env.get("KV_PATH")));

Deno.cron("Free the storage of expired chats", "0 3 * * *", async () => {
  await sweepWorkspaces(store);
});

Deno.serve((request) => handleReport(request, { settings: Deno.env.toObject(), store }));
