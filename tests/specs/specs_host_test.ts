// The code samples of bashkit's and just-bash-io's READMEs, under AI SDK 7 and AI SDK 6. They are
// written for 7, and a copy of their folder has "ai-v6" in place of "ai", and lacks the one option
// that 7 needs and the READMEs do not have.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { lacksRedis } from "../cache/redis_server.ts";
import { ROOT } from "../support/binaries.ts";
import { assert, runtime, test } from "../support/test.ts";
import { withWorld } from "./build_world.ts";

const SAMPLES = join(ROOT, "tests/specs/samples");
const FILES = readdirSync(SAMPLES).sort();

async function withBothSdks(body) {
  const copy = mkdtempSync(`${SAMPLES}_sdk6_`);
  try {
    for (const file of FILES) {
      const source = readFileSync(join(SAMPLES, file), "utf8")
        .replace(/^ *toolApproval: .*\n/gm, "");
      writeFileSync(join(copy, file), source.replaceAll('from "ai";', 'from "ai-v6";'));
    }
    // Bun does not read the import map in which "ai-v6" is an alias.
    await body({ 7: SAMPLES, ...runtime === "deno" && { 6: copy } });
  } finally {
    rmSync(copy, { recursive: true });
  }
}

test("the samples type-check under AI SDK 7 and 6", () =>
  withBothSdks((folders) => {
    const options = { cwd: ROOT, encoding: "utf8" };
    const check = spawnSync(process.execPath, ["check", ...Object.values(folders)], options);
    assert(check.status === 0, check.stderr.replace(/^.*Check.*\n/gm, ""));
  }), { skip: runtime !== "deno" });

await withBothSdks(async (folders) => {
  for (const [sdk, folder] of Object.entries(folders)) {
    for (const file of FILES) {
      const { samples = {} } = await import(pathToFileURL(join(folder, file)).href);
      for (const [heading, sample] of Object.entries(samples)) {
        const skip = lacksRedis && heading === "Custom Cache Store";
        test(`${file}: ${heading} [AI SDK ${sdk}]`, () => withWorld(sample), { skip });
      }
    }
  }
});
