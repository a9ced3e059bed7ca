// Reads the parts of an engine from the installed npm packages.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { toText } from "../../../../src/core/bytes.ts";
import { messageOf } from "../../../../src/core/errors.ts";
import { CommandError } from "../../process/process.ts";
import { meter } from "../../wasm/meter/meter.ts";
import { applyPatch } from "../../wasm/patch.ts";
import type { EngineDescriptor, ModuleFile, PackageFile } from "./descriptor.ts";

/** The status of a command whose engine cannot be had. */
export const UNAVAILABLE = 127;

/** The parameters of the function that a script is the body of. */
export const SCRIPT_PARAMETERS = "module, exports, require";

function read(engine: string, file: PackageFile): Uint8Array {
  try {
    return readFileSync(new URL(file.locate()));
  } catch (cause) {
    const problem = `cannot read the ${engine} engine from ${file.package}`;
    throw new Error(`${problem} (${messageOf(cause)})`, { cause });
  }
}

/** The module, checked, patched and metered. */
export function readMetered(engine: string, file: ModuleFile): Uint8Array {
  const bytes = read(engine, file);
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  if (sha256 !== file.sha256) {
    throw new CommandError(
      `the ${engine} engine in ${file.package} is not the build that Sluice expects (its SHA-256 ` +
        `is ${sha256}, not ${file.sha256}). The application must install the version of ` +
        `${file.package} that Sluice pins, with no override or patch.`,
      UNAVAILABLE,
    );
  }
  return meter(file.patch ? applyPatch(bytes, file.patch()) : bytes, file);
}

/** A function for the metered module and for each file of data, by the name of the part. */
export function byteReaders(
  { name, module, data = {} }: EngineDescriptor,
): [part: string, read: () => Uint8Array][] {
  const readers = Object.entries(data)
    .map(([part, file]): [string, () => Uint8Array] => [part, () => read(name, file)]);
  return module ? [["module", () => readMetered(name, module)], ...readers] : readers;
}

/** A function for the source of each script, by the name of the part. */
export function scriptReaders(
  { name, scripts = {} }: EngineDescriptor,
): [part: string, read: () => string][] {
  return Object.entries(scripts).map(([part, file]) => [part, () => toText(read(name, file))]);
}
