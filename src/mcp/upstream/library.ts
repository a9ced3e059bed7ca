// The prompts and resources of all servers, as one server's.
import { messageOf } from "../../core/errors.ts";
import {
  codeOf,
  ERROR_CODES,
  type Exchange,
  type Fields,
  type Message,
  type Named,
  protocolError,
  type ToolResult,
} from "../protocol.ts";
import { Names } from "./names.ts";
import type { Upstream } from "./upstream.ts";

/** By the member that holds the list. */
const LISTINGS = {
  prompts: { capability: "prompts", method: "listPrompts" },
  resources: { capability: "resources", method: "listResources" },
  resourceTemplates: { capability: "resources", method: "listResourceTemplates" },
} as const;
/** One server that hangs must not keep the others' lists from the client. */
const LIST_TIMEOUT_MS = 20_000;
/** Goes before a URI that several servers use, as `sluice://server/NAME/URI`. */
const QUALIFIER = "sluice://server/";

function qualifierOf({ settings }: Upstream): string {
  return `${QUALIFIER}${encodeURIComponent(settings.name)}/`;
}

export class Library {
  readonly #prompts = new Names();
  /** The servers that have listed or linked each URI or template. */
  readonly #owners = new Map<string, Set<Upstream>>();

  constructor(
    private readonly upstreams: readonly Upstream[],
    private readonly log: (line: string) => void,
  ) {}

  async listPrompts(exchange: Exchange): Promise<Fields[]> {
    return (await this.#list("prompts", exchange))
      .map(({ upstream, item }) => ({ ...item, name: this.#prompts.nameFor(upstream, item.name) }));
  }

  async listResources(
    member: "resources" | "resourceTemplates",
    exchange: Exchange,
  ): Promise<Fields[]> {
    const key = member === "resources" ? "uri" : "uriTemplate";
    const listed = await this.#list(member, exchange);
    for (const { upstream, item } of listed) this.#own(upstream, item[key]);
    return listed.map(({ upstream, item }) =>
      this.#owners.get(String(item[key]))!.size === 1
        ? item
        : { ...item, [key]: qualifierOf(upstream) + item[key] }
    );
  }

  /** Remembers whose resources a result links to, since they need not be in any list. */
  noteLinks(upstream: Upstream, { content }: ToolResult): void {
    for (const { type, uri } of content) if (type === "resource_link") this.#own(upstream, uri);
  }

  async getPrompt({ method, params }: Message<Named>, exchange: Exchange): Promise<Fields> {
    const { upstream, name } = await this.#findPrompt(params.name, exchange);
    return await upstream.request({ method, params: { ...params, name } }, exchange);
  }

  async readResource(given: string, exchange: Exchange): Promise<{ contents: Fields[] }> {
    const { upstream, uri } = await this.#findResource(given, exchange);
    const result = await upstream.request({ method: "resources/read", params: { uri } }, exchange);
    const contents = (result.contents as Fields[])
      .map((item) => item.uri === uri ? { ...item, uri: given } : item);
    return { ...result, contents };
  }

  async complete(
    { method, params }: Message<{ ref: { name?: string; uri: string } }>,
    exchange: Exchange,
  ): Promise<Fields> {
    const { ref } = params;
    const { upstream, ...own } = ref.name === undefined
      ? await this.#findResource(ref.uri, exchange)
      : await this.#findPrompt(ref.name, exchange);
    if (!upstream.capabilities.completions) return { completion: { values: [] } };
    return await upstream.request(
      { method, params: { ...params, ref: { ...ref, ...own } } },
      exchange,
    );
  }

  async #list(
    member: keyof typeof LISTINGS,
    { signal }: Exchange,
  ): Promise<{ upstream: Upstream; item: Named }[]> {
    const { capability, method } = LISTINGS[member];
    const able = this.upstreams.filter(({ capabilities }) => capabilities[capability]);
    const options = { signal, timeout: LIST_TIMEOUT_MS, cacheMode: "bypass" } as const;
    const lists = await Promise.all(able.map(async (upstream) => {
      try {
        const list = await upstream.use((client) => client[method](undefined, options), { signal });
        return (list[member] as Named[]).map((item) => ({ upstream, item }));
      } catch (error) {
        signal?.throwIfAborted();
        if (codeOf(error) !== ERROR_CODES.methodNotFound) {
          this.log(`The ${member} of "${upstream.settings.name}" are missing: ${messageOf(error)}`);
        }
        return [];
      }
    }));
    return lists.flat();
  }

  #own(upstream: Upstream, uri: unknown): void {
    const owners = this.#owners.get(String(uri)) ?? new Set();
    this.#owners.set(String(uri), owners.add(upstream));
  }

  async #findPrompt(name: string, exchange: Exchange) {
    if (!this.#prompts.originOf(name)) await this.listPrompts(exchange);
    const origin = this.#prompts.originOf(name);
    if (!origin) throw protocolError(ERROR_CODES.invalidParams, `There is no prompt "${name}".`);
    return origin;
  }

  /** The servers that know a URI itself, or else a template that begins as it does. */
  #ownersOf(uri: string): Upstream[] {
    const fits = (template: string) =>
      template.includes("{") && uri.startsWith(template.slice(0, template.indexOf("{")));
    const byTemplate = () => [...this.#owners].flatMap(([key, of]) => fits(key) ? [...of] : []);
    return [...this.#owners.get(uri) ?? new Set(byTemplate())];
  }

  async #findResource(
    uri: string,
    exchange: Exchange,
  ): Promise<{ upstream: Upstream; uri: string }> {
    const named = this.upstreams.find((upstream) => uri.startsWith(qualifierOf(upstream)));
    if (named) return { upstream: named, uri: uri.slice(qualifierOf(named).length) };
    const able = this.upstreams.filter(({ capabilities }) => capabilities.resources);
    if (able.length > 1 && !this.#owners.has(uri)) {
      await this.listResources("resources", exchange);
      await this.listResources("resourceTemplates", exchange);
    }
    const owners = able.length > 1 ? this.#ownersOf(uri) : able;
    if (owners.length === 1) return { upstream: owners[0], uri };
    if (owners.length === 0) {
      throw protocolError(ERROR_CODES.resourceNotFound, `No server has the resource ${uri}.`);
    }
    const choices = owners.map((upstream) => qualifierOf(upstream) + uri).join(" or ");
    throw protocolError(ERROR_CODES.invalidParams, `Several servers have ${uri}. Use ${choices}.`);
  }
}
