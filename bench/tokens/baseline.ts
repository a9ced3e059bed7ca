// just-bash-io as its README describes it: bash-tool's three tools on stock just-bash, a receipt
// with ten lines, and a sink tool. Where the README gives no wording, ours stands in.
import { tool, type ToolSet } from "ai";
import { createBashTool } from "bash-tool";
import { Bash } from "just-bash";
import { z } from "zod";
import type { Job } from "./jobs.ts";

export async function baselineTools(
  job: Job,
  descriptions: { loadData: string; sendFileToUser: string },
  deliver: (content: string) => void,
): Promise<ToolSet> {
  const files = { "/workspace/.keep": "" };
  const bash = new Bash({ cwd: "/workspace", files, defenseInDepth: false });
  const { tools } = await createBashTool({ sandbox: bash, destination: "/workspace" });
  return {
    loadData: tool({
      description: descriptions.loadData,
      inputSchema: z.object({}),
      async execute() {
        const path = "/workspace/data/loadData_1.txt";
        await bash.writeFile(path, job.source);
        const lines = job.source.split("\n");
        return {
          offloaded: true,
          path,
          characterCount: job.source.length,
          lineCount: lines.length,
          preview: lines.slice(0, 10).join("\n").slice(0, 800),
          previewTruncated: true,
          hint:
            `The full result was saved to ${path}. Use the bash tool to inspect and process it.`,
        };
      },
    }),
    ...tools as unknown as ToolSet,
    sendFileToUser: tool({
      description: descriptions.sendFileToUser,
      inputSchema: z.object({ path: z.string() }),
      async execute(input) {
        const path = bash.fs.resolvePath("/workspace", input.path);
        const content = await bash.readFile(path);
        deliver(content);
        return { sent: true, path, characterCount: content.length };
      },
    }),
  };
}
