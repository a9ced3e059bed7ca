import { ChatClient } from "../../examples/chat/client.ts";
import { PROMPTS } from "../../examples/chat/prompts.ts";
import { ROOT } from "../support/binaries.ts";
import { assertReport, bestCows, deno } from "../support/demos.ts";
import { assert, assertEquals, assertMatch, test } from "../support/test.ts";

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
