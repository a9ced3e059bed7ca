import { ChatClient } from "../../examples/chat/client.ts";
import { PROMPTS } from "../../examples/chat/prompts.ts";
import { listMilkings } from "../../examples/dairy.ts";
import { ROOT } from "../support/binaries.ts";
import { assert, assertEquals, assertMatch, assertStringIncludes, test } from "../support/test.ts";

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
async function askNewServer(KV_PATH: string, chat: ChatClient, prompt: string) {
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
    return await chat.ask(new URL(`http://127.0.0.1:${port}/`), prompt);
  } finally {
    server.kill();
    await server.status;
  }
}

test("the Deno Deploy function answers two turns, across a restart", async () => {
  const folder = await Deno.makeTempDir();
  try {
    const chat = new ChatClient();
    const [report] = await askNewServer(`${folder}/kv`, chat, PROMPTS.report);
    assertReport(report.content, 450);
    const files = await askNewServer(`${folder}/kv`, chat, PROMPTS.best);
    assertEquals(files.map(({ fileName, content }) => [fileName, content]), [[
      "best.md",
      bestCows(),
    ]]);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
});

test("the public types fit AI SDK 6 and 7", async () => {
  await deno("check", "tests/bash_tools/types.ts", "tests/chat/types.ts");
});
