// The Worker with OpenAI's client, against a loopback server that follows a script.
import { ChatClient } from "../../../examples/chat/client.ts";
import { listMilkings } from "../../../examples/dairy.ts";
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

/** `inNewWorkerd` starts one, gives its address to a function, and ends it. */
function withScript(start, replies, body) {
  return withServer(
    () => streamed(replies.shift()),
    (MODEL_BASE_URL, requests) =>
      body(async function inNewWorkerd(use) {
        const workerd = start({ settings: { OPENAI_API_KEY: "key", MODEL_BASE_URL } });
        try {
          return await use(await workerd.ready, workerd);
        } finally {
          await workerd.dispose();
        }
      }, requests),
  );
}

const FEED = Array.from(
  { length: 190_000 },
  (_, i) => [1001 + i % 450, `delivery-${1e8 + i}`, i % 97],
);
const UPLOAD = `cow,note,kilos\n${FEED.map((row) => `${row}\n`).join("")}`;

export async function wholeJob(start) {
  const replies = [
    bash(
      `for p in $(seq 15); do tool listMilkings "{\\"page\\":$p}"; done | jq -c '.[]' > milk.jsonl`,
    ),
    bash(`jq -s '{cows: map({id: .cowId, litres})}' milk.jsonl | tool addToWatchList -`),
    bash(`awk -F, 'NR == 1 || $3 > 50' uploads/feed.csv > heavy.csv && send heavy.csv`),
    "Sent.",
    bash(
      `awk -F, 'NR > 1 { s += $3 } END { print s }' uploads/feed.csv > n && wc -l < milk.jsonl >> n && send n`,
    ),
    "Counted.",
  ];
  const heavy = `cow,note,kilos\n${
    FEED.filter((row) => row[2] > 50).map((row) => `${row}\n`).join("")
  }`;
  const chat = new ChatClient();
  const { headers } = chat;
  assert(UPLOAD.length > 5e6);
  await withScript(start, replies, async (inNewWorkerd, requests) => {
    const [{ url }] = await inNewWorkerd(async (server) => {
      const address = new URL(`/api/files?chat=${chat.id}&name=feed.csv`, server);
      const part = await (await fetch(address, { method: "PUT", headers, body: UPLOAD })).json();
      return await chat.ask(server, "Go.", [part]);
    });
    await inNewWorkerd(async (server) => {
      const get = (headers) => fetch(new URL(url, server), { headers });
      assert(await (await get(headers)).text() === heavy);
      assertEquals([(await get(new ChatClient().headers)).status, (await get({})).status], [
        404,
        401,
      ]);
      const [{ content }] = await chat.ask(server, "Count.");
      assertEquals(content, `${FEED.reduce((sum, row) => sum + row[2], 0)}\n13500\n`);
    });

    const last = requests.at(-1);
    assertEquals(last.headers.authorization, "Bearer key");
    assertEquals(
      last.json.messages.map(({ role }) => role).join(),
      `system,user,${"assistant,tool,".repeat(3)}assistant,user,assistant,tool`,
    );
    const forwarded = JSON.parse(JSON.parse(last.json.messages[5].content).stdout);
    assertEquals(forwarded, { added: listMilkings(450).length });
    for (const sent of [...requests.map(({ json }) => json), ...chat.messages]) {
      const { length } = new TextEncoder().encode(JSON.stringify(sent));
      assert(length < 20_000, `${length} bytes`);
    }
  });
}

export async function hangUp(start) {
  const replies = [bash("echo half > out.txt; sleep 60"), bash("send out.txt"), "Sent."];
  const chat = new ChatClient();
  await withScript(
    start,
    replies,
    (inNewWorkerd, requests) =>
      inNewWorkerd(async (server, workerd) => {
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
        assertMatch(JSON.stringify(requests[1].json.messages), /Workspace: .*out\.txt/);
      }),
  );
}
