// The HTTP endpoint that the Deno Deploy and Cloudflare Worker examples share.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import {
  createBashTools,
  type Engines,
  offloadToolOutputs,
  openVirtualSandbox,
  type PersistentSandbox,
  SYSTEM_PROMPT,
  WorkspaceConflictError,
  type WorkspaceStore,
} from "@sluice/sluice";
import { generateText, type LanguageModel, type ModelMessage, stepCountIs, tool } from "ai";
import { z } from "zod";
import { listMilkings, PROMPT, scriptedAnalyst, scriptedFollowUp } from "./dairy.ts";

/** Without a key, a scripted model answers. */
export interface Settings {
  ANTHROPIC_API_KEY?: string;
  OPENAI_API_KEY?: string;
  /** Replaces the provider's default model. */
  MODEL?: string;
  /** Replaces the provider's address, for a gateway. */
  MODEL_BASE_URL?: string;
}

/** What the platform supplies. */
export interface Platform {
  settings: Settings;
  store: WorkspaceStore;
  engines?: Engines;
}

const DAY_MS = 86_400_000;
/** In the workspace, so that one save stores a receipt and its file, or neither. */
const HISTORY = "/var/chat/messages.json";

function providerModel(settings: Settings): LanguageModel | undefined {
  const { ANTHROPIC_API_KEY, OPENAI_API_KEY, MODEL, MODEL_BASE_URL: baseURL } = settings;
  if (ANTHROPIC_API_KEY) {
    return createAnthropic({ apiKey: ANTHROPIC_API_KEY, baseURL })(MODEL ?? "claude-haiku-4-5");
  }
  if (OPENAI_API_KEY) {
    return createOpenAI({ apiKey: OPENAI_API_KEY, baseURL }).chat(MODEL ?? "gpt-4.1-mini");
  }
  return undefined;
}

const dataTools = {
  listMilkings: tool({
    description: "List this month's milk yield for each cow and day.",
    inputSchema: z.object({}),
    execute: () => listMilkings(450),
  }),
};

const Body = z.object({ prompt: z.string().min(1).default(PROMPT), chat: z.uuid().optional() });

function parseBody(text: string) {
  try {
    return Body.parse(JSON.parse(text || "{}"));
  } catch {
    return undefined;
  }
}

async function takeTurn(
  sandbox: PersistentSandbox,
  prompt: string,
  settings: Settings,
  abortSignal: AbortSignal,
) {
  const files: { fileName: string; content: string }[] = [];
  const { tools } = await createBashTools({
    sandbox,
    sink: { sink: ({ fileName, content }) => files.push({ fileName, content }) },
    toolApproval: {}, // your approval policy; {} says that there is none
  });
  const history = sandbox.restored ? JSON.parse(await sandbox.readFile(HISTORY)) : [];
  const messages: ModelMessage[] = [...history, { role: "user", content: prompt }];
  const { text, responseMessages } = await generateText({
    model: providerModel(settings) ?? (sandbox.restored ? scriptedFollowUp() : scriptedAnalyst()),
    instructions: SYSTEM_PROMPT,
    messages,
    tools: { ...offloadToolOutputs(dataTools, { sandbox }), ...tools },
    stopWhen: stepCountIs(10),
    abortSignal,
  });
  await sandbox.writeFile(HISTORY, JSON.stringify([...messages, ...responseMessages]));
  await sandbox.save();
  return { chat: sandbox.id, answer: text, files };
}

/**
 * Answers `POST { prompt?, chat? }` with `{ chat, answer, files }`. A request without `chat` gets
 * a new workspace. One that repeats the `chat` of an answer goes on there, on any instance.
 */
export async function handleReport(request: Request, platform: Platform): Promise<Response> {
  const usage = 'POST JSON such as {"prompt": "Which barn gave the most milk?"}\n';
  if (request.method !== "POST") {
    return new Response(usage, { status: 405, headers: { allow: "POST" } });
  }
  const body = parseBody(await request.text());
  if (!body) return new Response(usage, { status: 400 });

  // The id is the chat's only key, so the server draws it. With sign-in, prefix the user's id.
  const id = body.chat ?? crypto.randomUUID();
  const { settings, store, engines } = platform;
  const sandbox = await openVirtualSandbox({ id, store, engines, ttl: DAY_MS });
  try {
    if (body.chat && !sandbox.restored) {
      return new Response("This chat does not exist, or has expired.\n", { status: 404 });
    }
    return Response.json(await takeTurn(sandbox, body.prompt, settings, request.signal));
  } catch (error) {
    if (!(error instanceof WorkspaceConflictError)) throw error;
    return new Response("Another request changed this chat first. Ask again.\n", { status: 409 });
  } finally {
    await sandbox.destroy();
  }
}
