import { measureChatJobs } from "../../bench/tokens/chat_jobs.ts";
import { assertEquals, test } from "../support/test.ts";

test("upload, paging and forwarding each save at least 98% of the tokens", async () => {
  const savings = (await measureChatJobs()).map(({ inline, sluice }) => sluice <= inline * 0.02);
  assertEquals(savings, [true, true, true]);
});
