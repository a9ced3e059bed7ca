// Deno installs only what is imported, and CPython's files lie in this package.
import "just-bash";
import { toBase64, toBytes } from "../../src/core/bytes.ts";
import { pythonData } from "./commands/python/prepared.ts";
import type { Engines } from "./wasm/engines.ts";
import { meteredEngine } from "./wasm/packages.ts";

/** Every engine. */
export const ENGINE_NAMES: readonly (keyof Engines)[] = ["python", "javascript", "jq", "sqlite"];

/** The file that an application imports. */
export const INDEX = "engines.ts";

const HEADER = "// Written by @sluice/sluice/prepare. Do not edit: run it again after an upgrade.";

interface Choices {
  engines: readonly (keyof Engines)[];
  omitPythonModules?: readonly string[];
  inline?: boolean;
}

/** The fields of an engine, each with its bytes. */
async function partsOf(name: keyof Engines, choices: Choices): Promise<Record<string, Uint8Array>> {
  const module = meteredEngine(name);
  if (name !== "python") return { module };
  return { module, ...await pythonData(module, choices.omitPythonModules) };
}

function inlined(bytes: Uint8Array): Uint8Array {
  return toBytes(`${HEADER}
// @ts-nocheck: the application may lack Node's types
import { Buffer } from "node:buffer";
export default (): Uint8Array => Buffer.from("${toBase64(bytes)}", "base64");
`);
}

/** The files of prepared engines, by name. Wrangler bundles `.wasm` and `.bin` with no rule. */
export async function engineFiles(choices: Choices): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const imports: string[] = [];
  const entries: string[] = [];
  for (const name of new Set(choices.engines)) {
    const fields: string[] = [];
    for (const [field, bytes] of Object.entries(await partsOf(name, choices))) {
      const binding = field === "module" ? name : `${name}_${field}`;
      const file = `${binding}.${choices.inline ? "ts" : field === "module" ? "wasm" : "bin"}`;
      files.set(file, choices.inline ? inlined(bytes) : bytes);
      imports.push("// @ts-ignore: the bundler resolves it", `import ${binding} from "./${file}";`);
      fields.push(`${field}: ${binding}`);
    }
    entries.push(`  ${name}: { ${fields.join(", ")} },`);
  }
  const lines = [HEADER, ...imports, "", "export const engines = {", ...entries, "};", ""];
  return files.set(INDEX, toBytes(lines.join("\n")));
}
