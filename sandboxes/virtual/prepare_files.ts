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
function partsOf(name: keyof Engines, choices: Choices): Record<string, Uint8Array> {
  const module = meteredEngine(name);
  return name === "python"
    ? { module, ...pythonData(module, choices.omitPythonModules) }
    : { module };
}

function inlined(bytes: Uint8Array): Uint8Array {
  return toBytes(`${HEADER}
// @ts-nocheck
import { Buffer } from "node:buffer";
export default (): Uint8Array => Buffer.from("${toBase64(bytes)}", "base64");
`);
}

/** The files of prepared engines, by name. Wrangler bundles `.wasm` and `.bin` with no rule. */
export function engineFiles(choices: Choices): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  const imports: string[] = [];
  const entries = [...new Set(choices.engines)].map((name) => {
    const fields = Object.entries(partsOf(name, choices)).map(([field, bytes]) => {
      const [binding, extension] = field === "module"
        ? [name, "wasm"]
        : [`${name}_${field}`, "bin"];
      const file = `${binding}.${choices.inline ? "ts" : extension}`;
      files.set(file, choices.inline ? inlined(bytes) : bytes);
      imports.push(
        `// @ts-ignore: the bundler resolves this file\nimport ${binding} from "./${file}";`,
      );
      return `${field}: ${binding}`;
    });
    return `  ${name}: { ${fields.join(", ")} },`;
  });
  const lines = [HEADER, ...imports, "", "export const engines = {", ...entries, "};", ""];
  return files.set(INDEX, toBytes(lines.join("\n")));
}
