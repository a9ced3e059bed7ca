// All that belongs to one client: its connections to the servers, its workspace and its sent files.
import { abortable, waitAtMost } from "../core/abort.ts";
import type { Settings } from "./options.ts";
import {
  type Exchange,
  type Fields,
  type ListName,
  type Message,
  textPart,
  type ToolResult,
} from "./protocol.ts";
import type { Sdk } from "./sdk.ts";
import { Library } from "./upstream/library.ts";
import { type Owner, Upstream } from "./upstream/upstream.ts";
import { Outbox } from "./workspace/outbox.ts";
import { Workspace } from "./workspace/workspace.ts";

/** The way to the client. The protocol of 2026 has only the first member. */
export interface Downstream {
  announce(list: ListName): void;
  ask?(request: Message, signal: AbortSignal): Promise<Fields>;
  log?(params: Fields): void;
}

const INSTRUCTIONS = "Large tool results are saved in files, which are real and complete: " +
  "process them with this server's bash, and never ask for the data again. Use the paths from " +
  "the receipts, not a glob, since files of other conversations may lie beside them. " +
  "The user gets a link to every file that you send: do not repeat its content.";
/** Some clients give the handshake only ten seconds. */
const HANDSHAKE_WAIT_MS = 5000;

function instructionsOf({ settings: { name, prefix }, instructions }: Upstream): string[] {
  if (!instructions) return [];
  return [`# ${name}${prefix && ` (its tools begin with ${prefix})`}\n${instructions}`];
}

export class Session implements Owner {
  readonly sdk: Sdk;
  readonly upstreams: Upstream[];
  readonly library: Library;
  readonly outbox: Outbox;
  capabilities: Fields = {};
  downstream?: Downstream;
  #workspace!: Workspace;
  #started?: Promise<void>;
  #closed?: Promise<unknown>;
  /** The servers whose instructions, if they have any, missed the handshake. */
  #late = new Set<Upstream>();
  /** The lists that the client has fetched, and so needs to hear about. */
  readonly #fetched = new Set<ListName>();
  /** For the model, with the next result. Nobody reads a proxy's log until something is amiss. */
  readonly #notices = new Set<string>();

  static async create(settings: Settings): Promise<Session> {
    const session = new Session(settings);
    session.#workspace = await Workspace.create(settings, session.library, session.outbox);
    session.onChange("tools");
    return session;
  }

  private constructor(private readonly settings: Settings) {
    this.sdk = settings.sdk;
    this.upstreams = settings.servers.map((server) => new Upstream(server, this));
    this.library = new Library(this.upstreams, settings.log);
    this.outbox = new Outbox(settings, () => this.onChange("resources"));
  }

  /** Starts the servers once, and resolves when they are up or have had their time. */
  ready(signal?: AbortSignal): Promise<void> {
    return abortable(
      this.#started ??= waitAtMost(this.settings.startupWait, this.#connectAll()),
      signal,
    );
  }

  /** Ours, and those of the servers that are up in time. */
  async instructions(): Promise<string> {
    await waitAtMost(HANDSHAKE_WAIT_MS, this.ready());
    this.#late = new Set(this.upstreams.filter(({ instructions }) => !instructions));
    return [INSTRUCTIONS, ...this.upstreams.flatMap(instructionsOf)].join("\n\n");
  }

  /** Notes that the client holds a list from now on. */
  watch(list: ListName): void {
    this.#fetched.add(list);
  }

  listTools(): Fields[] {
    // A server that was down gets another chance, and is announced when it has come up.
    if (this.#fetched.has("tools")) this.#connectAll();
    this.watch("tools");
    return this.#workspace.listTools();
  }

  /** `hasLinks` is whether the client's version of the protocol knows `resource_link`. */
  async callTool(
    name: string,
    input: Fields,
    exchange: Exchange,
    hasLinks: boolean,
  ): Promise<ToolResult> {
    const result = await this.#workspace.call(name, input, exchange);
    const links = this.outbox.takeUntold().map((file) =>
      hasLinks
        ? { type: "resource_link", ...file }
        : textPart(`${file.name} is the resource ${file.uri}`)
    );
    const notices = [...this.#notices].map((notice) => textPart(`[${notice}]`));
    this.#notices.clear();
    for (const upstream of this.#late) {
      notices.push(...instructionsOf(upstream).map(textPart));
      if (upstream.instructions) this.#late.delete(upstream);
    }
    return { ...result, content: [...result.content, ...links, ...notices] };
  }

  ask(request: Message, signal: AbortSignal): Promise<Fields> {
    return this.downstream!.ask!(request, signal);
  }

  onLog(params: Fields): void {
    this.downstream?.log?.(params);
  }

  onChange(list: ListName): void {
    if (this.#closed) return;
    if (list === "tools") this.#workspace.serverTools.update(this.upstreams);
    if (this.#fetched.has(list)) this.downstream?.announce(list);
  }

  onTrouble(text: string): void {
    this.settings.log(text);
    this.#notices.add(text);
  }

  async close(): Promise<void> {
    await (this.#closed ??= Promise.allSettled([
      this.#workspace.sandbox.destroy(),
      ...this.upstreams.map((upstream) => upstream.close()),
    ]));
  }

  #connectAll(): Promise<unknown> {
    return Promise.allSettled(this.upstreams.map((upstream) => upstream.connect()));
  }
}
