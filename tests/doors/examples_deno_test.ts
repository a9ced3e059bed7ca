import { FOLLOW_UP, listMilkings } from "../../examples/dairy.ts";
import { handleReport } from "../../examples/report_endpoint.ts";
import { createMemoryStore } from "../../mod.ts";
import { ROOT } from "../support/binaries.ts";
import { withServer } from "../support/loopback.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";
import { chatReply } from "./openai_reply.ts";

async function deno(...args: string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT })
    .output();
  assert(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

const litresOf = (rows) => rows.reduce((sum, row) => sum + Math.round(row.litres * 10), 0) / 10;

function assertReport(output: string, cows: number) {
  for (const [barn, rows] of Map.groupBy(listMilkings(cows), ({ barn }) => barn)) {
    const total = litresOf(rows).toLocaleString("en", { minimumFractionDigits: 1 });
    assertStringIncludes(output, `| ${barn} | ${rows.length / 30} | ${total} |`);
  }
}

function bestCows(): string {
  const totals = [...Map.groupBy(listMilkings(450), ({ cowId }) => cowId)];
  return totals.map(([id, rows]) => [id, litresOf(rows)]).sort((a, b) => b[1] - a[1]).slice(0, 3)
    .map(([id, litres]) => `- Cow ${id}: ${litres} litres\n`).join("");
}

function post(body: object, url = "http://localhost/") {
  return new Request(url, { method: "POST", body: JSON.stringify(body) });
}

test("the demo runs without write, run or net permission", async () => {
  const { tasks } = JSON.parse(await Deno.readTextFile(`${ROOT}/deno.json`));
  assert(!/-A|allow-(all|write|run|net)/.test(tasks.demo), tasks.demo);
  const output = await deno("task", "demo");
  assertMatch(output, /returned 1\.\d+ MB/);
  assertReport(output, 650);
  assertMatch(
    output,
    /scripted model saw [\d,]+ tokens, against [\d,]+ inline \(99\.\d% fewer\)\.\n$/,
  );
});

test("the Worker demo answers two turns from wrangler's bundle, across a restart", async () => {
  const output = await deno("task", "demo:worker");
  assertReport(output, 450);
  assertStringIncludes(output, bestCows());
});

/** Starts the Deno Deploy function, asks it once, and ends it. */
async function askNewServer(KV_PATH: string, body: object) {
  const server = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--unstable-kv", "--unstable-cron", "examples/deno_deploy/main.ts"],
    cwd: ROOT,
    env: {
      KV_PATH,
      DENO_SERVE_ADDRESS: "tcp:127.0.0.1:0",
      ANTHROPIC_API_KEY: "",
      OPENAI_API_KEY: "",
    },
    stderr: "piped",
  }).spawn();
  try {
    let [log, port] = ["", undefined];
    for await (const chunk of server.stderr.values({ preventCancel: true })) {
      log += new TextDecoder().decode(chunk);
      if ((port = /Listening on http:\S+:(\d+)\//.exec(log)?.[1])) break;
    }
    assert(port, log);
    return await (await fetch(post(body, `http://127.0.0.1:${port}/`))).json();
  } finally {
    server.kill();
    await server.status;
  }
}

test("the Deno Deploy function answers two turns, across a restart", async () => {
  const folder = await Deno.makeTempDir();
  try {
    const { chat, files } = await askNewServer(`${folder}/kv`, {});
    assertReport(files[0].content, 450);
    const second = await askNewServer(`${folder}/kv`, { chat, prompt: FOLLOW_UP });
    assertEquals(second.files, [{ fileName: "best.md", content: bestCows() }]);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

test("with a key the endpoint uses a provider, and gives it the chat's history", async () => {
  const send = { tool: "bash", input: { command: "echo 7 > n.txt && send n.txt" } };
  const replies = [send, "Sent.", "Yes."];
  await withServer(() => chatReply(replies.shift()), async (MODEL_BASE_URL, requests) => {
    const platform = {
      settings: { OPENAI_API_KEY: "key", MODEL_BASE_URL },
      store: createMemoryStore(),
    };
    const { chat, answer, files } = await (await handleReport(post({ prompt: "Hi" }), platform))
      .json();
    assertEquals([answer, files], ["Sent.", [{ fileName: "n.txt", content: "7\n" }]]);
    await handleReport(post({ chat, prompt: "Sure?" }), platform);
    const { headers, json } = requests.at(-1);
    assertEquals(headers.authorization, "Bearer key");
    assertEquals(
      json.messages.map(({ role }) => role).join(),
      "system,user,assistant,tool,assistant,user",
    );
  });
});

test("the endpoint refuses a bad request, an unknown chat and the later of two writers", async () => {
  const platform = { settings: {}, store: createMemoryStore() };
  const statusOf = async (request) => (await handleReport(request, platform)).status;
  assertEquals(await statusOf(post({ chat: "../a" })), 400);
  assertEquals(await statusOf(new Request("http://localhost/")), 405);
  assertEquals(await statusOf(post({ chat: crypto.randomUUID() })), 404);
  const { chat } = await (await handleReport(post({}), platform)).json();
  const statuses = await Promise.all([post({ chat }), post({ chat })].map(statusOf));
  assertEquals(statuses.sort(), [200, 409]);
});

test("the public types fit AI SDK 6 and 7", async () => {
  await deno("check", "tests/doors/types.ts");
});
