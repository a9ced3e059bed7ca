// A stand-in for a language model that follows a script. It needs no key and no network, and runs
// in the real `generateText` and `streamText` loops of AI SDK 6 and 7.

/** A tool call for the model to make. */
export interface ScriptedCall {
  tool: string;
  input: unknown;
}

/** One reply: the final text, one tool call, or several calls in parallel. */
export type Reply = string | ScriptedCall | ScriptedCall[];

/** What the AI SDK sends to a model. */
export interface ModelRequest {
  prompt: { role: string; content: unknown }[];
  tools?: { name: string; description?: string; inputSchema?: unknown }[];
}

/** A reply, or a function that writes it from the tool results that the model has seen so far. */
export type Step = Reply | ((results: unknown[], request: ModelRequest) => Reply);

type Part =
  | { type: "text"; text: string }
  | { type: "tool-call"; toolCallId: string; toolName: string; input: string };

/** The value of each tool result in a request, as the model reads it. */
export function toolResults({ prompt }: ModelRequest): unknown[] {
  return prompt.filter(({ role }) => role === "tool")
    .flatMap(({ content }) => content as { output?: { value?: unknown } }[])
    .map(({ output }) => output?.value);
}

function toParts(reply: Reply, turn: number): Part[] {
  if (typeof reply === "string") return [{ type: "text", text: reply }];
  return [reply].flat().map(({ tool, input }, i) => ({
    type: "tool-call",
    toolCallId: `call_${turn}_${i}`,
    toolName: tool,
    input: JSON.stringify(input),
  }));
}

function toChunks(part: Part) {
  if (part.type !== "text") return [part];
  return [
    { type: "text-start" as const, id: "text" },
    { type: "text-delta" as const, id: "text", delta: part.text },
    { type: "text-end" as const, id: "text" },
  ];
}

/**
 * Creates a model that gives the replies of `steps` in turn, and records the traffic in
 * `requests` and `replies`. The usage that it reports is the same for every step.
 */
export function scriptedModel(steps: readonly Step[], { inputTokens = 0, outputTokens = 0 } = {}) {
  const requests: ModelRequest[] = [];
  const replies: Reply[] = [];

  function answer(request: ModelRequest) {
    const step = steps[requests.length];
    requests.push(request);
    if (step === undefined) throw new Error(`The script has no step ${requests.length}`);
    const reply = typeof step === "function" ? step(toolResults(request), request) : step;
    replies.push(reply);
    const unified = typeof reply === "string" ? "stop" as const : "tool-calls" as const;
    return {
      // A longer history gives other ids, so that they stay unique over several generations.
      content: toParts(reply, request.prompt.length),
      finishReason: { unified, raw: undefined },
      usage: {
        inputTokens: { total: inputTokens, noCache: inputTokens, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: outputTokens, text: outputTokens, reasoning: 0 },
      },
      warnings: [],
    };
  }

  return {
    specificationVersion: "v3" as const,
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    requests,
    replies,
    doGenerate: (request: ModelRequest) => Promise.resolve(answer(request)),
    doStream(request: ModelRequest) {
      const { content, finishReason, usage } = answer(request);
      const chunks = [
        ...content.map(toChunks).flat(),
        { type: "finish" as const, finishReason, usage },
      ];
      const stream = new ReadableStream<typeof chunks[number]>({
        start(controller) {
          for (const chunk of chunks) controller.enqueue(chunk);
          controller.close();
        },
      });
      return Promise.resolve({ stream });
    },
  };
}
