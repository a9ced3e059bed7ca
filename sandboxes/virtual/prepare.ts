/**
 * Writes the engines into an application, for runtimes that cannot load them from the installed
 * packages: Cloudflare Workers, `deno compile` and other bundlers.
 *
 * ```sh
 * deno run -A jsr:@sluice/sluice/prepare src/engines
 * ```
 *
 * @module
 */
import { mkdir, writeFile } from "node:fs/promises";
import process from "node:process";
import { parseArgs } from "node:util";
import { messageOf } from "../../src/core/errors.ts";
import { INDEX, preparedFiles } from "./engines/loader/prepared_files.ts";
import { ENGINES } from "./engines/mod.ts";

const ENGINE_NAMES = ENGINES.map(({ name }) => name);

/** Options of {@linkcode prepare}. */
export interface PrepareOptions {
  /** Where the files go. It is created if need be. */
  directory: string;
  /**
   * The names of the engines to write. Default: all. Python's `sqlite3` needs `sqlite`, `chart` brings
   * `javascript` with it, and `yq` brings `jq`.
   */
  engines?: readonly string[];
  /** Top-level modules to leave out of Python's library, such as `asyncio` or `unittest`. */
  omitPythonModules?: readonly string[];
  /** Pure-Python wheels for `python3`, with all that they need: files, folders of them, or bytes. */
  wheels?: readonly (string | URL | Uint8Array | ArrayBuffer)[];
  /**
   * Puts the engines in TypeScript files, which any bundler and `deno compile` take. Workers
   * cannot use this form, as it forbids compiling WebAssembly. Default: false.
   */
  inline?: boolean;
}

/** A file that {@linkcode prepare} wrote. */
export interface PreparedFile {
  /** Its name in the directory. */
  name: string;
  /** Its size. */
  bytes: number;
}

/**
 * Writes metered engines and an `engines.ts`, whose export `engines` is the option of that name.
 * Run it again after each upgrade of this package.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { mkdtempSync, rmSync } from "node:fs";
 * import { tmpdir } from "node:os";
 * import { prepare } from "@sluice/sluice/prepare";
 *
 * const directory = mkdtempSync(`${tmpdir()}/engines-`);
 * const files = await prepare({ directory, engines: ["jq"] });
 * assert(files.some((file) => file.name === "jq.wasm"));
 * rmSync(directory, { recursive: true });
 * ```
 */
export async function prepare(options: PrepareOptions): Promise<PreparedFile[]> {
  const { directory, engines = ENGINE_NAMES } = options;
  if (typeof directory !== "string" || directory === "") {
    throw new TypeError('Name the directory to write to, as in prepare({ directory: "engines" })');
  }
  const unknown = engines.find((name) => !ENGINE_NAMES.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`Unknown engine "${unknown}". Use: ${ENGINE_NAMES.join(", ")}`);
  }
  if (options.wheels?.length && !engines.includes("python")) {
    throw new TypeError("Wheels need the engine python. Add it, or leave them out");
  }
  const wanted = ENGINES.filter(({ name }) => engines.includes(name))
    .flatMap(({ name, needs = [] }) => [name, ...needs]);
  const files = await preparedFiles(ENGINES.filter(({ name }) => wanted.includes(name)), options);
  await mkdir(directory, { recursive: true });
  for (const [name, bytes] of files) await writeFile(`${directory}/${name}`, bytes);
  return [...files].map(([name, bytes]) => ({ name, bytes: bytes.length }));
}

const USAGE =
  `usage: prepare DIRECTORY [--engines LIST] [--omit-python LIST] [--wheels LIST] [--inline]

Writes Sluice's engines and an engines.ts into DIRECTORY.
  --engines LIST      only these, out of ${ENGINE_NAMES.join(",")}
  --omit-python LIST  modules to leave out of Python's library, such as asyncio,unittest
  --wheels LIST       .whl files of pure-Python packages, or folders of them
  --inline            for deno compile and for bundlers other than wrangler`;

async function runCommand(args: readonly string[]): Promise<number> {
  try {
    const { values, positionals } = parseArgs({
      args: [...args],
      allowPositionals: true,
      options: {
        engines: { type: "string" },
        "omit-python": { type: "string" },
        wheels: { type: "string" },
        inline: { type: "boolean" },
        help: { type: "boolean", short: "h" },
      },
    });
    if (values.help) return console.log(USAGE), 0;
    if (positionals.length !== 1) return console.error(USAGE), 2;
    const [directory] = positionals;
    const files = await prepare({
      directory,
      engines: values.engines?.split(","),
      omitPythonModules: values["omit-python"]?.split(","),
      wheels: values.wheels?.split(","),
      inline: values.inline,
    });
    const megabytes = files.reduce((sum, file) => sum + file.bytes, 0) / 1e6;
    console.log(`Wrote ${files.length} files (${megabytes.toFixed(1)} MB) to ${directory}.`);
    console.log(`Import { engines } from ${directory}/${INDEX}, and pass it as an option.`);
    return 0;
  } catch (error) {
    console.error(`prepare: ${messageOf(error)}`);
    return 1;
  }
}

/** The command line of {@linkcode prepare}. It prints what it wrote, and sets the exit code. */
export async function main(args: readonly string[]): Promise<void> {
  process.exitCode = await runCommand(args);
}

if (import.meta.main) main(process.argv.slice(2));
