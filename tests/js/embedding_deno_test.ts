import { readFileSync } from "node:fs";
import { EMBEDDED, embedGuest } from "../../tools/embed_guest.ts";
import { assert, test } from "../support/test.ts";

test("the embedded sources are those in guest/", async () => {
  assert(readFileSync(EMBEDDED, "utf8") === await embedGuest(), "Run `deno task embed`");
});
