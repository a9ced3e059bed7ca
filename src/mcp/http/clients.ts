// The clients of an HTTP proxy. Up to 2025 the protocol gives each a session id. The protocol of
// 2026 has no sessions, so there a client is known by a key of its own in the address.
import { MAX_DELAY_MS } from "../../core/abort.ts";
import type { Settings } from "../options.ts";
import { ERROR_CODES } from "../protocol.ts";
import { createFront } from "../server.ts";
import { Session } from "../session.ts";
import { refusal } from "./access.ts";

/** How many clients there may be, and for how long. */
export interface ClientLimits {
  /** How many clients may have a workspace at once. Each has its own servers too. Default: 20. */
  maxSessions?: number;
  /** Milliseconds after which a client with no request or stream open is freed. Default: 30 minutes. */
  idleTimeout?: number;
}

/** One client's end of the protocol. */
interface Endpoint {
  answer(request: Request, parsedBody: unknown): Promise<Response>;
  close(): Promise<void>;
}

interface Entry {
  opened: Promise<{ session: Session; endpoint: Endpoint }>;
  /** How many of its responses have not ended. */
  busy: number;
  timer?: ReturnType<typeof setTimeout>;
}

const MIN_KEY_LENGTH = 16;

async function openWithId(session: Session, id: string, onEnd: () => void): Promise<Endpoint> {
  const { promise: listening, resolve: onListen } = Promise.withResolvers<void>();
  const { server, downstream } = createFront(session, listening);
  session.downstream = downstream;
  const transport = new session.sdk.WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => id,
  });
  server.onclose = onEnd;
  await server.connect(transport);
  return {
    async answer(request, parsedBody) {
      const response = await transport.handleRequest(request, { parsedBody });
      if (request.method === "GET" && response.ok) onListen();
      // Nobody has learnt the id of a session whose handshake was refused.
      if (transport.sessionId === undefined) onEnd();
      return response;
    },
    close: () => server.close(),
  };
}

function openWithKey(session: Session): Endpoint {
  const create = () => createFront(session).server;
  const { fetch, close, bus } = session.sdk.createMcpHandler(create, { legacy: "reject" });
  session.downstream = { announce: (list) => bus.publish({ kind: `${list}_list_changed` }) };
  return { answer: (request, parsedBody) => fetch(request, { parsedBody }), close };
}

export class Clients {
  readonly #entries = new Map<string, Entry>();
  readonly #closing = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(private readonly settings: Settings, private readonly limits: ClientLimits) {}

  /** Finds or makes the request's session. `ended` resolves when the response is over. */
  async answer(request: Request, body: unknown, ended: Promise<unknown>): Promise<Response> {
    const { sdk } = this.settings;
    const { maxSessions = 20, idleTimeout = 30 * 60_000 } = this.limits;
    const isLegacy = await sdk.isLegacyRequest(request, body);
    const isNew = isLegacy && sdk.isInitializeRequest(body);
    const id = isNew ? crypto.randomUUID() : request.headers.get("mcp-session-id");
    const key = new URL(request.url).searchParams.get("client") ?? "";
    if (!isLegacy && key.length < MIN_KEY_LENGTH) return this.#askForKey(request);
    if (isLegacy && !id) return refusal(400, "Send initialize first, and then its Mcp-Session-Id.");

    const name = isLegacy ? `id ${id}` : `key ${key}`;
    if (!this.#entries.has(name)) {
      if (isLegacy && !isNew) return refusal(404, "The session has ended, and its files with it.");
      if (this.#isClosed) return refusal(503, "The proxy is stopping.");
      if (this.#entries.size >= maxSessions) {
        return refusal(503, `The proxy has ${maxSessions} clients, which is its maxSessions.`);
      }
      const opened = Session.create(this.settings).then(async (session) => ({
        session,
        endpoint: isLegacy
          ? await openWithId(session, id!, () => this.#free(name))
          : openWithKey(session),
      }));
      this.#entries.set(name, { opened, busy: 0 });
    }
    const entry = this.#entries.get(name)!;
    clearTimeout(entry.timer);
    entry.busy++;
    ended.then(() => {
      if (--entry.busy > 0 || this.#entries.get(name) !== entry) return;
      entry.timer = setTimeout(() => this.#free(name), Math.min(idleTimeout, MAX_DELAY_MS));
    });
    return await (await entry.opened).endpoint.answer(request, body);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const name of this.#entries.keys()) this.#free(name);
    await Promise.all(this.#closing);
  }

  /** A client that knows both protocols takes this as the sign to use the older one. */
  #askForKey({ headers }: Request): Response {
    const message = "This version of the protocol has no sessions. To get a workspace, add " +
      `?client=KEY to the address, with a secret KEY of ${MIN_KEY_LENGTH} or more characters.`;
    const supported = this.settings.sdk.SUPPORTED_PROTOCOL_VERSIONS;
    const data = { supported, requested: headers.get("mcp-protocol-version") };
    return refusal(400, message, { code: ERROR_CODES.unsupportedVersion, data });
  }

  #free(name: string): void {
    const entry = this.#entries.get(name);
    if (!entry) return;
    this.#entries.delete(name);
    clearTimeout(entry.timer);
    const closing = entry.opened
      .then(({ session, endpoint }) => Promise.all([endpoint.close(), session.close()]))
      .catch(() => {})
      .finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}
