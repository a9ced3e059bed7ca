// A session as an MCP server, on any transport.
import { abortable, MAX_DELAY_MS } from "../core/abort.ts";
import {
  type Exchange,
  type Fields,
  IMPLEMENTATION,
  LISTS,
  type Message,
  type Named,
} from "./protocol.ts";
import type { Context, Server } from "./sdk.ts";
import type { Downstream, Session } from "./session.ts";
import { SENT } from "./workspace/outbox.ts";

const FIRST_VERSION_WITH_LINKS = "2025-06-18";

/** A client that has gone is told nothing. */
const ignore = (): void => {};

function exchangeOf({ mcpReq }: Context): Exchange {
  const { progressToken, ...meta } = mcpReq._meta ?? {};
  const onProgress: Exchange["onProgress"] = (progress) =>
    mcpReq.notify({ method: "notifications/progress", params: { ...progress, progressToken } })
      .catch(ignore);
  return {
    signal: mcpReq.signal,
    ...progressToken !== undefined && { onProgress },
    ...Object.keys(meta).length > 0 && { meta },
  };
}

/** A server, and the way to the client that it is connected to. */
export interface Front {
  server: Server;
  downstream: Downstream;
}

/** `listening` resolves once the transport can carry a message that answers no request. */
export function createFront(session: Session, listening?: Promise<void>): Front {
  const lists = Object.fromEntries(LISTS.map((list) => [list, { listChanged: true }]));
  const server = new session.sdk.Server(IMPLEMENTATION, {
    capabilities: { ...lists, completions: {}, logging: {} },
  });
  const { library, outbox } = session;
  const running = new Set<Context>();
  const { promise: initialized, resolve } = Promise.withResolvers<void>();
  let isInitialized = false;
  server.oninitialized = () => {
    isInitialized = true;
    resolve();
  };

  function handle<Params>(
    method: string,
    answer: (request: Message<Params>, exchange: Exchange) => Fields | Promise<Fields>,
  ): void {
    server.setRequestHandler<Params>(method, async (request, context) => {
      await session.ready(context.mcpReq.signal);
      running.add(context);
      try {
        return await answer(request, exchangeOf(context));
      } finally {
        running.delete(context);
      }
    });
  }

  for (const handshake of ["initialize", "server/discover"]) {
    server.use(handshake, async (request, context, next) => {
      const result = await next(request, context);
      session.capabilities = request.params?.capabilities as Fields ?? {};
      return { ...result, instructions: await session.instructions() };
    });
  }
  handle("tools/list", () => ({ tools: session.listTools() }));
  handle<Named & { arguments?: Fields }>("tools/call", ({ params }, exchange) => {
    const hasLinks = (server.getNegotiatedProtocolVersion() ?? "") >= FIRST_VERSION_WITH_LINKS;
    return session.callTool(params.name, params.arguments ?? {}, exchange, hasLinks);
  });
  handle("prompts/list", async (_, exchange) => {
    session.watch("prompts");
    return { prompts: await library.listPrompts(exchange) };
  });
  handle("prompts/get", library.getPrompt.bind(library));
  handle("completion/complete", library.complete.bind(library));
  handle("resources/list", async (_, exchange) => {
    session.watch("resources");
    return { resources: [...outbox.list(), ...await library.listResources("resources", exchange)] };
  });
  handle("resources/templates/list", async (_, exchange) => {
    session.watch("resources");
    return { resourceTemplates: await library.listResources("resourceTemplates", exchange) };
  });
  handle<{ uri: string }>(
    "resources/read",
    ({ params: { uri } }, exchange) =>
      uri.startsWith(SENT) ? outbox.read(uri) : library.readResource(uri, exchange),
  );
  server.setNotificationHandler("notifications/roots/list_changed", (notification) => {
    for (const upstream of session.upstreams) upstream.notify(notification);
  });

  const downstream: Downstream = {
    announce(list) {
      server.notification({ method: `notifications/${list}/list_changed`, params: {} })
        .catch(ignore);
    },
    log(params) {
      if (isInitialized) {
        server.sendLoggingMessage(params, server.transport?.sessionId).catch(ignore);
      }
    },
    async ask(request, signal) {
      const options = { signal, timeout: MAX_DELAY_MS };
      // Over HTTP, the stream of a running request may be the only one that is open.
      const context = [...running].at(-1);
      if (context) return await context.mcpReq.send(request, options);
      await abortable(Promise.all([initialized, listening]), signal);
      return await server.request(request, options);
    },
  };
  return { server, downstream };
}
