import { mkdirSync, writeFileSync } from "node:fs";
import {
  createAgentTools,
  createTaskTool,
  createTaskToolWithProfiles,
  createVirtualSandbox,
  pruneMessagesByTokens,
  type SubagentEventData,
} from "@sluice/sluice";
import {
  createUIMessageStream,
  generateText,
  readUIMessageStream,
  stepCountIs,
  streamText,
} from "ai";
import { scriptedModel } from "../../../examples/scripted_model.ts";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "../../../src/core/assert.ts";
import { calling, readBy, type Samples, systemPromptOf, toolsOfferedTo } from "./world.ts";

const toolsOnNotes = () =>
  createAgentTools(createVirtualSandbox({ files: { "notes.txt": "Use plural nouns." } })).tools;
const readsNotes = () => calling(["Read", { file_path: "notes.txt" }]);
const delegating = (input: object) =>
  calling(["Task", { description: "Study the notes", prompt: "What do they advise?", ...input }]);

export const samples: Samples = {
  async "Sub-agents with Task Tool"() {
    const sandboxTools = toolsOnNotes();
    const cheapModel = readsNotes();

    const taskTool = createTaskTool({
      toolApproval: {}, // Only AI SDK 7 needs this line.
      model: scriptedModel([]),
      tools: sandboxTools,
      subagentTypes: {
        research: {
          model: cheapModel,
          systemPrompt: "Look things up, and change nothing.",
          tools: ["Read", "Grep", "Glob"],
        },
        coding: { systemPrompt: "Write tidy code.", tools: ["Read", "Write", "Edit", "Bash"] },
      },
    });
    const allTools = { ...sandboxTools, Task: taskTool };
    const lead = delegating({ subagent_type: "research" });

    await generateText({ model: lead, tools: allTools, prompt: "Go", stopWhen: stepCountIs(2) });
    assertEquals(toolsOfferedTo(cheapModel), ["Glob", "Grep", "Read"]);
    assertEquals(systemPromptOf(cheapModel), "Look things up, and change nothing.");
    assertStringIncludes(readBy(cheapModel)[0], "plural nouns");
    assertEquals(readBy(lead), ["Done."]);
  },

  async "Dynamic Agents"() {
    const model = readsNotes();
    const tools = {
      Task: createTaskTool({
        toolApproval: {}, // Only AI SDK 7 needs this line.
        model,
        tools: toolsOnNotes(),
      }),
    };

    const lead = delegating({
      subagent_type: "custom",
      system_prompt: "Review for weak spots.",
      tools: ["Read", "Grep", "Glob"],
    });

    await generateText({ model: lead, tools, prompt: "Go", stopWhen: stepCountIs(2) });
    assertEquals(toolsOfferedTo(model), ["Glob", "Grep", "Read"]);
    assertEquals([systemPromptOf(model), readBy(lead)], ["Review for weak spots.", ["Done."]]);
  },

  async "Callbacks of a sub-agent, written inline"() {
    const called: string[] = [];
    const Task = createTaskTool({
      toolApproval: {}, // Only AI SDK 7 needs this line.
      model: readsNotes(),
      tools: toolsOnNotes(),
      stopWhen: [stepCountIs(5), ({ steps }) => steps.length > 3],
      prepareStep: ({ messages }) => ({ messages: pruneMessagesByTokens(messages) }),
      onStepFinish: ({ toolCalls }) => called.push(...toolCalls.map(({ toolName }) => toolName)),
    });

    const lead = delegating({ subagent_type: "general-purpose" });
    await generateText({ model: lead, tools: { Task }, prompt: "Go" });
    assertEquals(called, ["Read"]);
  },

  async "Streaming Sub-agent Activity to UI"() {
    const sandboxTools = toolsOnNotes();
    const lead = delegating({ subagent_type: "research" });

    const stream = createUIMessageStream({
      // deno-lint-ignore require-await
      execute: async ({ writer }) => {
        const taskTool = createTaskTool({
          toolApproval: {}, // Only AI SDK 7 needs this line.
          model: readsNotes(),
          tools: sandboxTools,
          streamWriter: writer,
          subagentTypes: { research: { tools: ["Read"] } },
        });
        const result = streamText({
          model: lead,
          tools: { Task: taskTool },
          prompt: "Go",
          stopWhen: stepCountIs(2),
        });
        writer.merge(result.toUIMessageStream());
      },
    });

    const { parts } = (await Array.fromAsync(readUIMessageStream({ stream }))).at(-1)!;
    const events = parts.flatMap((part) =>
      part.type === "data-subagent" ? part.data as SubagentEventData : []
    );
    assertEquals(events.map(({ event }) => event), ["start", "tool-call", "done", "complete"]);
    assertEquals([events[1].toolName, events[3].messages?.length], ["Read", 3]);
    assert(!JSON.stringify(lead.requests).includes("plural nouns"));
  },

  async "Using with Subagents"({ printed }) {
    const config = { workspace: { notes: "files/notes/", outputs: "files/outputs/" } };
    const sandbox = createVirtualSandbox();
    const { tools } = createAgentTools(sandbox);
    const model = calling(["Write", { file_path: "files/outputs/a.md", content: "Report" }]);

    const taskTool = createTaskTool({
      toolApproval: {}, // Only AI SDK 7 needs this line.
      model,
      tools,
      subagentTypes: {
        researcher: {
          systemPrompt: `Keep your notes in ${config.workspace.notes}`,
          tools: ["WebSearch", "Write"],
        },
        "report-writer": {
          systemPrompt: `Turn ${config.workspace.notes} into ${config.workspace.outputs}`,
          tools: ["Read", "Glob", "Write"],
        },
      },
    });

    const lead = delegating({ subagent_type: "report-writer" });
    await generateText({ model: lead, tools: { Task: taskTool }, prompt: "Go" });
    assertEquals(await sandbox.readFile("files/outputs/a.md"), "Report");
    // The README's tools have no WebSearch.
    assertStringIncludes(taskTool.description, "researcher (Write)");
    assertMatch(printed.join(), /"researcher" goes without WebSearch/);
  },

  async "Agent Profiles Loader"() {
    const subagentTypes = {
      research: { systemPrompt: "Look things up.", tools: ["Read", "Grep", "Glob", "WebSearch"] },
      coding: { systemPrompt: "Write tidy code.", tools: ["Read", "Write", "Edit", "Bash"] },
    };
    mkdirSync(".bashkit");
    writeFileSync(".bashkit/agents.json", `// Profiles\n${JSON.stringify({ subagentTypes })}`);
    const { tools } = createAgentTools(createVirtualSandbox());
    const model = calling();

    const taskTool = createTaskToolWithProfiles({
      toolApproval: {}, // Only AI SDK 7 needs this line.
      model,
      tools,
      profilesPath: ".bashkit/agents.json",
    });

    const lead = delegating({ subagent_type: "coding" });
    await generateText({ model: lead, tools: { Task: taskTool }, prompt: "Go" });
    assertEquals(toolsOfferedTo(model), ["Bash", "Edit", "Read", "Write"]);
    assertMatch(lead.requests[0].tools![0].description!, /research[^]*coding/);
  },
};
