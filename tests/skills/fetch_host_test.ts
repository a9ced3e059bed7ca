import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { createSkillTool, discoverSkills, fetchSkill, fetchSkills } from "../../mod.ts";
import { withServer } from "../support/loopback.ts";
import { testSandbox } from "../support/sandbox.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";
import { github } from "./github_server.ts";

const FONT = Uint8Array.of(0, 1, 0, 0, 0xff, 0xfe);
const FILES = {
  "skills/pdf/SKILL.md": "\uFEFF---\r\nname: pdf\r\ndescription: é\r\n---\r\nGo",
  "skills/pdf/scripts/a #1?.py": "print(1)",
  "skills/pdf/font.ttf": FONT,
  "skills/pdf-other/SKILL.md": "other",
  "tools/deep/SKILL.md": "deep",
};
const PDF = {
  name: "pdf",
  files: { "SKILL.md": FILES["skills/pdf/SKILL.md"], "scripts/a #1?.py": "print(1)" },
  binaryFiles: { "font.ttf": FONT },
};
const at = (origin, options) => ({ apiUrl: origin, rawUrl: origin, ...options });

test("skills arrive byte for byte, with one API request and the token", () =>
  withServer(
    github(FILES, { modes: { "tools/deep/SKILL.md": "100755" } }),
    async (origin, requests) => {
      assertEquals(await fetchSkills(["o/r/pdf", "o/r/tools/deep"], at(origin, { token: "t" })), {
        pdf: PDF,
        deep: { name: "deep", files: { "SKILL.md": "deep" }, executables: ["SKILL.md"] },
      });
      assertEquals(requests.filter(({ path }) => path.startsWith("/repos")).length, 1);
      assertEquals(
        new Set(requests.map(({ headers }) => headers.authorization)),
        new Set(["Bearer t"]),
      );
    },
  ));

test("a huge repository and another default branch work too", () =>
  withServer(github(FILES, { branch: "master", truncate: true }), async (origin) => {
    assertEquals(await fetchSkill("o/r/pdf", at(origin)), PDF);
  }));

test("a rate limit says when it ends and how to raise it", () => {
  const headers = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1800000000" };
  return withServer(
    () => new Response("", { status: 403, headers }),
    (origin) =>
      assertRejects(
        () => fetchSkill("o/r/pdf", at(origin)),
        Error,
        "2027-01-15T08:00:00.000Z, or pass a token",
      ),
  );
});

test("bad references, escaping paths and links are refused", () => {
  const files = { ...FILES, "skills/up/SKILL.md": "x", "skills/up/../x": "x" };
  return withServer(
    github(files, { modes: { "skills/pdf/font.ttf": "120000" } }),
    async (origin) => {
      for (
        const [ref, cause] of [
          ["o/r", "owner/repo/skillName"],
          ["o/r/../x", "not inside"],
          ["o/r/up", "not inside"],
          ["o/r/pdf", "is a link"],
          ["o/r/none", "no SKILL.md in skills/none"],
        ]
      ) await assertRejects(() => fetchSkill(ref, at(origin)), Error, cause);
      await assertRejects(
        () => fetchSkills(["a/r/pdf", "b/r/pdf"], at(origin)),
        Error,
        "Two skills",
      );
    },
  );
});

test("a skill found on the disk loads for an agent in a sandbox", async () => {
  const cwd = mkdtempSync(`${tmpdir()}/sluice-`);
  try {
    mkdirSync(`${cwd}/.skills/pdf`, { recursive: true });
    writeFileSync(`${cwd}/.skills/pdf/SKILL.md`, PDF.files["SKILL.md"]);
    const skills = await discoverSkills({ cwd, paths: [".skills", "missing"] });
    assertEquals(skills, [{ name: "pdf", description: "é", path: `${cwd}/.skills/pdf/SKILL.md` }]);
    const tool = createSkillTool({ skills, sandbox: testSandbox() });
    assertEquals((await tool.execute({ name: "pdf" })).instructions, "Go");
  } finally {
    rmSync(cwd, { recursive: true });
  }
});

test("a file in Git LFS arrives as itself, or is refused by name", async () => {
  const oid = createHash("sha256").update(FONT).digest("hex");
  const fetched = (options, { media = FONT, size = FONT.length } = {}) => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`;
    const repository = github({ ...FILES, "skills/pdf/font.ttf": pointer });
    const answer = (request) =>
      request.path === "/media/o/r/main/skills/pdf/font.ttf"
        ? new Response(media)
        : repository(request);
    return withServer(answer, (origin) => fetchSkill("o/r/pdf", options(origin)));
  };
  const withLfs = (origin) => at(origin, { lfsUrl: `${origin}/media` });
  const asGitHub = (origin) => ({
    fetch: (url, init) => fetch(url.replace(/^https:\/\/[^/]+/, origin), init),
  });
  assertEquals([await fetched(withLfs), await fetched(asGitHub)], [PDF, PDF]);
  await assertRejects(() => fetched(at), Error, "font.ttf is in Git LFS");
  await assertRejects(() => fetched(withLfs, { media: "other!" }), Error, "SHA-256");
  await assertRejects(() => fetched(withLfs, { size: 2e9 }), Error, "over 100 MiB");
});
