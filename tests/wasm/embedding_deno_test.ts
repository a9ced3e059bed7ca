import { readFileSync } from "node:fs";
import { embeddedSources } from "../../tools/embed_guest.ts";
import { assert, test } from "../support/test.ts";

test("each engine's embedded sources are those in its guest/", async () => {
  const files = await embeddedSources();
  assert(files.size >= 2, "Python's and QuickJS's are among them");
  for (const [path, text] of files) {
    assert(readFileSync(path, "utf8") === text, `${path} is out of date. Run \`deno task embed\``);
  }
});
