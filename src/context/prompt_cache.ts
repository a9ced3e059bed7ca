/**
 * A language model middleware that fits `wrapLanguageModel` of AI SDK 6 and 7.
 * @internal
 */
export interface PromptCacheMiddleware {
  /** The version of the middleware interface. */
  readonly specificationVersion: "v3";
  /** Gives the request with cache markers added. */
  transformParams<Params extends { prompt: unknown }>(options: { params: Params }): Promise<Params>;
  /** Adds the cache's counts to the result's `providerMetadata`. */
  wrapGenerate<Result>(options: { doGenerate(): PromiseLike<Result> }): Promise<Result>;
  /** Adds them to the stream's last part. */
  wrapStream<Result extends { stream: ReadableStream }>(
    options: { doStream(): PromiseLike<Result> },
  ): Promise<Result>;
}

interface Markable {
  providerOptions?: Record<string, Record<string, unknown> | undefined>;
}

interface PromptPart extends Markable {
  type: string;
  output?: Markable & { value?: unknown };
}

interface PromptMessage extends Markable {
  role: string;
  content: string | PromptPart[];
}

interface Request extends Markable {
  prompt: PromptMessage[];
  tools?: Markable[];
}

const MAX_MARKERS = 4;

function markersOn(...holders: (Markable | undefined)[]): { ttl?: string }[] {
  return holders.flatMap((holder) => {
    const options = holder?.providerOptions?.anthropic;
    return options?.cacheControl ?? options?.cache_control ?? [];
  });
}

function markersIn(message: PromptMessage): { ttl?: string }[] {
  const parts = typeof message.content === "string" ? [] : message.content;
  const outputs = parts.flatMap(({ output }) =>
    Array.isArray(output?.value) ? [output, ...output.value] : [output]
  );
  return markersOn(message, ...parts, ...outputs);
}

/** Anthropic takes no marker on a thinking block. */
function canMark(message: PromptMessage): boolean {
  const last = message.content.at(-1);
  if (typeof last === "object" && last.type.startsWith("reasoning")) return false;
  return last !== undefined && markersIn(message).length === 0;
}

function mark(message: PromptMessage): PromptMessage {
  const anthropic = { ...message.providerOptions?.anthropic, cacheControl: { type: "ephemeral" } };
  return { ...message, providerOptions: { ...message.providerOptions, anthropic } };
}

function addMarkers(request: Request): PromptMessage[] {
  const { prompt, tools = [] } = request;
  const automatic = markersOn(request);
  const taken = automatic.length + markersOn(...tools).length + prompt.flatMap(markersIn).length;
  // A five-minute marker must not come before a one-hour one.
  const lasts = (markers: { ttl?: string }[]): boolean => markers.some(({ ttl }) => ttl === "1h");
  const after = lasts(automatic) ? Infinity : prompt.findLastIndex((one) => lasts(markersIn(one)));
  const wanted = new Set([
    automatic.length > 0 ? -1 : prompt.length - 1,
    prompt.findLastIndex(({ role }) => role === "system"),
    // Where the previous request ended: the cache looks back only 20 blocks from a marker.
    prompt.findLastIndex(({ role }) => role === "assistant") - 1,
  ]);
  const chosen = [...wanted].filter((index) => index > after && canMark(prompt[index]))
    .slice(0, Math.max(0, MAX_MARKERS - taken));
  return prompt.map((message, index) => chosen.includes(index) ? mark(message) : message);
}

/** A result, or the part that ends a stream. */
interface Counted {
  usage?: { inputTokens?: { cacheRead?: number; cacheWrite?: number } };
  providerMetadata?: Record<string, object | undefined>;
}

/** Repeats the counts in `providerMetadata`, where bashkit documents them. */
function withCounts<Result>(result: Result): Result {
  const { usage, providerMetadata } = result as Counted;
  const { cacheRead, cacheWrite } = usage?.inputTokens ?? {};
  if ((cacheRead ?? cacheWrite) === undefined) return result;
  const counts = {
    cacheReadInputTokens: cacheRead ?? 0,
    cacheCreationInputTokens: cacheWrite ?? 0,
  };
  const anthropic = { ...counts, ...providerMetadata?.anthropic };
  return { ...result, providerMetadata: { ...providerMetadata, anthropic } };
}

/**
 * Turns on Anthropic's prompt cache. It marks the system prompt, the end of the previous request
 * and the end of this one, as far as the caller's own markers leave room among the four allowed.
 */
export const anthropicPromptCacheMiddleware: PromptCacheMiddleware = {
  specificationVersion: "v3",
  transformParams: ({ params }) =>
    Promise.resolve({ ...params, prompt: addMarkers(params as Request) }),
  wrapGenerate: async ({ doGenerate }) => withCounts(await doGenerate()),
  async wrapStream({ doStream }) {
    const result = await doStream();
    const counting = new TransformStream({
      transform: (part, controller) => controller.enqueue(withCounts(part)),
    });
    return { ...result, stream: result.stream.pipeThrough(counting) };
  },
};

/** {@linkcode anthropicPromptCacheMiddleware} under the version field that AI SDK 5 reads. */
export const anthropicPromptCacheMiddlewareV2: PromptCacheMiddleware & {
  /** The version of the middleware interface. */
  readonly middlewareVersion: "v2";
} = { ...anthropicPromptCacheMiddleware, middlewareVersion: "v2" };
