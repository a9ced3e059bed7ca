import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { prepare } from "../../sandboxes/virtual/prepare.ts";
import { wheel } from "../python/wheels.ts";
import { ROOT } from "../support/binaries.ts";
import { run } from "../support/sandbox.ts";
import { assertEquals, assertMatch, assertRejects, runtime, test } from "../support/test.ts";

async function inDirectory(body: (directory: string) => unknown) {
  const directory = mkdtempSync(join(tmpdir(), "engines-"));
  try {
    await body(directory);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

function start(flags: string[], ...args: string[]) {
  const prefix = runtime === "deno" ? ["run", ...flags] : [];
  return spawnSync(process.execPath, [...prefix, ...args], { cwd: ROOT, encoding: "utf8" });
}

test("the inline form runs, with only the engines, modules and wheels that were asked for", () =>
  inDirectory(async (directory) => {
    writeFileSync(join(directory, "barn.whl"), wheel("barn", { "barn.py": "STALLS = 1" }));
    await prepare({
      directory,
      engines: ["python"],
      omitPythonModules: ["email"],
      wheels: [directory],
      inline: true,
    });
    const { engines } = await import(pathToFileURL(join(directory, "engines.ts")).href);
    const result = await run(
      "python3 -c 'import argparse, barn; print(barn.STALLS); import email'; jq -n 1",
      {
        engines,
      },
    );
    assertEquals(result.stdout, "1\n");
    assertMatch(result.stderr, /prepared without email.*the jq engine was left out/s);
  }));

test("chart and yq bring the engines that they run on, and chart goes as bytecode", () =>
  inDirectory(async (directory) => {
    const files = await prepare({ directory, engines: ["chart", "yq"] });
    assertEquals(
      files.map(({ name }) => name.split(".")[0]).sort().join(" "),
      "chart chart_bold chart_bytecode chart_regular chart_schema engines javascript jq",
    );
  }));

test("bad options are named, and nothing is written", () =>
  inDirectory(async (directory) => {
    const refuses = (options, text) =>
      assertRejects(() => prepare({ directory, ...options }), TypeError, text);
    await refuses({ directory: "" }, "Name the directory");
    await refuses({ engines: ["ruby"] }, 'Unknown engine "ruby"');
    await refuses({ omitPythonModules: ["pandas"] }, 'no top-level module "pandas"');
    await refuses({ omitPythonModules: ["json"] }, 'needs "json" to start');
    await refuses({ wheels: [wheel("fast", { "fast.so": "" })] }, "fast has native code");
    await refuses({ engines: ["jq"], wheels: ["a.whl"] }, "Wheels need the engine python");
    assertEquals(readdirSync(directory), []);
  }));

test("the command line writes the files, or prints its usage", () =>
  inDirectory((directory) => {
    const command = (...args) => start(["-A"], "sandboxes/virtual/prepare.ts", ...args);
    assertEquals(command(directory, "--engines", "jq,sqlite").status, 0);
    assertEquals(readdirSync(directory).sort(), ["engines.ts", "jq.wasm", "sqlite.wasm"]);
    const { status, stderr } = command();
    assertEquals([status, stderr.startsWith("usage: ")], [2, true]);
  }));

test("without JSPI, as on Node 22, python3 runs, sleeps and stops", () =>
  inDirectory((directory) => {
    const script = join(directory, "main.ts");
    writeFileSync(
      script,
      `delete WebAssembly.Suspending;
      const { createVirtualSandbox } = await import("${
        pathToFileURL(join(ROOT, "sandboxes/virtual/mod.ts"))
      }");
      const sandbox = createVirtualSandbox();
      const python = (code, timeout) => sandbox.exec("python3 -c 'import os, time; " + code + "'", { timeout });
      console.log(JSON.stringify([
        (await python("time.sleep(0.01); print(1)")).stdout,
        (await python("sum(range(10**13))", 50)).interrupted,
        (await python("time.sleep(100)", 50)).interrupted,
        (await python("os.system(str(1))")).stderr.includes("run it in the shell"),
      ]));`,
    );
    const { stdout, stderr } = start(["--allow-read", "--config", "deno.json"], script);
    assertEquals(stdout, '["1\\n",true,true,true]\n', stderr);
  }));
