import { recordedGroups, workspaceFiles } from "../corpus/cases.ts";
import { withSink } from "../bash_tools/support.ts";
import { assert, test } from "../support/test.ts";
import { bash, inOneStep, sendFile } from "./support.ts";

test("under 2% of the sound everyday commands would hold a file back", async () => {
  const files = { ...workspaceFiles(), "/sent.txt": "x" };
  const sound = recordedGroups().filter(([group]) => /^(sample|fresh)-/.test(group))
    .flatMap(([, cases]) => cases).filter(({ exitCode }) => exitCode === 0);
  const held = [];
  for (const { id, command } of sound) {
    const { tools } = await withSink({}, { files });
    const [, { error }] = await inOneStep(tools, [bash(command), sendFile("/sent.txt")]);
    if (error) held.push(`${id}: ${error.replace(/.*The cause: /, "")}`);
  }
  assert(
    sound.length > 400 && held.length < sound.length * 0.02,
    `${sound.length}\n${held.join("\n")}`,
  );
});
