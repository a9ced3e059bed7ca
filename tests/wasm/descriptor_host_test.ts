// Engines that exist only here, to try what a descriptor can say.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { JQ } from "../../sandboxes/virtual/engines/jq/descriptor.ts";
import { EngineLoader } from "../../sandboxes/virtual/engines/loader/loader.ts";
import { preparedFiles } from "../../sandboxes/virtual/engines/loader/prepared_files.ts";
import { SQLITE } from "../../sandboxes/virtual/engines/sqlite/descriptor.ts";
import { ROOT } from "../support/binaries.ts";
import { assertEquals, assertRejects, assertThrows, runtime, test } from "../support/test.ts";

test("a build that is not the expected one is refused by name, in use and in prepare", async () => {
  const swapped = { ...JQ, module: { ...JQ.module, locate: SQLITE.module.locate } };
  const words = "the jq engine in jq-wasm is not the build that Sluice expects (its SHA-256 is " +
    `${SQLITE.module.sha256}, not ${JQ.module.sha256}). The application must install the version`;
  assertThrows(() => new EngineLoader([swapped]).module("jq"), Error, words);
  await assertRejects(() => preparedFiles([swapped], {}), Error, words);
});

test("data and scripts load from packages and from prepare alike, once and late", async () => {
  const directory = join(ROOT, ".cache", `descriptor_${runtime}`);
  const file = (name, content) => {
    writeFileSync(join(directory, name), content);
    return { package: "toy", locate: () => pathToFileURL(join(directory, name)) };
  };
  rmSync(directory, { recursive: true, force: true });
  mkdirSync(directory, { recursive: true });
  const toy = {
    name: "toy",
    programs: {},
    data: { font: file("font.ttf", Uint8Array.of(0, 255)) },
    scripts: {
      draw: file("draw.cjs", 'exports.run = ++globalThis.toyRuns * require("scale") // no newline'),
    },
    prepare: ({ font }) => Promise.resolve({ widths: font.toReversed() }),
  };
  for (const [name, bytes] of await preparedFiles([toy], { inline: true })) file(name, bytes);
  const { engines } = await import(pathToFileURL(join(directory, "engines.ts")).href);

  for (const prepared of [undefined, engines]) {
    globalThis.toyRuns = 0;
    const loader = new EngineLoader([toy], prepared);
    assertEquals([...loader.data("toy", "font")], [0, 255]);
    assertEquals([loader.has("toy", "widths"), globalThis.toyRuns], [Boolean(prepared), 0]);
    for (const scale of [7, 8]) assertEquals(loader.script("toy", "draw", { scale }), { run: 7 });
  }
  assertThrows(() => new EngineLoader([toy], {}).script("toy", "draw"), Error, "was left out");
  assertThrows(() => new EngineLoader([toy], { toy: {} }).data("toy", "font"), Error, "version");
});
