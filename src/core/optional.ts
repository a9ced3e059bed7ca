// Loads packages that only some users need. JSR makes every package that a literal import names,
// even for its types, a dependency of all installs. So callers describe the module's type
// themselves, and a bundler does not follow these imports.
import { isWorkers } from "./runtime.ts";
import { isRecord } from "./values.ts";

/** A feature, and what it needs to have installed. */
export interface OptionalPackages {
  /** The subject of the error's sentence, such as "The MCP proxy". */
  feature: string;
  /** The range of versions for each package. */
  ranges: Readonly<Record<string, string>>;
  /** What else the error says. */
  advice?: string;
}

/** The client library of a cloud service. */
export interface CloudSdk {
  name: string;
  range: string;
  /** An export by which it is known. */
  mark: string;
}

function installCommand({ ranges }: OptionalPackages): string {
  const packages = Object.entries(ranges).map(([name, range]) => `${name}@${range}`);
  if ("Deno" in globalThis) return `deno add ${packages.map((one) => `npm:${one}`).join(" ")}`;
  return `${"Bun" in globalThis ? "bun add" : "npm install"} ${packages.join(" ")}`;
}

function missing(needs: OptionalPackages, name: string, cause?: unknown): Error {
  const problem = `${needs.feature} needs the package ${name}.`;
  const lines = [`${problem} Install it with: ${installCommand(needs)}`, needs.advice ?? []];
  return new Error(lines.flat().join("\n"), { cause });
}

/** Imports `name`, or its `subpath` such as `/stdio`. When it is missing, says how to install it. */
export async function importOptional<Module>(
  needs: OptionalPackages,
  name: string,
  subpath = "",
): Promise<Module> {
  // Deno fetches a package by itself, so there a module from JSR needs no install step.
  const fetched = "Deno" in globalThis ? [`npm:${name}@${needs.ranges[name]}`] : [];
  let cause: unknown;
  for (const specifier of [name, ...fetched]) {
    try {
      return await import(/* webpackIgnore: true */ /* @vite-ignore */ specifier + subpath);
    } catch (error) {
      const isMissing = isRecord(error) && error.code === "ERR_MODULE_NOT_FOUND";
      if (specifier === name && !isMissing) throw error;
      cause = error;
    }
  }
  throw missing(needs, name, cause);
}

/**
 * Gives the way to an SDK: the application's option `sdk`, or else the installed package.
 *
 * @throws {Error} At once, when `given` is something else, or is absent where nothing is installed.
 */
export function sdkLoader<Module>(
  feature: string,
  { name, range, mark }: CloudSdk,
  given: object | undefined,
): () => Promise<Module> {
  const passing = `\`import * as sdk from "${name}"\` and pass it as the option \`sdk\``;
  const advice = `On Workers and in other bundles, also ${passing}.`;
  const needs = { feature, ranges: { [name]: range }, advice };
  if (given === undefined) {
    if (isWorkers()) throw missing(needs, name);
    return () => importOptional(needs, name);
  }
  if (mark in Object(given)) return () => Promise.resolve(given as Module);
  throw new TypeError(`The sdk given to ${feature} has no ${mark}. Write ${passing}.`);
}
