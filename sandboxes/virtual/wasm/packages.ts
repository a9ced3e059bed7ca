// The engines come from pinned npm packages. Importing each manifest makes the package a
// dependency for every installer, and costs a bundle only a few lines.
import { readFileSync } from "node:fs";
import quickjs from "quickjs-wasi/package.json" with { type: "json" };
import sqlite from "@sqlite.org/sqlite-wasm/package.json" with { type: "json" };
import jq from "jq-wasm/package.json" with { type: "json" };
import { messageOf } from "../../../src/core/errors.ts";
import type { Engines } from "./engines.ts";
import { jqPatch } from "./jq_patch.ts";
import { meter, type MeterOptions } from "./meter/meter.ts";
import { applyPatch, type Patch } from "./patch.ts";
import { quickjsPatch } from "./quickjs_patch.ts";
import { SQLITE_CALLBACKS } from "./sqlite_callbacks.ts";

interface Source extends MeterOptions {
  package: string;
  locate(): URL;
  /** What to change in the module before it is metered. */
  patch?(): Patch;
}

const KIB = 1024;

// just-bash does not export its `vendor` folder.
function pythonFile(name: string): URL {
  return new URL(`../../vendor/cpython-emscripten/${name}`, import.meta.resolve("just-bash"));
}

const SOURCES: Record<keyof Engines, Source> = {
  python: {
    package: "just-bash",
    locate: () => pythonFile("python.wasm"),
    stackBytes: 64 * KIB,
    callbacks: { vectorcall: "iiiii", vectorcall_and_wait: "iiiii" },
  },
  javascript: {
    package: quickjs.name,
    locate: () => new URL(import.meta.resolve("quickjs-wasi/quickjs.wasm")),
    stackBytes: 1024 * KIB,
    callbacks: { call_native: "jijiii", wait: "jijii" },
    patch: quickjsPatch,
  },
  jq: {
    package: jq.name,
    locate: () => new URL(import.meta.resolve("jq-wasm/jq.wasm")),
    stackBytes: 1024 * KIB,
    patch: jqPatch,
  },
  sqlite: {
    package: sqlite.name,
    locate: () => new URL(import.meta.resolve("@sqlite.org/sqlite-wasm/sqlite3.wasm")),
    stackBytes: 512 * KIB,
    callbacks: SQLITE_CALLBACKS,
  },
};

function read(name: keyof Engines, locate: () => URL): Uint8Array {
  try {
    return readFileSync(locate());
  } catch (cause) {
    const problem = `cannot read the ${name} engine from ${SOURCES[name].package}`;
    throw new Error(`${problem} (${messageOf(cause)})`, { cause });
  }
}

/** Reads an engine from its installed package, and meters it. */
export function meteredEngine(name: keyof Engines): Uint8Array {
  const source = SOURCES[name];
  const module = read(name, source.locate);
  return meter(source.patch ? applyPatch(module, source.patch()) : module, source);
}

/** Reads Python's standard library, a zip file, from its installed package. */
export function pythonStdlib(): Uint8Array {
  return read("python", () => pythonFile("python313.zip"));
}
