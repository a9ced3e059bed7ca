// The ways to do a job. Each runs in the real `generateText` loop, until the user has the result.
import { generateText, type LanguageModel, stepCountIs, tool, type ToolSet } from "ai";
import { z } from "zod";
import { scriptedModel, type Step } from "../../examples/scripted_model.ts";
import { createBashTools, offloadToolOutputs, type Receipt, SYSTEM_PROMPT } from "../../mod.ts";
import { baselineTools } from "./baseline.ts";
import { countDefinitions, countTraffic } from "./count.ts";
import type { Job } from "./jobs.ts";

export interface Flow {
  name: string;
  instructions?: string;
  tools(job: Job, deliver: (content: string) => void): Promise<ToolSet>;
  script(job: Job): Step[];
}

const LOAD_DESCRIPTION = "Get the source data.";
const LOAD = { tool: "loadData", input: {} };

function dataTools({ source }: Job) {
  const inputSchema = z.object({});
  return { loadData: tool({ description: LOAD_DESCRIPTION, inputSchema, execute: () => source }) };
}

function sinkInto(deliver: (content: string) => void) {
  return {
    sink: ({ content }: { content: string }) => deliver(content),
    maxOutputLength: Infinity,
  };
}

export async function offloadingTools(data: ToolSet, deliver: (content: string) => void) {
  const { tools, sandbox } = await createBashTools({ sink: sinkInto(deliver), toolApproval: {} });
  return { ...offloadToolOutputs(data, { sandbox }), ...tools };
}

export async function commandTools(toolCommands: ToolSet, deliver: (content: string) => void) {
  return (await createBashTools({ sink: sinkInto(deliver), toolCommands, toolApproval: {} })).tools;
}

export const bash = (command: string) => ({ tool: "bash", input: { command } });

/** The command that transforms the file named in the latest receipt. */
export function transform({ filter, outputFile }: Job, results: unknown[]): string {
  return `cat ${(results.at(-1) as Receipt).path} | ${filter} > ${outputFile}`;
}

const threeSteps = (job: Job): Step[] => [
  LOAD,
  (results) => bash(transform(job, results)),
  { tool: "sendFileToUser", input: { path: job.outputFile } },
];

/** How a model without a workspace delivers: it types the result. */
export const sendToUser = (deliver: (content: string) => void) =>
  tool({
    description: "Send the user the result.",
    inputSchema: z.object({ content: z.string() }),
    execute: ({ content }) => (deliver(content), { sent: true }),
  });

export const INLINE: Flow = {
  name: "Inline",
  tools: (job, deliver) => Promise.resolve({ ...dataTools(job), sendToUser: sendToUser(deliver) }),
  script: ({ expected }) => [LOAD, { tool: "sendToUser", input: { content: expected } }],
};

export const BASELINE: Flow = {
  name: "just-bash-io flow",
  instructions: SYSTEM_PROMPT,
  async tools(job, deliver) {
    const { sendFileToUser } = await commandTools({}, deliver);
    const descriptions = { loadData: LOAD_DESCRIPTION, sendFileToUser: sendFileToUser.description };
    return await baselineTools(job, descriptions, deliver);
  },
  script: threeSteps,
};

const THREE_STEPS: Flow = {
  name: "Sluice, 3 steps",
  instructions: SYSTEM_PROMPT,
  tools: (job, deliver) => offloadingTools(dataTools(job), deliver),
  script: threeSteps,
};

export const TWO_STEPS: Flow = {
  ...THREE_STEPS,
  name: "Sluice, 2 steps",
  script: (
    job,
  ) => [LOAD, (results) => bash(`${transform(job, results)} && send ${job.outputFile}`)],
};

export const ONE_STEP: Flow = {
  name: "Sluice, 1 step",
  instructions: SYSTEM_PROMPT,
  tools: (job, deliver) => commandTools(dataTools(job), deliver),
  script: ({ filter, outputFile }) => [
    bash(`tool loadData | ${filter} > ${outputFile} && send ${outputFile}`),
  ],
};

export const FLOWS = [INLINE, BASELINE, THREE_STEPS, TWO_STEPS, ONE_STEP];

const MAX_STEPS = 8;

/** Runs a flow with any model. `isExact`: the user got the expected text, once. */
export async function runFlow(flow: Flow, job: Job, model: LanguageModel) {
  const delivered: string[] = [];
  const result = await generateText({
    model,
    instructions: flow.instructions,
    prompt: job.prompt,
    tools: await flow.tools(job, (content) => delivered.push(content)),
    stopWhen: [() => delivered.length > 0, stepCountIs(MAX_STEPS)],
  });
  return { result, isExact: delivered.length === 1 && delivered[0] === job.expected };
}

/** Counts a flow's tokens with the scripted model. Throws unless the output is exact. */
export async function measure(flow: Flow, job: Job) {
  const last = (results: unknown[]) => JSON.stringify(results.at(-1)).slice(0, 500);
  const model = scriptedModel([...flow.script(job), last]);
  const { result, isExact } = await runFlow(flow, job, model);
  if (!isExact) throw new Error(`${flow.name} gave a wrong output for ${job.name}. ${result.text}`);
  return {
    tokens: countTraffic(model),
    definitions: countDefinitions(model.requests[0]),
    steps: model.requests.length,
  };
}
