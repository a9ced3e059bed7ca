import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import process from "node:process";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { readConfigFile } from "../../src/mcp/config_file.ts";
import { temporaryFolder } from "../support/fake_cloud.ts";
import { assert, assertEquals, assertRejects, assertStringIncludes } from "../support/test.ts";
import { connect, later, mcpTest, program, until, withCalls } from "./support.ts";

const COMMAND = "../../src/mcp/mod.ts";

function write(content) {
  const folder = temporaryFolder();
  later(() => fs.rmSync(folder, { recursive: true }));
  const path = `${folder}/servers.json`;
  const made = typeof content === "function" ? content(path) : content;
  fs.writeFileSync(path, typeof made === "string" ? made : JSON.stringify(made));
  return path;
}

function start(...given) {
  const { command, args } = program(COMMAND, ...given);
  const child = spawn(command, args);
  const run = { child, stdout: "", stderr: "", exited: once(child, "exit") };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => run[name] += text);
  }
  later(() => void child.kill());
  return run;
}

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

mcpTest("over stdio it does the main job, and keeps secrets out of the workspace", async () => {
  const farm = { ...program("farm.ts", "a b; $(c)"), env: { KEY: "${HOST_KEY}", PORT: 80 } };
  const path = write({ mcpServers: { farm }, sluice: { offload: { exclude: ["process"] } } });
  const env = { HOST_KEY: "hush-1", OTHER_KEY: "hush-2" };
  const client = withCalls(new Client({ name: "test", version: "1" }));
  await client.connect(new StdioClientTransport({ ...program(COMMAND, path), env }));

  const child = JSON.parse((await client.call("process")).first);
  assertEquals([child.env.KEY, child.env.PORT, child.env.OTHER_KEY], ["hush-1", "80", undefined]);
  assertEquals(child.args, ["a b; $(c)"]);
  assert(!(await client.bash("env; set")).said.includes("hush"));

  const receipt = JSON.parse((await client.call("cows")).first);
  const { links } = await client.bash(`jq '.cows | length' ${receipt.path} > n && send n`);
  assertEquals((await client.readResource(links[0])).contents[0].text, "300\n");

  // Escaped, the largest file that may be sent would be more than this client reads.
  await client.call("writeFile", { path: "quotes", content: '"'.repeat(7 * 1024 * 1024) });
  const [largest] = (await client.bash("send quotes")).links;
  assertEquals(atob((await client.readResource(largest)).contents[0].blob).length, 7 * 1024 * 1024);
  await client.close();
  await until(() => !isAlive(child.pid));
});

mcpTest(
  "standard output has only the protocol, and the end of input ends every child",
  async () => {
    const path = write((path) => ({
      mcpServers: {
        farm: { ...program("farm.ts"), env: { STUBBORN: "1", PID_FILE: `${path}.pid` } },
        itself: program(COMMAND, path),
      },
    }));
    const run = start(path);
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    const params = { name: "bash", arguments: { command: "tool farm_whoami" }, _meta };
    const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
    run.child.stdin.write(`not JSON\n${JSON.stringify(message)}\n`);
    await until(() => run.stdout.endsWith("\n"));
    const pid = Number(fs.readFileSync(`${path}.pid`, "utf8"));
    assert(isAlive(pid));
    run.child.stdin.end();
    assertEquals((await run.exited)[0], 0);
    await until(() => !isAlive(pid));
    assertEquals(JSON.parse(run.stdout).result.content[0].text, "farm\n");
    assertStringIncludes(run.stderr, "it lists the proxy itself");
  },
);

mcpTest("with --http it says where it is, and a signal ends it and its children", async () => {
  const sluice = { maxSessions: 2, offload: { exclude: ["process"] } };
  const run = start(write({ mcpServers: { farm: program("farm.ts") }, sluice }), "--http", "0");
  await until(() => run.stderr.includes("/mcp\n"));
  const client = await connect({ url: /http:\S+/.exec(run.stderr)[0] });
  const { pid } = JSON.parse((await client.call("process")).first);
  process.kill(run.child.pid, "SIGTERM");
  assertEquals((await run.exited)[0], 0);
  assertEquals([isAlive(pid), run.stdout], [false, ""]);
});

mcpTest("a bad configuration ends the command with its cause", async () => {
  const run = start(write({ mcpServers: {}, sluice: { saveto: "x" } }));
  assertEquals((await run.exited)[0], 1);
  await until(() => run.stderr.includes('no option "saveto"'));
  assertEquals(run.stdout, "");
});

mcpTest("the file may be as editors save it", async () => {
  const envFile = write("A=file\nB='from file'\n");
  const { mcpServers: { web, local, ...rest } } = await readConfigFile(write(`\ufeff{\r
    // VS Code's layout\r
    "servers": {\r
      "web": { "url": "http://localhost/a//b", "headers": { "x": "\${env:PATH}, ]" }, },\r
      /* "old": {}, */\r
      "local": { "command": "\${NOT_SET:-npx}", "envFile": "${envFile}", "env": { "A": "1" } },\r
      "off": { "command": "\${NOT_SET}", "disabled": true },\r
    },\r
    "inputs": [],\r
  }`));
  assertEquals(web, { url: "http://localhost/a//b", headers: { x: `${process.env.PATH}, ]` } });
  assertEquals([local.command, local.env.A, local.env.B, rest], ["npx", "1", "from file", {}]);
});

mcpTest("a file that cannot be used says why", async () => {
  for (
    const [content, message] of [
      ["{", "servers.json"],
      ["null", '"mcpServers"'],
      [{ farm: { command: "x" } }, '"mcpServers"'],
      [{ mcpServers: { a: { command: "${NOT_SET}" } } }, "${NOT_SET} is not set"],
      [{ servers: { a: { url: "${input:api-key}" } } }, "${input:api-key} is not set"],
    ]
  ) await assertRejects(() => readConfigFile(write(content)), Error, message);
  await assertRejects(() => readConfigFile("/no/such.json"), Error, "Cannot use /no/such.json");
});
