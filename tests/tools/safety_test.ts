import { createAgentTools } from "../../mod.ts";
import { source, text } from "../bash_tools/support.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertMatch, test } from "../support/test.ts";
import { toolsOn } from "./setup.ts";

const OUTSIDE = /outside the allowed paths/;
const sandbox = () => testSandbox({ files: { ".env": "key", "src/a": "key", "out/b": "key" } });

test("a limit on Read binds Grep, Glob and the sink tool", async () => {
  const sent = [];
  const t = await toolsOn(sandbox(), {
    tools: { Read: { allowedPaths: ["src"] }, Write: { allowedPaths: ["out"] } },
    sink: { sink: ({ fileName }) => sent.push(fileName) },
  });
  assertEquals((await t.Grep({ pattern: "key" })).files, ["~/src/a"]);
  assertEquals((await t.Glob({ pattern: "**" })).matches, ["~/src/a"]);
  await t.Bash({ command: "ln -s ../.env src/link" });
  for (const path of [".env", "src/link"]) {
    assertMatch((await t.sendFileToUser({ path })).error, OUTSIDE);
  }
  for (const path of ["src/a", "out/b"]) await t.sendFileToUser({ path });
  assertEquals(sent, ["a", "b"]);
});

test("Write and Edit take each other's limit, unless they have their own", async () => {
  const limit = { allowedPaths: ["src"] };
  const edit = { file_path: ".env", old_string: "key", new_string: "x" };
  const made = (tools) => toolsOn(sandbox(), { tools });
  assertMatch((await (await made({ Write: limit })).Edit(edit)).error, OUTSIDE);
  const { Write } = await made({ Edit: limit });
  assertMatch((await Write({ file_path: ".env", content: "" })).error, OUTSIDE);
  const { Edit } = await made({ Write: limit, Edit: { allowedPaths: ["/"] } });
  assertEquals((await Edit(edit)).replacements, 1);
});

test("plan mode blocks the offloaded tools that may write", async () => {
  const ran = [];
  const named = (name, metadata) => [
    name,
    source(() => (ran.push(name), { content: [text("done")] }), { metadata }),
  ];
  const own = Object.fromEntries([
    named("reads", { toolName: "reads", annotations: { readOnlyHint: true } }),
    named("unmarked", { toolName: "unmarked" }),
    named("writes", { annotations: { readOnlyHint: false } }),
    named("plain"),
  ]);
  const state = { isActive: true };
  const { tools } = createAgentTools(sandbox(), { planMode: { state }, offload: { tools: own } });
  for (const name of Object.keys(own)) await tools[name].execute({}, {});
  assertEquals(ran, ["reads", "plain"]);
  const output = await tools.writes.execute({}, {});
  assertMatch((await tools.writes.toModelOutput({ output })).value, /blocked in plan mode/);
  state.isActive = false;
  await tools.unmarked.execute({}, {});
  assertEquals(ran.at(-1), "unmarked");
});
