import { createSluice } from "../../mod.ts";
import { assertEquals, assertRejects, test } from "../support/test.ts";

const post = (body) => new Request("http://localhost/api/chat", { method: "POST", body });
const BODY = JSON.stringify({ id: "1", messages: [{ role: "user", content: "Hello" }] });

test("a client's id opens no chat without a signed-in user", async () => {
  const sluice = createSluice();
  for (const options of [undefined, {}, { user: undefined }, { user: "" }]) {
    await assertRejects(() => sluice.openRequest(post(BODY), options), TypeError, "signed-in");
  }
  assertEquals((await sluice.openRequest(post("{"), { user: "a" })).status, 400);
  const turn = await sluice.openRequest(post(BODY), { user: "a" });
  await turn.close();
  assertEquals(turn.messages.length, 1);
});
