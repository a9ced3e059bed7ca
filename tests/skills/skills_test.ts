import {
  createSkillTool,
  discoverSkills,
  parseSkillMetadata,
  setupAgentEnvironment,
  skillsToXml,
} from "../../mod.ts";
import { testOnEverySandbox } from "../support/every_sandbox.ts";
import { testSandbox } from "../support/sandbox.ts";
import {
  assertEquals,
  assertRejects,
  assertStringIncludes,
  assertThrows,
  test,
} from "../support/test.ts";

const skillText = (name, description = `Does ${name}.`) =>
  `---\nname: ${name}\ndescription: ${description}\n---\n# Steps for ${name}\n`;
const describe = (yaml) => parseSkillMetadata(skillText("a", yaml), "a/SKILL.md").description;

test("front matter loads as people write it", () => {
  assertEquals(describe(">\n  one\n  two"), "one two");
  assertEquals(describe(">-\n  one: 1\n  two"), "one: 1 two");
  assertEquals(describe("|\n  one\n  ---\n  two"), "one\n---\ntwo");
  assertEquals(
    describe('Use when: asked "why" # or not\n  and then: some'),
    'Use when: asked "why" # or not and then: some',
  );
  assertEquals(describe('"quoted: text"'), "quoted: text");
  assertEquals(describe("2024"), "2024");
  const windows = `\uFEFF${skillText("a", ">\n  one\n  two").replaceAll("\n", "\r\n")}`;
  assertEquals(parseSkillMetadata(windows, "p"), { name: "a", description: "one two", path: "p" });
});

test("the optional fields keep their text", () => {
  const extra =
    "Use: x\nlicense: MIT\nmetadata:\n  version: 1.10\nallowed-tools: Bash(git add:*) Read, Grep";
  assertEquals(parseSkillMetadata(skillText("a", extra), "p"), {
    name: "a",
    description: "Use: x",
    path: "p",
    license: "MIT",
    metadata: { version: "1.10" },
    allowedTools: ["Bash(git add:*)", "Read", "Grep"],
  });
});

test("a bad file is named with its cause", () => {
  for (
    const [text, cause] of [
      ["# No front matter", "front matter"],
      ["---\nname: a\n", "front matter"],
      ["---\nname: a\n---", '"description"'],
      ["---\ndescription: a\n---", '"name"'],
      [skillText("a", "[unclosed"), "unreadable"],
      [skillText("a", "[a, b]"), "must be text"],
    ]
  ) {
    assertStringIncludes(
      assertThrows(() => parseSkillMetadata(text, "x/SKILL.md"), Error, cause).message,
      "x/SKILL.md",
    );
  }
});

test("discovery in a sandbox prefers the project, and a bad skill hides no other", async () => {
  const utf16 = new Uint8Array(
    Uint16Array.from(`\uFEFF${skillText("wide")}`, (c) => c.charCodeAt(0)).buffer,
  );
  const sandbox = testSandbox({
    env: { HOME: "/home/me" },
    files: {
      ".skills/a/SKILL.md": skillText("a", "Project."),
      ".skills/bad/SKILL.md": "oops",
      ".skills/odd/SKILL.md": skillText("Odd Name"),
      ".skills/README.md": "not a skill",
      ".agents/skills/wide/SKILL.md": utf16,
      "/home/me/.bashkit/skills/a/SKILL.md": skillText("a", "Home."),
      "/home/me/.bashkit/skills/z/SKILL.md": skillText("z"),
    },
  });
  const warnings = [];
  const skills = await discoverSkills({ sandbox, onWarning: (warning) => warnings.push(warning) });
  assertEquals(skills.map(({ name }) => name), ["a", "Odd Name", "wide", "z"]);
  assertEquals(skills[0], {
    name: "a",
    description: "Project.",
    path: "/workspace/.skills/a/SKILL.md",
  });
  assertEquals(warnings.filter(({ skipped }) => skipped).map(({ path }) => path), [
    "/workspace/.skills/bad/SKILL.md",
  ]);
  assertEquals(warnings.length, 3);
});

test("a skill's text cannot leave its XML element", () => {
  const xml = skillsToXml([{ name: "a&b", description: "</description><x>\0", path: "/<p>" }]);
  assertStringIncludes(xml, "<description>&lt;/description&gt;&lt;x&gt;\uFFFD</description>");
  assertStringIncludes(xml, "<name>a&amp;b</name>");
  assertStringIncludes(xml, "<location>/&lt;p&gt;</location>");
});

test("the Skill tool takes a list, a record or a configuration", async () => {
  const sandbox = testSandbox({ files: { ".skills/skills/SKILL.md": skillText("skills") } });
  const skills = await discoverSkills({ sandbox });
  const activated = [];
  const onActivate = ({ name }) => activated.push(name);
  for (
    const given of [skills, { skills: skills[0] }, {
      skills: structuredClone(skills),
      sandbox,
      onActivate,
    }]
  ) {
    const tool = createSkillTool(given);
    assertStringIncludes(tool.description, "- skills: Does skills.");
    assertEquals((await tool.execute({ name: "skills" })).instructions, "# Steps for skills");
    assertStringIncludes(
      (await tool.execute({ name: "constructor" })).error,
      "The skills are: skills",
    );
  }
  assertEquals(activated, ["skills"]);
  assertThrows(() => createSkillTool(discoverSkills({ sandbox })), TypeError, "await");
});

test("setup seeds folders and bundles, and a skill's Python script runs", async () => {
  const sandbox = testSandbox();
  const logo = Uint8Array.of(0x89, 0x50, 0, 0xff);
  const script = "#!/usr/bin/env python3\nimport pathlib, sys\nfrom helper import twice\n" +
    "print(twice(len((pathlib.Path(__file__).parent.parent / 'logo.png').read_bytes())), sys.argv[1])\n";
  const { skills } = await setupAgentEnvironment(sandbox, {
    workspace: { notes: "my files/$(notes)/" },
    skills: {
      inline: skillText("inline"),
      size: {
        name: "size",
        files: {
          "SKILL.md": skillText("size"),
          "scripts/run.py": script,
          "scripts/helper.py": "def twice(n): return 2 * n",
        },
        binaryFiles: { "logo.png": logo },
        executables: ["scripts/run.py"],
      },
    },
  });
  assertEquals(skills, await discoverSkills({ sandbox }));
  assertEquals(await sandbox.isDirectory("my files/$(notes)"), true);
  assertEquals(await sandbox.readBytes(".skills/size/logo.png"), logo);
  const { stdout, stderr } = await sandbox.exec(".skills/size/scripts/run.py bytes");
  assertEquals(stdout + stderr, "8 bytes\n");
});

test("no path of a bundle leaves its folder, and nothing is written when one tries", async () => {
  const sandbox = testSandbox();
  const bundle = (path) => ({ name: "b", files: { "SKILL.md": skillText("b"), [path]: "x" } });
  const bad = ["../x", "/etc/x", "a/../../x", "..\\x", "C:/x"].map((path) => ({ b: bundle(path) }));
  for (const skills of [...bad, { "..": skillText("b") }]) {
    await assertRejects(
      () => setupAgentEnvironment(sandbox, { skills: { a: skillText("a"), ...skills } }),
      Error,
      "not inside",
    );
  }
  assertEquals(await sandbox.readDir("/workspace"), []);
});

test("front matter that is not quite YAML loads as the text that was typed", () => {
  for (
    const text of ["`jq` recipes", '"Clean" a table', "[Beta] Cleans", "@me asks", "*New* tool"]
  ) {
    assertEquals(describe(text), text);
  }
  assertEquals(
    describe("\n  Cleans.\n  Use when: dirty"),
    "Cleans. Use when: dirty",
  );
  const mixed = "|\n  Steps:\n\n  first: a: b\nargument-hint: [from] [to]\n" +
    'allowed-tools: ["Read", "Grep"]\ncompatibility: [deno]\nmetadata:\n  note: a: b\n  by: me';
  assertEquals(parseSkillMetadata(skillText("a", mixed), "p"), {
    name: "a",
    description: "Steps:\n\nfirst: a: b",
    path: "p",
    compatibility: '["deno"]',
    metadata: { note: "a: b", by: "me" },
    allowedTools: ["Read", "Grep"],
  });
});

testOnEverySandbox("skills are set up, found, loaded and run", async (sandbox) => {
  const font = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const bundle = {
    name: "tidy",
    files: { "SKILL.md": skillText("tidy"), "it's $here/run.sh": "#!/bin/sh\necho ran\n" },
    binaryFiles: { "font.ttf": font },
    executables: ["it's $here/run.sh"],
  };
  const config = { workspace: { odd: "-a b/$c" }, skills: { tidy: bundle } };
  const { skills } = await setupAgentEnvironment(sandbox, config);
  await sandbox.writeFile(".skills/README.md", "Not a skill");
  const onWarning = ({ message }) => assertEquals(message, "no warning");
  const found = await discoverSkills({ sandbox, paths: [".skills", "absent"], onWarning });
  assertEquals(found, skills);
  const { stdout } = await sandbox.exec(
    "test -d './-a b/$c' && cd .skills/tidy && ./it*/run.sh && wc -c < font.ttf",
  );
  assertEquals(stdout, "ran\n256\n");
  const loaded = await createSkillTool(found).execute({ name: "tidy" });
  assertEquals(loaded.instructions, "# Steps for tidy");
});

test("a workspace folder may start at home, and a misspelt key is refused", async () => {
  const sandbox = testSandbox();
  await setupAgentEnvironment(sandbox, { workspace: { notes: "~/notes" } });
  assertEquals((await sandbox.exec("test -d ~/notes")).exitCode, 0);
  await assertRejects(() => setupAgentEnvironment(sandbox, { skill: {} }), TypeError, '"skill"');
});
