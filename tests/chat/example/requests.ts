// The Worker with OpenAI's client, against a loopback server that follows a script.
import { randomBytes } from "node:crypto";
import { ChatClient } from "../../../examples/chat/client.ts";
import { listMilkings } from "../../../examples/dairy.ts";
import { convert, read } from "../../formats/support.ts";
import { withServer } from "../../support/loopback.ts";
import { assert, assertEquals, assertMatch } from "../../support/test.ts";
import { bash, chunksOf, userMessage } from "../support.ts";

function streamed(reply) {
  const isText = typeof reply === "string";
  const call = { name: reply.tool, arguments: JSON.stringify(reply.input) };
  const delta = isText
    ? { content: reply }
    : { tool_calls: [{ index: 0, id: crypto.randomUUID(), type: "function", function: call }] };
  const chunk = { choices: [{ index: 0, delta, finish_reason: isText ? "stop" : "tool_calls" }] };
  return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, {
    headers: { "content-type": "text/event-stream" },
  });
}

const sizeOf = (json) => new TextEncoder().encode(JSON.stringify(json)).length;

/** Random notes do not compress, so few cells make a large workbook. */
const FEED = Array.from(
  { length: 20_000 },
  (_, i) => [1001 + i % 450, `n${randomBytes(240).toString("base64url")}`, i % 97],
);
const csvOf = (rows) => `cow,note,kilos\n${rows.map((row) => `${row}\n`).join("")}`;

export async function wholeJob({ server, restart, follow }) {
  const requests = follow([
    bash(
      `for p in $(seq 15); do tool listMilkings "{\\"page\\":$p}"; done | jq -c '.[]' > milk.jsonl`,
    ),
    bash(`jq -s '{cows: map({id: .cowId, litres})}' milk.jsonl | tool addToWatchList -`),
    bash(
      `sql "select * from 'uploads/feed.xlsx' where kilos > 90" -o heavy.xlsx && send heavy.xlsx`,
    ),
    "Sent.",
    bash(
      `sql "select sum(kilos) s from 'uploads/feed.xlsx'" > n && wc -l < milk.jsonl >> n && send n`,
    ),
    "Counted.",
  ]);
  const chat = new ChatClient();
  const { headers } = chat;
  const { bytes: body } = await convert(csvOf(FEED), "feed.xlsx");
  assert(body.length > 5e6, `${body.length} bytes`);
  const address = new URL(`/api/files?chat=${chat.id}&name=feed.xlsx`, server);
  const part = await (await fetch(address, { method: "PUT", headers, body })).json();
  const [{ url }] = await chat.ask(server, "Go.", [part]);

  server = await restart();
  const get = (headers) => fetch(new URL(url, server), { headers });
  const { file, csv } = await read(await (await get(headers)).bytes());
  assert(file.format === "xlsx" && csv === csvOf(FEED.filter((row) => row[2] > 90)));
  assertEquals([(await get(new ChatClient().headers)).status, (await get({})).status], [404, 401]);
  const [{ content }] = await chat.ask(server, "Count.");
  assertEquals(content, `s\n${FEED.reduce((sum, row) => sum + row[2], 0)}\n13500\n`);

  const last = requests().at(-1);
  assertEquals(last.headers.authorization, "Bearer key");
  assertEquals(
    last.json.messages.map(({ role }) => role).join(),
    `system,user,${"assistant,tool,".repeat(3)}assistant,user,assistant,tool`,
  );
  assertMatch(JSON.stringify(last.json.messages[1]), /20,?000 rows.*kilos: int/);
  const forwarded = JSON.parse(JSON.parse(last.json.messages[5].content).stdout);
  assertEquals(forwarded, { added: listMilkings(450).length });
  for (const sent of [...requests().map(({ json }) => json), ...chat.messages]) {
    assert(sizeOf(sent) < 20_000, `${sizeOf(sent)} bytes`);
  }
}

export async function hangUp({ server, workerd, follow }) {
  const requests = follow([bash("echo half > out.txt; sleep 60"), bash("send out.txt"), "Sent."]);
  const chat = new ChatClient();
  const stop = new AbortController();
  const body = JSON.stringify({ id: chat.id, messages: [userMessage("Go.")] });
  const bucket = await workerd.getR2Bucket("WORKSPACES");
  const count = async () => (await bucket.list({ prefix: "sluice/data/" })).objects.length;
  const before = await count();
  const request = { method: "POST", headers: chat.headers, body, signal: stop.signal };
  for await (const { type } of chunksOf(await fetch(new URL("/api/chat", server), request))) {
    if (type === "data-progress") break;
  }
  stop.abort();
  // The save is over when it has written blobs, and writes no more.
  for (let [tries, last] = [0, before]; tries < 40; tries++) {
    await new Promise((resume) => setTimeout(resume, 500));
    const now = await count();
    if (now > before && now === last) break;
    last = now;
  }
  const [file] = await chat.ask(server, "What is there?");
  assertEquals(file?.content, "half\n");
  assertMatch(JSON.stringify(requests()[1].json.messages), /Workspace: .*out\.txt/);
}

export async function malformedPosts({ server }) {
  const { headers } = new ChatClient();
  const messages = [userMessage("Go.")];
  const lostFile = { role: "assistant", parts: [{ type: "file" }] };
  for (
    const [body, reason] of [
      ["{", /JSON/],
      ["null", /id must be/],
      [JSON.stringify({ id: 7, messages }), /id must be/],
      [JSON.stringify({ id: "a" }), /messages must be/],
      [JSON.stringify({ id: "a", messages: [{ ...messages[0], role: "system" }] }), /system/],
      [JSON.stringify({ id: "a", messages: [lostFile, ...messages] }), /no URL/],
    ]
  ) {
    const response = await fetch(new URL("/api/chat", server), { method: "POST", headers, body });
    assertEquals(response.status, 400, body);
    assertMatch(await response.text(), reason);
  }
}

/** Runs checks in turn on one workerd, since a start takes seconds. Gives each one's outcome. */
export function inOneWorkerd(start, checks) {
  let replies;
  return withServer(() => streamed(replies.shift()), async (MODEL_BASE_URL, requests) => {
    const context = {
      async restart() {
        await context.workerd?.dispose();
        context.workerd = start({ settings: { OPENAI_API_KEY: "key", MODEL_BASE_URL } });
        return context.server = await context.workerd.ready;
      },
      /** Gives the model its script, and a function that lists the requests from now on. */
      follow(script) {
        const { length } = requests;
        replies = script;
        return () => requests.slice(length);
      },
    };
    try {
      await context.restart();
      const outcomes = new Map();
      for (const check of checks) {
        outcomes.set(check, check(context));
        await outcomes.get(check).catch(() => {});
      }
      return outcomes;
    } finally {
      await context.workerd.dispose();
    }
  });
}
