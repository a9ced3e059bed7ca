// One client's connection to one server, which is opened again when it has been lost.
import { isDeepStrictEqual } from "node:util";
import { abortable, MAX_DELAY_MS } from "../../core/abort.ts";
import { messageOf } from "../../core/errors.ts";
import { clip } from "../../core/excerpt.ts";
import { Mutex } from "../../core/mutex.ts";
import {
  codeOf,
  ERROR_CODES,
  type Exchange,
  type Fields,
  IMPLEMENTATION,
  type ListName,
  LISTS,
  type Message,
  type ToolDefinition,
  type ToolResult,
} from "../protocol.ts";
import type { Client, RequestOptions, Sdk, Transport } from "../sdk.ts";
import type { ServerSettings } from "./config.ts";
import { createTransport } from "./transport.ts";

/** What a server may ask of a client, by the capability that allows it. */
const QUESTIONS = {
  roots: "roots/list",
  sampling: "sampling/createMessage",
  elicitation: "elicitation/create",
};
/** Long enough for `npx` or `uvx` to download a server. */
const START_TIMEOUT_MS = 300_000;
const MAX_PAGES = 10_000;

/** The session that a connection belongs to. */
export interface Owner {
  readonly sdk: Sdk;
  /** What the real client can do. */
  readonly capabilities: Fields;
  ask(request: Message, signal: AbortSignal): Promise<Fields>;
  onLog(params: Fields): void;
  onChange(list: ListName): void;
  /** Gets what both the user and the model should know. */
  onTrouble(text: string): void;
}

export class Upstream {
  /** The last list that the server gave. It stays while the server is down. */
  tools: ToolDefinition[] = [];
  capabilities: Fields = {};
  instructions?: string;
  #client?: Client;
  #connecting?: Promise<Client>;
  #transport?: Transport;
  #hasRun = false;
  #problem?: string;
  readonly #life = new AbortController();
  readonly #listings = new Mutex();

  constructor(readonly settings: ServerSettings, private readonly owner: Owner) {}

  /** Rejects when the server cannot be started. The next call tries again. */
  connect(): Promise<Client> {
    return this.#connecting ??= this.#open().catch(async (cause) => {
      this.#client = undefined;
      await this.#transport?.close();
      this.#connecting = undefined;
      const problem = this.#describe(`did not start: ${this.#reason(cause)}`);
      if (problem !== this.#problem && !this.#life.signal.aborted) this.owner.onTrouble(problem);
      throw new Error(this.#problem = problem, { cause });
    });
  }

  callTool(tool: ToolDefinition, input: unknown, exchange: Exchange): Promise<ToolResult> {
    const params = { name: tool.name, arguments: input, _meta: exchange.meta };
    // A result that misses its schema is still the only trace of a call that was made.
    const toolDefinition = { ...tool, outputSchema: undefined };
    return this.use(
      (client, options) => client.callTool(params, { ...options, toolDefinition }),
      exchange,
    );
  }

  request(request: Message, exchange: Exchange): Promise<Fields> {
    return this.use((client, options) => client.request(request, options), exchange);
  }

  /** Makes a request. It has no time limit, since the client cancels what it stops waiting for. */
  async use<Result>(
    send: (client: Client, options: RequestOptions) => Promise<Result>,
    { signal, onProgress: onprogress }: Exchange,
  ): Promise<Result> {
    for (let isRetry = false;; isRetry = true) {
      const client = await abortable(this.connect(), signal);
      const hasSession = this.#transport?.sessionId !== undefined;
      try {
        return await send(client, { signal, onprogress, timeout: MAX_DELAY_MS });
      } catch (cause) {
        if (signal?.aborted || typeof codeOf(cause) === "number") throw cause;
        // A server that has forgotten the session has not run the request.
        if (!isRetry && hasSession && [400, 404].includes(Object(cause).status)) {
          await client.close();
          continue;
        }
        const problem = codeOf(cause) === "CONNECTION_CLOSED"
          ? "stopped during the call, which may or may not have taken effect"
          : `failed: ${this.#reason(cause)}`;
        throw new Error(this.#describe(problem), { cause });
      }
    }
  }

  async notify(notification: Message): Promise<void> {
    await this.#client?.notification(notification).catch(() => {});
  }

  async close(): Promise<void> {
    this.#life.abort();
    await this.#transport?.close();
  }

  #describe(problem: string): string {
    return `The server "${this.settings.name}" ${problem}.`;
  }

  /** The model reads this, and an address may hold a key. */
  #reason(error: unknown): string {
    const { address } = this.settings;
    if (codeOf(error) === "CONNECTION_CLOSED") return "it closed the connection; see its log";
    if (address.kind === "stdio") {
      if (codeOf(error) !== "ENOENT") return clip(messageOf(error), 500);
      return `the command ${address.command}${address.cwd ? " or its cwd" : ""} was not found`;
    }
    const { pathname, searchParams, password } = address.url;
    const secrets = [
      pathname,
      password,
      ...searchParams.values(),
      ...Object.values(address.headers),
    ];
    const text = secrets.flatMap((secret) => [encodeURIComponent(secret), ...secret.split(" ")])
      .filter(({ length }) => length > 8)
      .reduce((text, secret) => text.replaceAll(secret, "…"), messageOf(error));
    const { status } = Object(error);
    return clip(status && !text.includes(status) ? `${text} (HTTP ${status})` : text, 500);
  }

  async #open(): Promise<Client> {
    // Asking first for the protocol of 2026 would start a child twice.
    const isChild = this.settings.address.kind === "stdio";
    const client = await this.#handshake(isChild ? "legacy" : "auto").catch(async (error) => {
      const mismatch = isChild ? ERROR_CODES.unsupportedVersion : "ERA_NEGOTIATION_FAILED";
      if (codeOf(error) !== mismatch) throw error;
      await this.#transport?.close();
      return await this.#handshake(isChild ? "auto" : "legacy");
    });
    this.capabilities = client.getServerCapabilities() ?? {};
    this.instructions = client.getInstructions();
    await this.#listTools(client);
    this.#client = client;
    this.#problem = undefined;
    client.onclose = () => {
      if (this.#client === client) this.#client = this.#connecting = undefined;
    };
    // The older transport would come back in a session that nobody has opened.
    client.onerror = (error) => void ("event" in error && client.close());
    if (this.#hasRun) {
      this.owner.onTrouble(this.#describe("was started again, and has lost its earlier state"));
    } else {
      for (const list of LISTS) if (list !== "tools") this.owner.onChange(list);
    }
    this.#hasRun = true;
    return client;
  }

  async #handshake(mode: "legacy" | "auto"): Promise<Client> {
    const { owner } = this;
    const { signal } = this.#life;
    signal.throwIfAborted();
    const questions = Object.entries(QUESTIONS).filter(([name]) => owner.capabilities[name]);
    const onChanged = (list: ListName) => {
      if (list !== "tools") return owner.onChange(list);
      this.#listTools(client).catch((error) => {
        if (this.#client !== client || signal.aborted) return;
        owner.onTrouble(this.#describe(`did not list its new tools: ${this.#reason(error)}`));
      });
    };
    const client: Client = new owner.sdk.Client(IMPLEMENTATION, {
      capabilities: Object.fromEntries(questions.map(([name]) => [name, owner.capabilities[name]])),
      versionNegotiation: { mode },
      listMaxPages: MAX_PAGES,
      listChanged: Object.fromEntries(LISTS.map((list) => [
        list,
        { autoRefresh: false, debounceMs: 0, onChanged: () => onChanged(list) },
      ])),
      // The default prints on standard output.
      logger: {},
    });
    for (const [, method] of questions) {
      client.setRequestHandler<Fields>(method, (request, { mcpReq }) => {
        return owner.ask(request, mcpReq.signal);
      });
    }
    client.setNotificationHandler("notifications/message", ({ params }) => {
      owner.onLog({ logger: this.settings.name, ...params });
    });
    this.#transport = createTransport(owner.sdk, this.settings.address);
    await client.connect(this.#transport, { signal, timeout: START_TIMEOUT_MS });
    return client;
  }

  /** In turns, so that an older list never replaces a newer one. */
  #listTools(client: Client): Promise<void> {
    return this.#listings.run(async () => {
      const { tools } = await client.listTools(undefined, { cacheMode: "bypass" });
      const offered = tools.filter(({ name }) => this.settings.offers(name));
      // A listing restarts a server. Announcing that would restart one that keeps crashing for ever.
      if (isDeepStrictEqual(offered, this.tools)) return;
      this.tools = offered;
      this.owner.onChange("tools");
    });
  }
}
