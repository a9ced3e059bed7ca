// usage: deno task test:installs [PART_OF_A_NAME]
//
// Installs the package outside the checkout, as users do, and runs the main job and every engine
// there. It needs the npm registry, git, and Node 22.18 or later first on PATH.
import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { bunPath, ROOT } from "../support/binaries.ts";
import { withWorker } from "../support/prepared_worker.ts";
import { assert, assertEquals, assertStringIncludes, runFiles, test } from "../support/test.ts";
import { bundleWithWrangler } from "../support/wrangler.ts";
import { buildForNpm, publish } from "./jsr.ts";
import {
  copyApp,
  deno,
  install,
  LIMIT_MS,
  npmInstall,
  QUIET,
  run,
  scratch,
  weigh,
} from "./support.ts";

const REPORT = "| A | 249500 |\n| B | 250000 |\n";
const NEXT = ["next@16.5.3", "react@19.3.1", "react-dom@19.3.1"];
const OPTIONAL = /^(@vercel\/sandbox|e2b|parallel-web|@modelcontextprotocol\/.*)$/;
const bun = bunPath();
const denoRun = [deno, "run", "--allow-read", "--allow-env", "--allow-sys=hostname", "--no-prompt"];

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made;
  return () => made ??= make();
}

function prepareIn(app: string, args: string[], runtime = "node"): Promise<string> {
  const script = `import('@sluice/sluice/prepare').then((m) => m.main(${JSON.stringify(args)}))`;
  return run(app, [runtime, "-e", script]);
}

function assertLight(app: string) {
  const { packages, megabytes } = weigh(app);
  console.log(`${app.split("/").pop()}: ${packages.length} packages, ${megabytes} MB`);
  assertEquals(packages.filter((name) => OPTIONAL.test(name)), []);
  assertEquals(packages.filter((name) => name === "ai" || name === "zod"), ["ai", "zod"]);
}

const tarball = once(async () => {
  const file = join(scratch, "sluice.tgz");
  await run(ROOT, [deno, "run", "-A", "tools/pack.ts", file]);
  return await install("tarball", file);
});
const registry = once(publish);
const fromJsr = once(async () => {
  await registry();
  return await install("jsr", `@sluice/sluice@file:${await buildForNpm()}`);
});

function testTarball() {
  test("the tarball brings no optional SDK, and shares ai and zod", async () => {
    assertLight(await tarball());
  });
  test("the tarball type-checks, and runs on Deno without write, run or net permission", async () => {
    assertEquals(await run(await tarball(), [...denoRun, "--check", "main.ts"]), `${REPORT}\n`);
  });
  for (const [name, runtime] of Object.entries({ Bun: bun, Node: "node" })) {
    test(`the tarball runs on ${name}`, async () => {
      assertEquals(await run(await tarball(), [runtime, "main.ts"]), `${REPORT}\n`);
    });
  }

  test("the shell and skills need no permission on Deno, and do not load just-bash", async () => {
    const app = await tarball();
    assertEquals(await run(app, [deno, "run", "--no-prompt", "light.ts"]), "hi\n");
    assertEquals(await run(app, ["node", "--import=./no_just_bash.ts", "light.ts"]), "hi\n");
  });

  test("without its SDK, an adapter names the runtime's install command", async () => {
    const commands = { "npm install ": ["node"], "bun add ": [bun], "deno add npm:": denoRun };
    for (const [command, runtime] of Object.entries(commands)) {
      const said = await run(await tarball(), [...runtime, "no_sdk.ts"]);
      for (const name of ["e2b", "@vercel/sandbox", "parallel-web"]) {
        assertStringIncludes(
          said,
          `needs the package ${name}. Install it with: ${command}${name}@^`,
        );
      }
    }
  });

  test("the tarball is prepared without Deno, bundled by wrangler, and runs in workerd", async () => {
    const app = await tarball();
    await prepareIn(app, ["engines"]);
    assertEquals(await withWorker(bundleWithWrangler(app), ({ send }) => send({})), REPORT);
  });

  test("a plain esbuild bundle runs with no banner and no node_modules", async () => {
    const [app, alone] = [await tarball(), join(scratch, "bundle")];
    await prepareIn(app, ["inline", "--inline"]);
    // An install that runs scripts builds this addon, which just-bash depends on.
    const built = join(app, "node_modules/@mongodb-js/zstd/build/Release");
    fs.mkdirSync(built, { recursive: true });
    fs.writeFileSync(join(built, "zstd.node"), "");
    await esbuild.build({
      stdin: {
        contents: 'import { bundled } from "./bundled.ts"; console.log(await bundled());',
        resolveDir: app,
      },
      bundle: true,
      platform: "node",
      format: "esm",
      outfile: join(alone, "main.mjs"),
    });
    assertEquals(await run(alone, ["node", "main.mjs"]), `${REPORT}fetched\n\n`);
  });
}

function testJsr() {
  test("JSR's build for npm brings no optional SDK, and shares ai and zod", async () => {
    assertLight(await fromJsr());
  });
  for (const [name, runtime] of Object.entries({ Bun: bun, Node: "node" })) {
    test(`JSR's build for npm finds every engine on ${name}`, async () => {
      const app = await fromJsr();
      assertEquals(await run(app, [runtime, "main.ts"]), `${REPORT}\n`);
      assertStringIncludes(await prepareIn(app, [name, "--engines=jq"], runtime), "Wrote");
    });
  }

  test("Deno runs the module from JSR, with every engine", async () => {
    const app = copyApp("deno");
    const { ai, zod } = JSON.parse(fs.readFileSync(join(ROOT, "deno.json"), "utf8")).imports;
    const imports = { ai, zod, "@sluice/sluice": "jsr:@sluice/sluice" };
    fs.writeFileSync(join(app, "deno.json"), JSON.stringify({ imports }));
    // A cache of its own, but for the npm packages.
    const { npmCache } = JSON.parse(await run(app, [deno, "info", "--json"]));
    const DENO_DIR = fs.mkdtempSync(join(scratch, "cache-"));
    fs.symlinkSync(npmCache, join(DENO_DIR, "npm"));
    const env = { ...await registry(), DENO_DIR };
    assertEquals(await run(app, [...denoRun, "main.ts"], env), `${REPORT}\n`);
  });
}

/** These install more into the tarball's application, so they come last. */
function testAdditions() {
  test("the MCP proxy names its SDK, and with that runs as a command everywhere", async () => {
    const app = await tarball();
    const proxy = ["node_modules/@sluice/sluice/src/mcp/mod.js", "servers.json"];
    const farm = { command: "node", args: ["mcp_server.ts"] };
    fs.writeFileSync(join(app, "servers.json"), JSON.stringify({ mcpServers: { farm } }));
    const { code, stderr } = await run(app, ["node", ...proxy]).catch((error) => error);
    const [, packages] = /Install it with: npm install (.*)/.exec(stderr) ?? [];
    assert(code === 1 && packages, stderr);
    await npmInstall(app, ...packages.split(" "));
    // Loading `ai` would need --allow-sys too.
    const onDeno = [deno, "run", "--allow-read", "--allow-env", "--allow-run", "--no-prompt"];
    for (const runtime of [["node"], [bun], onDeno]) {
      const command = ["node", "mcp_client.ts", ...runtime, ...proxy];
      assertEquals(await run(app, command), "1000\n1000\n\n");
    }
  });

  test("with AI SDK 6 as the peer, the job runs and a sub-agent keeps to the policy", async () => {
    const app = await tarball();
    const expected = 'approved: ["u1"] 3\ndenied: [] 3\nuser-approval: [] needs approval\n';
    assertEquals(await run(app, ["node", "subagent.ts"]), expected);
    await npmInstall(app, "ai@6");
    assertEquals(weigh(app).packages.filter((name) => name === "ai"), ["ai"]);
    assertEquals(await run(app, ["node", "subagent.ts"]), expected);
    assertEquals(await run(app, ["node", "main.ts"]), `${REPORT}\n`);
  });
}

/** These install more into JSR's application. */
function testNextAndGit() {
  test("Next.js installs beside it, and the engines are prepared", async () => {
    await npmInstall(await fromJsr(), ...NEXT);
    assertStringIncludes(await prepareIn(await fromJsr(), ["inline", "--inline"]), "Wrote");
  });

  test("Next.js builds a route", async () => {
    const app = await fromJsr();
    fs.writeFileSync(join(app, "next.config.js"), 'export default { output: "standalone" };');
    await run(app, ["node", "node_modules/next/dist/bin/next", "build"]);
  });

  test("the standalone server of Next.js answers", async () => {
    // Away from the installed packages, it has only what Next.js traced, as it has on Vercel.
    const alone = join(scratch, "standalone");
    fs.renameSync(join(await fromJsr(), ".next/standalone"), alone);
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const env = { ...process.env, ...QUIET, HOSTNAME: "127.0.0.1", PORT: `${listener.addr.port}` };
    listener.close();
    const stdio = ["ignore", "pipe", "inherit"];
    const server = spawn("node", ["server.js"], { cwd: alone, env, stdio });
    try {
      for await (const line of createInterface(server.stdout)) if (line.includes("Ready")) break;
      const response = await fetch(`http://127.0.0.1:${env.PORT}/api/job`, { method: "POST" });
      assertEquals(await response.text(), `${REPORT}fetched\n`);
    } finally {
      server.kill();
    }
  });

  test("the last commit installs from a git URL, and runs on Bun", async () => {
    const app = await fromJsr();
    await npmInstall(app, `@sluice/sluice@git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`);
    assert(fs.existsSync(join(app, "node_modules/@sluice/sluice/mod.ts")));
    assertEquals(await run(app, [bun, "main.ts"]), `${REPORT}\n`);
  });
}

const [major, minor] = (await run(ROOT, ["node", "--version"])).slice(1).split(".").map(Number);
assert(major * 100 + minor >= 2218, `This needs Node 22.18 or later, not ${major}.${minor}`);
const filter = process.argv[2];
const lanes = await Promise.all([
  runFiles([["tarball", testTarball], ["additions", testAdditions]], filter, LIMIT_MS),
  // It waits until the first lane has taken its tests from the list that they share.
  setTimeout().then(() =>
    runFiles([["jsr", testJsr], ["frameworks", testNextAndGit]], filter, LIMIT_MS)
  ),
]);
const [passed, failed] = ["passed", "failed"].map((key) => lanes[0][key] + lanes[1][key]);
fs.rmSync(scratch, { recursive: true });
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
