// Checked by the compiler, never run.
import * as v7 from "ai";
import * as v6 from "ai-v6";
import { z } from "zod";
import { scriptedModel } from "../../examples/scripted_model.ts";
import { createMemoryStore, createSluice } from "../../mod.ts";

const model = scriptedModel([]);
const { signal } = new AbortController();
const own = { inputSchema: z.object({ barn: z.string() }), execute: () => ({ rows: [1] }) };

{
  const messages: v7.UIMessage[] = [];
  const turn = await createSluice().open({ id: "c", messages, signal });
  await v7.generateText({ model, ...turn.settings });
  turn.respond(v7.streamText({ model, ...turn.settings }), {
    onEnd: ({ messages }) => messages satisfies v7.UIMessage[],
  });
  const agent = new v7.ToolLoopAgent({ model, ...turn.settings });
  turn.respond(await agent.stream(turn.settings));
}

{
  const sluice = createSluice({
    tools: {
      own: v7.tool(own),
      client: v7.tool({ inputSchema: z.object({}), outputSchema: z.string() }),
    },
    store: createMemoryStore(),
    sink: ({ bytes, url }, { user }) => [new Blob([bytes]), url, user],
    toolApproval: { own: "user-approval" },
  });
  const messages: v7.ModelMessage[] = [];
  const turn = await sluice.open({ id: "c", messages, signal });
  const { staticToolResults, responseMessages } = await v7.generateText({
    model,
    ...turn.settings,
  });
  [...turn.messages, ...responseMessages] satisfies v7.ModelMessage[];
  for (const result of staticToolResults) {
    if (result.toolName === "bash") result.input.command satisfies string;
    if (result.toolName === "own") result.input.barn satisfies string;
  }
  v7.streamText({ model, ...turn.settings, telemetry: { functionId: "chat" }, temperature: 0 });
  await new v7.ToolLoopAgent({ model, ...turn.settings }).generate(turn.settings);
}

{
  const mine = v7.tool({ ...own, contextSchema: z.object({ token: z.string() }) });
  const sluice = createSluice({
    tools: { mine },
    toolApproval: ({ toolCall }) => toolCall.toolName,
  });
  const messages = [{ role: "user", content: "Hi" }];
  const toolsContext = { mine: { token: "t" } };
  const turn = await sluice.open({ messages, toolsContext, runtimeContext: { role: "admin" } });
  await v7.generateText({
    model,
    ...turn.settings,
    prepareStep: ({ runtimeContext }) => void runtimeContext.role,
  });
  new v7.ToolLoopAgent({ model, ...turn.settings });
  // @ts-expect-error: the tool needs its context
  await v7.generateText({ model, ...(await sluice.open({ messages })).settings });
}

{
  const turn = await createSluice({ tools: {} as v7.ToolSet }).open({ messages: [] });
  v7.streamText({ model, ...turn.settings });
}

{
  const messages: v6.UIMessage[] = [];
  const turn = await createSluice({ tools: { own: v6.tool(own) } }).open({ id: "c", messages });
  await v6.generateText({ model, ...turn.settings });
  turn.respond(v6.streamText({ model, ...turn.settings }));
  turn.respond(await new v6.ToolLoopAgent({ model, ...turn.settings }).stream(turn.settings));
}
