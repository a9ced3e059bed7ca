import { Bash } from "just-bash";
import { createAgentTools, createBashTools, offloadToolOutputs } from "../../mod.ts";
import { sandboxContract } from "../../sandboxes/contract.ts";
import { fromJustBash } from "../../sandboxes/just_bash.ts";
import {
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";

const stock = (options) => new Bash({ cwd: "/work", defenseInDepth: false, ...options });

for (const { name, run } of sandboxContract(() => fromJustBash(stock()))) {
  test(`${name} [just-bash]`, run, { skip: name.includes("persistent") });
}

test("the main job runs on a stock Bash", async () => {
  const [bash, sent] = [stock(), []];
  const sandbox = fromJustBash(bash);
  const { tools } = await createBashTools({ sandbox, sink: { sink: (file) => sent.push(file) } });
  const cows = Array.from({ length: 500 }, (_, id) => ({ id, name: "Zoë" }));
  const { list } = offloadToolOutputs({ list: { execute: () => cows } }, { sandbox });
  const { path } = await list.execute();
  await tools.bash.execute({ command: `jq -r '.[499] | "\\(.name) \\(.id)"' ${path} > last.txt` });
  await tools.sendFileToUser.execute({ path: "last.txt" });
  assertEquals([sent[0].content, await bash.readFile("last.txt")], ["Zoë 499\n", "Zoë 499\n"]);
});

test("the agent tools search and edit on a stock Bash", async () => {
  const files = { "/work/src/a.ts": "const é = 1;\n", "/work/src/deep/b c.ts": "é++;\n" };
  const sandbox = fromJustBash(stock({ files }));
  const { Glob, Grep, Read, Edit } = createAgentTools(sandbox).tools;
  const paths = Object.keys(files);
  assertEquals((await Glob.execute({ pattern: "**/*.ts" })).matches.toSorted(), paths);
  const found = await Grep.execute({ pattern: "é", output_mode: "files_with_matches" });
  assertEquals(found.files.toSorted(), paths);
  await Read.execute({ file_path: paths[0] });
  await Edit.execute({ file_path: paths[0], old_string: "1", new_string: "2" });
  assertEquals(await sandbox.readFile("src/a.ts"), "const é = 2;\n");
});

test("cat's failure, a missing directory and a destroyed sandbox", async () => {
  const sandbox = fromJustBash(stock({ commands: ["cat"], files: { "/work/a": "A" } }));
  const { stdout, stderr, exitCode } = await sandbox.exec("cat -n a b");
  assertEquals([stdout, stderr, exitCode], ["     1\tA", "cat: b: No such file or directory\n", 1]);
  assertStringIncludes((await sandbox.exec("cat a", { cwd: "none" })).stderr, "cd: none: No such");
  await sandbox.destroy();
  await assertRejects(() => sandbox.readFile("a"), Error, "destroyed");
  assertThrows(() => fromJustBash(sandbox), TypeError, "new Bash()");
});
