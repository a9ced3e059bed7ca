// The files that `prepare` writes.
import { toBase64, toBytes } from "../../../../src/core/bytes.ts";
import type { EngineChoices, EngineDescriptor } from "./descriptor.ts";
import { byteReaders, SCRIPT_PARAMETERS, scriptReaders } from "./installed.ts";

/** The file that an application imports. */
export const INDEX = "engines.ts";

const HEADER = "// Written by @sluice/sluice/prepare. Do not edit: run it again after an upgrade.";

interface Choices extends EngineChoices {
  inline?: boolean;
}

interface PartFile {
  part: string;
  extension: string;
  bytes: Uint8Array;
}

/** Wrangler bundles `.wasm` and `.bin` with no rule. */
function binaryFile(part: string, bytes: Uint8Array): PartFile {
  return { part, extension: part === "module" ? "wasm" : "bin", bytes };
}

function inlineFile(part: string, bytes: Uint8Array): PartFile {
  const source = `${HEADER}
// @ts-nocheck: the application may lack Node's types
import { Buffer } from "node:buffer";
export default (): Uint8Array => Buffer.from("${toBase64(bytes)}", "base64");
`;
  return { part, extension: "ts", bytes: toBytes(source) };
}

/** As the body of a function, a script does not run until a command needs it. */
function scriptFile(part: string, script: string): PartFile {
  const source = `${HEADER}\nexport default function (${SCRIPT_PARAMETERS}) {\n${script}\n}\n`;
  return { part, extension: "js", bytes: toBytes(source) };
}

async function filesOf(engine: EngineDescriptor, choices: Choices): Promise<PartFile[]> {
  const parts = Object.fromEntries(byteReaders(engine).map(([part, read]) => [part, read()]));
  const changed = Object.entries({ ...parts, ...await engine.prepare?.(parts, choices) });
  const fileOf = choices.inline ? inlineFile : binaryFile;
  return [
    ...changed.flatMap(([part, bytes]) => bytes ? [fileOf(part, bytes)] : []),
    ...scriptReaders(engine).map(([part, read]) => scriptFile(part, read())),
  ];
}

/** The files of these engines and their {@linkcode INDEX}, by name. */
export async function preparedFiles(
  engines: readonly EngineDescriptor[],
  choices: Choices,
): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const imports: string[] = [];
  const entries: string[] = [];
  for (const engine of engines) {
    const fields: string[] = [];
    for (const { part, extension, bytes } of await filesOf(engine, choices)) {
      const binding = part === "module" ? engine.name : `${engine.name}_${part}`;
      const file = `${binding}.${extension}`;
      files.set(file, bytes);
      imports.push("// @ts-ignore: the bundler resolves it", `import ${binding} from "./${file}";`);
      fields.push(`${part}: ${binding}`);
    }
    entries.push(`  ${engine.name}: { ${fields.join(", ")} },`);
  }
  const lines = [HEADER, ...imports, "", "export const engines = {", ...entries, "};", ""];
  return files.set(INDEX, toBytes(lines.join("\n")));
}
