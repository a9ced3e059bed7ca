// Loads packages that only some users need. JSR makes every package that a literal import names,
// even for its types, a dependency of all installs. So callers describe the module's type
// themselves, and a bundler does not follow these imports.
import { isRecord } from "./values.ts";

/** A feature, and what it needs to have installed. */
export interface OptionalPackages {
  /** The subject of the error's sentence, such as "The MCP proxy". */
  feature: string;
  /** The range of versions for each package. */
  ranges: Readonly<Record<string, string>>;
}

function installCommand({ ranges }: OptionalPackages): string {
  const packages = Object.entries(ranges).map(([name, range]) => `${name}@${range}`);
  if ("Deno" in globalThis) return `deno add ${packages.map((one) => `npm:${one}`).join(" ")}`;
  return `${"Bun" in globalThis ? "bun add" : "npm install"} ${packages.join(" ")}`;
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
  const advice = `Install it with: ${installCommand(needs)}`;
  throw new Error(`${needs.feature} needs the package ${name}. ${advice}`, { cause });
}
