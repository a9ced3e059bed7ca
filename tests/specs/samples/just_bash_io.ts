import { createBashTools, offloadToolOutputs } from "@sluice/sluice";
import { generateText, stepCountIs, tool } from "ai";
import { z } from "zod";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "../../../src/core/assert.ts";
import { calling, readBy, type Samples, toolsOfferedTo } from "./world.ts";

const TABLE = `jq -r '.[] | [.barn, .litres] | @csv' data/listCows_1.json | tr -d '"' |
  awk -F, '{ s[$1] += $2 } END { for (b in s) print "| " b " | " s[b] " |" }' | sort > report.md`;

export const samples: Samples = {
  async Usage({ mcp }) {
    const mcpClient = await mcp();
    const received: string[] = [];
    const chat = {
      sendMessage: ({ text }: { text: string }) => Promise.resolve(received.push(text)),
    };
    const model = calling(
      ["listCows", {}],
      ["bash", { command: TABLE }],
      ["sendFileToUser", { path: "report.md" }],
    );

    const { tools: bashTools, bash } = await createBashTools({
      sink: {
        sink: async ({ content }) => {
          await chat.sendMessage({ text: content });
        },
      },
    });
    const dataTools = offloadToolOutputs(mcpClient.tools, { bash });
    const { steps } = await generateText({
      model,
      tools: { ...dataTools, ...bashTools },
      prompt: "Give me a table of the milk from each barn.",
      // The README's run has three steps, and the AI SDK stops after one unless told otherwise.
      stopWhen: stepCountIs(10),
    });

    assertEquals(received, ["| north | 30000 |\n| south | 31500 |\n"]);
    const offered = ["bash", "listCows", "readFile", "sendFileToUser", "writeFile"];
    assertEquals(toolsOfferedTo(model), offered);
    const [receipt, , sent] = steps.map(({ toolResults }) => toolResults[0]?.output);
    const path = "/workspace/data/listCows_1.json";
    const text = await bash.readFile(path);
    const { preview, hint, ...facts } = receipt as Record<string, unknown>;
    assertEquals(
      [facts.offloaded, facts.path, facts.characterCount, facts.lineCount, facts.previewTruncated],
      [true, path, text.length, text.trimEnd().split("\n").length, true],
    );
    assert(typeof preview === "string" && text.startsWith(preview) && typeof hint === "string");
    assertEquals(sent, { sent: true, path: "/workspace/report.md", characterCount: 36 });
    assert(readBy(model).join().length < 2000);
  },

  async createBashTools() {
    const log: string[] = [];

    const { tools } = await createBashTools({
      sink: {
        sink: ({ path, content, characterCount }) =>
          void log.push(`${path} ${content} ${characterCount}`),
        toolName: "deliver",
        description: "ファイルを送る",
        maxOutputLength: 20,
        onBeforeSend: () => void log.push("sending"),
      },
      workingDirectory: "/job",
      python: false,
      javascript: false,
      bashOptions: { env: { BARN: "north" } },
      extraInstructions: "Prefer awk.",
      onBeforeCommand: () => void log.push("before"),
      onAfterCommand: () => void log.push("after"),
    });

    const model = calling(
      ["bash", { command: "printf $BARN > short; seq 99 > long; python3 -V; js-exec -c 1" }],
      ["deliver", { path: "long" }],
      ["deliver", { path: "short" }],
    );
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(10) });
    assertEquals(log, ["before", "after", "sending", "/job/short north 5"]);
    assertMatch(readBy(model)[0], /python3[^]*js-exec/);
    assertEquals(tools.deliver.description, "ファイルを送る");
    assertStringIncludes(tools.bash.description, "Prefer awk.");
  },

  async offloadToolOutputs() {
    const { bash } = await createBashTools();
    const giving = <T>(result: T) =>
      tool({ inputSchema: z.object({}), execute: () => result as object });
    const rows = Array.from({ length: 30 }, (_, id) => ({ id }));
    const failure = { isError: true, rows };
    const written: string[] = [];

    const tools = offloadToolOutputs({
      rows: giving(rows),
      excluded: giving(rows),
      failing: giving(failure),
    }, {
      bash,
      directory: "/workspace/in",
      minCharacters: 10,
      preview: false,
      include: ["rows", "excluded", "failing"],
      exclude: ["excluded"],
      fileName: ({ toolName, extension }) => `latest_${toolName}.${extension}`,
      serialize: (result) => ({ text: JSON.stringify(result), extension: "txt" }),
      onOffload: ({ path }) => void written.push(path),
    });

    const model = calling(["rows", {}], ["excluded", {}], ["failing", {}]);
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(10) });
    assertEquals(written, ["/workspace/in/latest_rows.txt"]);
    assertEquals(await bash.readFile(written[0]), JSON.stringify(rows));
    assertEquals(readBy(model).slice(1), [JSON.stringify(rows), JSON.stringify(failure)]);
    assert(!("preview" in JSON.parse(readBy(model)[0])));
  },
};
