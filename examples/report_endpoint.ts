// The HTTP endpoint that the Deno Deploy and Cloudflare Worker examples share.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createBashTools, type Engines, offloadToolOutputs, SYSTEM_PROMPT } from "@sluice/sluice";
import { generateText, type LanguageModel, stepCountIs, tool } from "ai";
import { z } from "zod";
import { listMilkings, PROMPT, scriptedAnalyst } from "./dairy.ts";

/** Without a key, a scripted model answers. */
export interface Settings {
  ANTHROPIC_API_KEY?: string;
  OPENAI_API_KEY?: string;
  /** Replaces the provider's default model. */
  MODEL?: string;
  /** Replaces the provider's address, for a gateway. */
  MODEL_BASE_URL?: string;
}

function chooseModel(settings: Settings): LanguageModel {
  const { ANTHROPIC_API_KEY, OPENAI_API_KEY, MODEL, MODEL_BASE_URL: baseURL } = settings;
  if (ANTHROPIC_API_KEY) {
    return createAnthropic({ apiKey: ANTHROPIC_API_KEY, baseURL })(MODEL ?? "claude-haiku-4-5");
  }
  if (OPENAI_API_KEY) {
    return createOpenAI({ apiKey: OPENAI_API_KEY, baseURL }).chat(MODEL ?? "gpt-4.1-mini");
  }
  return scriptedAnalyst();
}

const dataTools = {
  listMilkings: tool({
    description: "List this month's milk yield for each cow and day.",
    inputSchema: z.object({}),
    execute: () => listMilkings(450),
  }),
};

const Body = z.object({ prompt: z.string().min(1).default(PROMPT) });

function parseBody(text: string) {
  try {
    return Body.parse(JSON.parse(text || "{}"));
  } catch {
    return undefined;
  }
}

/** Answers `POST { prompt? }` with `{ answer, files }`. Each request has a workspace of its own. */
export async function handleReport(
  request: Request,
  settings: Settings,
  engines?: Engines,
): Promise<Response> {
  const usage = 'POST JSON such as {"prompt": "Which barn gave the most milk?"}\n';
  if (request.method !== "POST") {
    return new Response(usage, { status: 405, headers: { allow: "POST" } });
  }
  const body = parseBody(await request.text());
  if (!body) return new Response(usage, { status: 400 });

  const files: { fileName: string; content: string }[] = [];
  const { tools, sandbox } = await createBashTools({
    engines,
    sink: { sink: ({ fileName, content }) => files.push({ fileName, content }) },
  });
  try {
    const { text } = await generateText({
      model: chooseModel(settings),
      instructions: SYSTEM_PROMPT,
      prompt: body.prompt,
      tools: { ...offloadToolOutputs(dataTools, { sandbox }), ...tools },
      stopWhen: stepCountIs(10),
      abortSignal: request.signal,
    });
    return Response.json({ answer: text, files });
  } finally {
    await sandbox.destroy();
  }
}
