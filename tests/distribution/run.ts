// usage: deno task test:installs
//
// Installs the package outside the checkout, as users do, and runs the main job there. It needs the
// npm registry, git, and Node 22.18 or later first on PATH.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { bunPath, ROOT } from "../support/binaries.ts";
import { assert, assertEquals, runFiles, test, TIME_LIMIT_MS } from "../support/test.ts";

const REPORT = "| A | 249500 |\n| B | 250000 |\n";
const scratch = fs.mkdtempSync(join(tmpdir(), "sluice-install-"));
const deno = Deno.execPath();

function run(cwd: string, program: string, ...args: string[]): string {
  const env = { ...process.env, WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true" };
  const options = { cwd, env, encoding: "utf8", timeout: 2 * TIME_LIMIT_MS };
  const { status, error, stdout, stderr } = spawnSync(program, args, options);
  assert(status === 0, `${program} ${args.join(" ")}: ${error ?? status}\n${stdout}${stderr}`);
  return stdout;
}

function install(name: string, source: string): string {
  const app = join(scratch, name);
  fs.cpSync(join(import.meta.dirname, "app"), app, { recursive: true });
  fs.copyFileSync(join(ROOT, "examples/scripted_model.ts"), join(app, "scripted_model.ts"));
  fs.writeFileSync(join(app, "package.json"), '{ "private": true, "type": "module" }');
  run(app, "npm", "install", "--ignore-scripts", "--prefer-offline", source, "ai@7", "zod@4");
  return app;
}

function declareTests() {
  const [major, minor] = run(ROOT, "node", "--version").slice(1).split(".").map(Number);
  assert(major * 100 + minor >= 2218, `This needs Node 22.18 or later, not ${major}.${minor}`);
  const tarball = join(scratch, "sluice.tgz");
  run(ROOT, deno, "run", "-A", "tools/pack.ts", tarball);
  const app = install("tarball", tarball);

  test("the tarball type-checks, and runs on Deno without write, run or net permission", () => {
    const permissions = ["--allow-read", "--allow-env", "--allow-sys=hostname", "--no-prompt"];
    assertEquals(run(app, deno, "run", "--check", ...permissions, "main.ts"), `${REPORT}\n`);
  });
  test("the tarball runs on Bun", () =>
    assertEquals(run(app, bunPath(), "main.ts"), `${REPORT}\n`));
  test("the tarball runs on Node", () => assertEquals(run(app, "node", "main.ts"), `${REPORT}\n`));

  test("the tarball is prepared without Deno, bundled by wrangler, and runs in workerd", async () => {
    run(
      app,
      "node",
      "-e",
      "import('@sluice/sluice/prepare').then((m) => m.prepare({ directory: 'engines' }))",
    );
    const date = "2026-12-01";
    fs.writeFileSync(
      join(app, "wrangler.json"),
      JSON.stringify({ name: "job", main: "worker.ts", compatibility_date: date }),
    );
    const wrangler = join(ROOT, "node_modules/wrangler/bin/wrangler.js");
    run(
      app,
      "node",
      wrangler,
      "deploy",
      "--dry-run",
      "--outdir",
      "dist",
      "--metafile",
      "meta.json",
    );
    const { inputs } =
      JSON.parse(fs.readFileSync(join(app, "meta.json"), "utf8")).outputs["dist/worker.js"];
    const cloud = /node_modules\/(@vercel\/sandbox|e2b|parallel-web)\//;
    assertEquals(
      Object.keys(inputs).filter((path) => cloud.test(path) && inputs[path].bytesInOutput > 0),
      [],
    );

    const dist = join(app, "dist");
    const kinds = { wasm: "CompiledWasm", bin: "Data" };
    const assets = fs.readdirSync(dist).filter((name) => name.split(".").pop() in kinds);
    const worker = new Miniflare(convertV4MiniflareOptions({
      cf: false,
      compatibilityDate: date,
      modulesRoot: dist,
      modules: [
        { type: "ESModule", path: join(dist, "worker.js") },
        ...assets.map((name) => ({ type: kinds[name.split(".").pop()], path: join(dist, name) })),
      ],
    }));
    try {
      assertEquals(await (await worker.dispatchFetch("http://localhost/")).text(), REPORT);
    } finally {
      await worker.dispose();
    }
  });

  test("the MCP proxy names its SDK, and with that runs as a command everywhere", () => {
    const proxy = ["node_modules/@sluice/sluice/src/mcp/mod.js", "servers.json"];
    const farm = { command: "node", args: ["mcp_server.ts"] };
    fs.writeFileSync(join(app, "servers.json"), JSON.stringify({ mcpServers: { farm } }));
    const { status, stderr } = spawnSync("node", proxy, { cwd: app, encoding: "utf8" });
    const [, advice] = /Install it with: npm (.*)/.exec(stderr) ?? [];
    assert(status === 1 && advice, stderr);
    run(app, "npm", ...advice.split(" "), "--ignore-scripts", "--prefer-offline");
    // Loading `ai` would need --allow-sys too.
    const onDeno = [deno, "run", "--allow-read", "--allow-env", "--allow-run", "--no-prompt"];
    for (const runtime of [["node"], [bunPath()], onDeno]) {
      assertEquals(run(app, "node", "mcp_client.ts", ...runtime, ...proxy), "1000\n1000\n\n");
    }
  });

  test("the last commit installs from a git URL, and runs on Bun", () => {
    const fromGit = install("git", `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`);
    assertEquals(run(fromGit, bunPath(), "main.ts"), `${REPORT}\n`);
  });
}

const { passed, failed } = await runFiles([["installs", declareTests]]);
fs.rmSync(scratch, { recursive: true });
console.log(`${passed} passed, ${failed} failed`);
process.exit(failed > 0 ? 1 : 0);
