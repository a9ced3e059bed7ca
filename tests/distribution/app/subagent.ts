// Prints what a sub-agent comes to under each approval policy, and what its tool has seen.
import { createTaskTool } from "@sluice/sluice";
import { z } from "zod";
import { scriptedModel } from "./scripted_model.ts";

for (const policy of ["approved", "denied", "user-approval"] as const) {
  const seen: unknown[] = [];
  let messages: unknown[] = [];
  const execute = (_: unknown, { context }: { context: unknown }) => seen.push(context);
  const Task = createTaskTool({
    model: scriptedModel([{ tool: "book", input: {} }, "Done."]),
    tools: { book: { inputSchema: z.object({}), execute } },
    toolApproval: { book: policy },
    toolsContext: { book: "u1" },
    streamWriter: { write: ({ data }) => messages = data.messages ?? messages },
  });
  const task = { description: "Book", prompt: "Go", subagent_type: "general-purpose" };
  const outcome = await Task.execute(task);
  const ending = "error" in outcome ? /needs approval/.exec(outcome.error)?.[0] : messages.length;
  console.log(`${policy}: ${JSON.stringify(seen)} ${ending}`);
}
