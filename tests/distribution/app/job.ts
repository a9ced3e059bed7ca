// The main job, as an application that installed the package writes it.
import {
  createBashTools,
  createVirtualSandbox,
  type Engines,
  offloadToolOutputs,
  parseSkillMetadata,
} from "@sluice/sluice";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import { ENGINE_COMMANDS, LIBRARY_COMMANDS } from "./commands.ts";
import { scriptedModel } from "./scripted_model.ts";

const TRANSFORM = `jq -r '.[] | [.barn, .litres] | @csv' data/listCows_1.json | python3 -c "
import collections, csv, sys
total = collections.Counter()
for barn, litres in csv.reader(sys.stdin): total[barn] += int(litres)
for barn in sorted(total): print(f'| {barn} | {total[barn]} |')
" > report.md`;

async function mainJob(engines?: Engines): Promise<string> {
  const delivered: string[] = [];
  const { tools, bash } = await createBashTools({
    engines,
    sink: { sink: ({ content }) => void delivered.push(content) },
  });
  const listCows = tool({
    inputSchema: z.object({}),
    execute: () => Array.from({ length: 1000 }, (_, i) => ({ barn: "AB"[i % 2], litres: i })),
  });
  const model = scriptedModel([
    { tool: "listCows", input: {} },
    { tool: "bash", input: { command: TRANSFORM } },
    { tool: "sendFileToUser", input: { path: "report.md" } },
    (results) => JSON.stringify(results.slice(1)),
  ]);
  const { text } = await generateText({
    model,
    tools: { ...offloadToolOutputs({ listCows }, { bash }), ...tools },
    prompt: "Sum the milk by barn.",
    stopWhen: stepCountIs(4),
  });
  return delivered[0] ?? text;
}

/** The main job's report, followed by whatever else does not work. */
export async function everything(engines?: Engines): Promise<string> {
  const sandbox = createVirtualSandbox({ engines });
  let report = await mainJob(engines);
  for (const [command, expected] of [...Object.values(ENGINE_COMMANDS), ...LIBRARY_COMMANDS]) {
    const { stdout, stderr } = await sandbox.exec(command);
    if (stdout !== expected) report += `${command}: ${stdout}${stderr}`;
  }
  parseSkillMetadata("---\nname: a\ndescription: b\n---", "a/SKILL.md");
  return report;
}
