import { listMilkings } from "../../examples/dairy.ts";
import { handleReport } from "../../examples/report_endpoint.ts";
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

function assertReport(output: string, cows: number) {
  for (const [barn, rows] of Map.groupBy(listMilkings(cows), ({ barn }) => barn)) {
    const litres = rows.reduce((sum, row) => sum + Math.round(row.litres * 10), 0) / 10;
    const total = litres.toLocaleString("en", { minimumFractionDigits: 1 });
    assertStringIncludes(output, `| ${barn} | ${rows.length / 30} | ${total} |`);
  }
}

const post = (body?: string) => new Request("http://localhost/", { method: "POST", body });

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

test("the Worker demo delivers the report from wrangler's bundle", async () => {
  assertReport(await deno("task", "demo:worker"), 450);
});

test("the Deno Deploy function delivers the report", async () => {
  const server = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "examples/deno_deploy/main.ts"],
    cwd: ROOT,
    env: { DENO_SERVE_ADDRESS: "tcp:127.0.0.1:0", ANTHROPIC_API_KEY: "", OPENAI_API_KEY: "" },
    stderr: "piped",
  }).spawn();
  try {
    let [log, port] = ["", undefined];
    for await (const chunk of server.stderr.values({ preventCancel: true })) {
      log += new TextDecoder().decode(chunk);
      if ((port = /Listening on http:\S+:(\d+)\//.exec(log)?.[1])) break;
    }
    assert(port, log);
    const response = await fetch(`http://127.0.0.1:${port}/`, { method: "POST" });
    assertReport((await response.json()).files[0].content, 450);
  } finally {
    server.kill();
    await server.status;
  }
});

test("the endpoint uses a real provider when a key is set", async () => {
  const replies = [{ tool: "bash", input: { command: "echo 7 > n.txt && send n.txt" } }, "Sent."];
  await withServer(() => chatReply(replies.shift()), async (MODEL_BASE_URL, requests) => {
    const settings = { OPENAI_API_KEY: "key", MODEL_BASE_URL };
    const { answer, files } = await (await handleReport(post('{"prompt":"Hi"}'), settings)).json();
    assertEquals([answer, files], ["Sent.", [{ fileName: "n.txt", content: "7\n" }]]);
    assertEquals(requests[0].headers.authorization, "Bearer key");
  });
});

test("the endpoint refuses a request that it cannot read", async () => {
  assertEquals((await handleReport(post("{"), {})).status, 400);
  assertEquals((await handleReport(new Request("http://localhost/"), {})).status, 405);
});

test("the public types fit AI SDK 6 and 7", async () => {
  await deno("check", "tests/doors/types.ts");
});
