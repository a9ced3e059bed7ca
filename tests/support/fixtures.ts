// Reads what lies in a `fixtures` folder below tests/. In workerd the runner bundles those files.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { toText } from "../../src/core/bytes.ts";

const bundled = () => globalThis.SLUICE_FIXTURES;
const onDisk = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** `path` is relative to tests/, as in `corpus/fixtures/files/sales.csv`. */
export function fixtureBytes(path: string): Uint8Array {
  if (!bundled()) return new Uint8Array(readFileSync(onDisk(path)));
  if (!bundled()[path]) throw new Error(`No such fixture: ${path}`);
  return new Uint8Array(bundled()[path].slice(0));
}

export function fixtureText(path: string): string {
  return toText(fixtureBytes(path));
}

/** The names of the files in a folder. */
export function fixtureNames(folder: string): string[] {
  if (!bundled()) return readdirSync(onDisk(folder)).sort();
  const paths = Object.keys(bundled()).filter((path) => path.startsWith(`${folder}/`));
  return paths.map((path) => path.slice(folder.length + 1)).sort();
}
