// Our own Python code, by the folder of guest/ that it lies in. A file has its module's name.
import { GUEST_SOURCES } from "./guest_sources.ts";

function sourcesIn(folder: string): Readonly<Record<string, string>> {
  return Object.fromEntries(
    Object.entries(GUEST_SOURCES).filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, source]) => [path.slice(folder.length + 1), source]),
  );
}

/** The program that CPython starts with. */
export const BOOT: string = GUEST_SOURCES.boot;

/** The modules that {@linkcode BOOT} loads. */
export const RUNTIME: Readonly<Record<string, string>> = sourcesIn("runtime");

/** Modules that the build lacks, or that we replace. Each is compiled when it is imported. */
export const MODULES: Readonly<Record<string, string>> = sourcesIn("modules");

/** Code that runs in a standard module's namespace, right after the module's own. */
export const PATCHES: Readonly<Record<string, string>> = sourcesIn("patches");

/** Tells a snapshot that holds this code from one that an earlier version prepared. */
export const SNAPSHOT_LABEL: string = [BOOT, ...Object.values(RUNTIME)].join("\n");
