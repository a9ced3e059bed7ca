import { createR2Store, createSluice, type R2Binding, sweepWorkspaces } from "@sluice/sluice";
import { streamText } from "ai";
import { modelFor, type ModelSettings } from "../chat/model.ts";
import { tools } from "../chat/tools.ts";
// @ts-ignore: build.ts writes this file
import { engines } from "./engines/engines.ts";

type Env = ModelSettings & { WORKSPACES: R2Binding };

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    // The page draws a random visitor. Put your own sign-in here.
    const user = /\bvisitor=([\w-]{36})/.exec(request.headers.get("cookie") ?? "")?.[1];
    if (!user) return new Response("Open the page first.", { status: 401 });

    const store = createR2Store(env.WORKSPACES);
    const sluice = createSluice({ tools, store, engines, ttl: 86_400_000 });
    if (request.method !== "POST") return await sluice.serveFiles(request, { user });

    const turn = await sluice.openRequest(request, { user });
    if (turn instanceof Response) return turn; // 400, for a malformed body
    return turn.respond(streamText({ model: modelFor(env), ...turn.settings }));
  },
  scheduled: (_event: unknown, env: Env) => sweepWorkspaces(createR2Store(env.WORKSPACES)),
};
