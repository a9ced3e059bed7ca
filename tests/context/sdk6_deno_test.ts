import { generateText, streamText } from "ai-v6";
import { test } from "../support/test.ts";
import { checkLongRun } from "./long_run.ts";

test("a long run stays in its window under AI SDK 6", async () => {
  await checkLongRun(generateText, { pages: 70 });
  await checkLongRun(streamText, { pages: 70 });
});
