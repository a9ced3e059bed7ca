// The chat example's API as a Deno Deploy function, which keeps its chats in Deno KV. To try it here:
//   deno run -A --unstable-kv --unstable-cron examples/deno_deploy/main.ts
/// <reference lib="deno.unstable" />
import { createDenoKvStore, createSluice, sweepWorkspaces } from "@sluice/sluice";
import { streamText } from "ai";
import { modelFor } from "../chat/model.ts";
import { tools } from "../chat/tools.ts";

const store = createDenoKvStore(await Deno.openKv(Deno.env.get("KV_PATH")));
const sluice = createSluice({ tools, store, ttl: 86_400_000 });

Deno.cron("Free the storage of expired chats", "0 3 * * *", async () => {
  await sweepWorkspaces(store);
});

Deno.serve(async (request) => {
  // The client draws a random visitor. Put your own sign-in here.
  const user = /\bvisitor=([\w-]{36})/.exec(request.headers.get("cookie") ?? "")?.[1];
  if (!user) return new Response("Send a cookie named visitor, with a UUID.", { status: 401 });
  if (request.method !== "POST") return await sluice.serveFiles(request, { user });

  const turn = await sluice.openRequest(request, { user });
  if (turn instanceof Response) return turn; // 400, for a malformed body
  return turn.respond(streamText({ model: modelFor(Deno.env.toObject()), ...turn.settings }));
});
