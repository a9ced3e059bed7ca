import { readFileSync } from "node:fs";
import process from "node:process";
import { createAgentTools, type ExecOptions, type ExecResult, type Sandbox } from "@sluice/sluice";
import { createE2BSandbox } from "@sluice/sluice/e2b";
import { createLocalSandbox, ensureSandboxTools } from "@sluice/sluice/local";
import { createVercelSandbox } from "@sluice/sluice/vercel";
import { generateText, type ModelMessage, stepCountIs, streamText } from "ai";
import {
  assert,
  assertEquals,
  assertMatch,
  assertStringIncludes,
} from "../../../src/core/assert.ts";
import { calling, readBy, type Samples, toolsOfferedTo } from "./world.ts";

/** The interface as bashkit's README states it. */
interface BashkitSandbox {
  exec(command: string, options?: ExecOptions): Promise<ExecResult>;
  readFile(path: string): Promise<string>;
  writeFile(path: string, content: string): Promise<void>;
  readDir(path: string): Promise<string[]>;
  fileExists(path: string): Promise<boolean>;
  isDirectory(path: string): Promise<boolean>;
  destroy(): Promise<void>;
  readonly id?: string;
  rgPath?: string;
}

const writesAndFinds = () =>
  calling(
    ["Write", { file_path: "app.js", content: "listen(3000);\n" }],
    ["Grep", { pattern: "listen", output_mode: "content" }],
  );

export const samples: Samples = {
  async "With Filesystem Access"({ folder, printed }) {
    const model = writesAndFinds();

    const sandbox = createLocalSandbox({ cwd: `${folder}/workspace` });
    const { tools } = createAgentTools(sandbox);
    const result = await generateText({
      model,
      tools,
      prompt: "Put a small web server in app.js",
      stopWhen: stepCountIs(10),
    });
    console.log(result.text);
    await sandbox.destroy();

    assertEquals(printed, [["Done."]]);
    assertEquals(toolsOfferedTo(model), ["Bash", "Edit", "Glob", "Grep", "Read", "Write"]);
    assertEquals(readFileSync("workspace/app.js", "utf8"), "listen(3000);\n");
  },

  async "Without Filesystem Access"({ vercel }) {
    const model = writesAndFinds();
    const messages: ModelMessage[] = [{ role: "user", content: "Put a server in app.js" }];

    const sandbox = await createVercelSandbox({
      runtime: "node22",
      resources: { vcpus: 2 },
      ...await vercel(),
    });
    const { tools } = createAgentTools(sandbox);
    const result = streamText({ model, messages, tools, stopWhen: stepCountIs(10) });
    assertEquals(await result.text, "Done.");
    await sandbox.destroy();

    assertStringIncludes(readBy(model)[1], "listen(3000);");
  },

  async LocalSandbox({ folder }) {
    const sandbox = createLocalSandbox({ cwd: `${folder}/workspace` });

    assertEquals((await sandbox.exec("pwd")).stdout, `${folder}/workspace\n`);
    await sandbox.destroy();
  },

  async VercelSandbox({ vercel, printed }) {
    const endpoint = await vercel();

    const sandbox = await createVercelSandbox({
      runtime: "node22",
      resources: { vcpus: 2 },
      ensureTools: false,
      ...endpoint,
    });
    console.log(sandbox.id);
    const reconnected = await createVercelSandbox({ sandboxId: sandbox.id, ...endpoint });

    assertMatch(String(printed[0]), /^sbx-/);
    await sandbox.writeFile("note.txt", "same machine");
    assertEquals(await reconnected.readFile("note.txt"), "same machine");
  },

  async E2BSandbox({ e2b, printed }) {
    const endpoint = await e2b();

    const sandbox = await createE2BSandbox({ apiKey: process.env.E2B_API_KEY, ...endpoint });
    console.log(sandbox.id);
    const reconnected = await createE2BSandbox({
      apiKey: process.env.E2B_API_KEY,
      sandboxId: sandbox.id,
      ...endpoint,
    });

    assert(printed.some(([line]) => line === reconnected.id));
    await sandbox.writeFile("note.txt", "same machine");
    assertEquals(await reconnected.readFile("note.txt"), "same machine");
  },

  async "Sandbox Interface"({ folder }) {
    const theirs: BashkitSandbox = createLocalSandbox({ cwd: folder });
    const ours: Sandbox = theirs;

    await theirs.writeFile("bin/rg", "#!/bin/sh\n");
    await theirs.exec(`chmod +x bin/rg; PATH="$PWD/bin:$PATH"`);
    ours.rgPath = undefined; // It starts out set where this computer has ripgrep.
    await ensureSandboxTools(ours);
    assertEquals([theirs.rgPath, theirs.id], [`${folder}/bin/rg`, undefined]);
    await theirs.destroy();
  },

  async "Custom Sandbox Example"({ folder }) {
    const container = createLocalSandbox({ cwd: folder });

    // As in the README, `exec` takes no options.
    class DockerSandbox implements Sandbox {
      exec = (command: string) => container.exec(command);
      readFile = (path: string) => container.readFile(path);
      writeFile = (path: string, content: string) => container.writeFile(path, content);
      readDir = (path: string) => container.readDir(path);
      fileExists = (path: string) => container.fileExists(path);
      isDirectory = (path: string) => container.isDirectory(path);
      destroy = () => container.destroy();
    }
    const sandbox = new DockerSandbox();
    const { tools } = createAgentTools(sandbox);

    const model = writesAndFinds();
    await generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(10) });
    assertStringIncludes(readBy(model)[1], "listen(3000);");
    await sandbox.destroy();
  },
};
