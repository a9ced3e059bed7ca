// Bundles test files as wrangler would, and writes the config that `workerd test` runs.
import { copyFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { join, relative } from "node:path";
import * as esbuild from "esbuild";
import { ROOT } from "./binaries.ts";

const OUT = join(ROOT, ".cache", "workerd");
const json = JSON.stringify;

/** Every file below a folder, with `/` in its relative path. */
export function filesBelow(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"))
    .sort();
}

async function prepareEngines(): Promise<string> {
  if (!existsSync(join(ROOT, "sandboxes/virtual/prepare.ts"))) return "";
  const { prepare } = await import("../../sandboxes/virtual/prepare.ts");
  await prepare({ directory: join(OUT, "engines") });
  return `import { engines } from "./engines/engines.ts"; globalThis.SLUICE_ENGINES = engines;`;
}

/** Bundles with the settings that wrangler uses. */
export async function bundleWorker(options: esbuild.BuildOptions) {
  const { outputFiles } = await esbuild.build({
    ...options,
    bundle: true,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["node:*", "cloudflare:*", ...builtinModules],
    banner: {
      js: `import { createRequire as makeRequire } from "node:module";
        const require = makeRequire("/worker.js");`,
    },
    loader: { ".wasm": "copy", ".bin": "copy" },
    logLevel: "error",
  });
  await esbuild.stop();
  return outputFiles;
}

/** Gives the path of the config. */
export async function bundleForWorkerd(files: string[], filter: string): Promise<string> {
  rmSync(OUT, { recursive: true, force: true });
  mkdirSync(join(OUT, "dist"), { recursive: true });
  const fixtures = filesBelow(join(ROOT, "tests")).filter((path) => path.includes("fixtures/"));
  const entry = `
    ${await prepareEngines()}
    import { runFiles } from ${json(join(ROOT, "tests/support/test.ts"))};
    export default {
      async test(_controller, env) {
        globalThis.SLUICE_FIXTURES = Object.fromEntries(
          ${json(fixtures)}.map((path, i) => [path, env["FIXTURE_" + i]]));
        await runFiles([${
    files.map((file) => `[${json(file)}, () => import(${json(join(ROOT, file))})]`)
  }], ${json(filter)});
      },
    };`;
  await bundleWorker({
    stdin: { contents: entry, resolveDir: OUT },
    outfile: join(OUT, "dist/worker.js"),
  });

  const kinds = { js: "esModule", wasm: "wasm", bin: "data" };
  const modules = readdirSync(join(OUT, "dist"))
    .sort((a, b) => Number(b === "worker.js") - Number(a === "worker.js"))
    .map((name) =>
      `(name = ${json(name)}, ${kinds[name.split(".").pop()]} = embed "dist/${name}")`
    );
  const bindings = fixtures.map((path, i) => {
    copyFileSync(join(ROOT, "tests", path), join(OUT, `fixture_${i}`));
    return `(name = "FIXTURE_${i}", data = embed "fixture_${i}")`;
  });
  const config = `
    using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [
      (name = "internet", network = (allow = [])),
      (name = "tests", worker = (
        modules = [${modules}],
        bindings = [${bindings}],
        compatibilityDate = "2026-12-01",
      )),
    ]);`;
  writeFileSync(join(OUT, "config.capnp"), config);
  return join(OUT, "config.capnp");
}
