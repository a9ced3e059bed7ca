import { mkdirSync, writeFileSync } from "node:fs";
import {
  createAgentTools,
  createVirtualSandbox,
  discoverSkills,
  type DiscoverSkillsOptions,
  fetchSkill,
  fetchSkills,
  parseSkillMetadata,
  setupAgentEnvironment,
  type SkillMetadata,
  skillsToXml,
} from "@sluice/sluice";
import { createLocalSandbox } from "@sluice/sluice/local";
import { createVercelSandbox } from "@sluice/sluice/vercel";
import { generateText, type ModelMessage, stepCountIs } from "ai";
import { assert, assertEquals, assertStringIncludes } from "../../../src/core/assert.ts";
import { calling, readBy, type Samples, skillText, systemPromptOf } from "./world.ts";

function install(folder: string, name: string): void {
  mkdirSync(`${folder}/${name}`, { recursive: true });
  writeFileSync(`${folder}/${name}/SKILL.md`, skillText(name));
}

const namesOf = (skills: SkillMetadata[]) => skills.map(({ name }) => name);

/** The types as bashkit's README states them. */
interface SkillBundle {
  name: string;
  files: Record<string, string>;
}

const api: {
  discoverSkills(options?: DiscoverSkillsOptions): Promise<SkillMetadata[]>;
  fetchSkill(ref: string): Promise<SkillBundle>;
  fetchSkills(refs: string[]): Promise<Record<string, SkillBundle>>;
  skillsToXml(skills: SkillMetadata[]): string;
  parseSkillMetadata(content: string, skillPath: string): SkillMetadata;
} = { discoverSkills, fetchSkill, fetchSkills, skillsToXml, parseSkillMetadata };

export const samples: Samples = {
  async "Discovering Skills"({ folder, home }) {
    install(".skills", "pdf");
    install(`${home}/.bashkit/skills`, "pdf");
    install(`${home}/.bashkit/skills`, "mine");
    install("project/.skills", "local");
    install("shared", "common");

    const skills = await discoverSkills();
    const chosen = await discoverSkills({
      paths: [".skills", `${folder}/shared`],
      cwd: `${folder}/project`,
    });

    assertEquals([namesOf(skills), namesOf(chosen)], [["pdf", "mine"], ["local", "common"]]);
    assertEquals(skills[0].path, `${folder}/.skills/pdf/SKILL.md`);
  },

  async "Using Skills with Agents"({ folder }) {
    install(".skills", "pdf");
    const file_path = `${folder}/.skills/pdf/SKILL.md`;
    const model = calling(["Read", { file_path }]);

    const skills = await discoverSkills();
    const sandbox = createLocalSandbox({ cwd: `${folder}/workspace` });
    const { tools } = createAgentTools(sandbox);
    const result = await generateText({
      model,
      tools,
      system: `You help with code.\n\n${skillsToXml(skills)}\n\nRead a skill before you use it.`,
      prompt: "What does bill.pdf say?",
      stopWhen: stepCountIs(10),
    });

    assertStringIncludes(systemPromptOf(model), `<location>${file_path}</location>`);
    assertStringIncludes(readBy(model)[0], "Steps for pdf.");
    assertEquals(result.text, "Done.");
    await sandbox.destroy();
  },

  "Creating Skills, and their API Reference"() {
    const text = [
      "---",
      "name: pdf-forms",
      "description: Reads PDF files, and fills in their forms.",
      "license: MIT",
      "compatibility: Needs poppler",
      "metadata:",
      "  author: the-dairy",
      '  version: "1.0"',
      "---",
      "",
      "# PDF forms",
    ].join("\n");

    assertEquals(api.parseSkillMetadata(text, ".skills/pdf-forms/SKILL.md"), {
      name: "pdf-forms",
      description: "Reads PDF files, and fills in their forms.",
      path: ".skills/pdf-forms/SKILL.md",
      license: "MIT",
      compatibility: "Needs poppler",
      metadata: { author: "the-dairy", version: "1.0" },
    });
  },

  async "Using Remote Skills"({ github }) {
    const endpoint = await github({
      "skills/pdf/SKILL.md": skillText("pdf"),
      "skills/pdf/scripts/count.py": "print(6 * 7)\n",
      "skills/web-research/SKILL.md": skillText("web-research"),
    });
    const sandbox = createVirtualSandbox();

    const pdfSkill = await fetchSkill("anthropics/skills/pdf", endpoint);
    const remoteSkills = await fetchSkills([
      "anthropics/skills/pdf",
      "anthropics/skills/web-research",
    ], endpoint);
    const config = { skills: { ...remoteSkills, "my-custom": skillText("my-custom") } };
    const { skills } = await setupAgentEnvironment(sandbox, config);

    assertEquals(pdfSkill, {
      name: "pdf",
      files: { "SKILL.md": skillText("pdf"), "scripts/count.py": "print(6 * 7)\n" },
    });
    assertEquals(namesOf(skills), ["pdf", "web-research", "my-custom"]);
    assertEquals(await sandbox.readFile(".skills/pdf/scripts/count.py"), "print(6 * 7)\n");
  },

  async "Setting Up Agent Environments"({ vercel }) {
    const model = calling(["Write", { file_path: "files/notes/a.md", content: "A note" }]);
    const messages: ModelMessage[] = [{ role: "user", content: "Take a note" }];

    const config = {
      workspace: { notes: "files/notes/", outputs: "files/outputs/" },
      skills: { "web-research": skillText("web-research") },
    };
    // The README does not await this.
    const sandbox = createVercelSandbox({ ...await vercel() });
    const { skills } = await setupAgentEnvironment(sandbox, config);
    const systemPrompt = `Notes go in ${config.workspace.notes}, and results in ` +
      `${config.workspace.outputs}.\n\n${skillsToXml(skills)}`;
    const { tools } = createAgentTools(sandbox);
    const result = await generateText({ model, tools, system: systemPrompt, messages });

    assertEquals(result.toolResults.length, 1);
    assertEquals(await sandbox.readFile("files/notes/a.md"), "A note");
    assertEquals(await sandbox.readFile(skills[0].path), skillText("web-research"));
    assert(await sandbox.isDirectory("files/outputs"));
  },
};
