// The import graph of the published source.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "../support/binaries.ts";
import { filesBelow } from "../support/workerd.ts";

const STATEMENT =
  /^(?:import|export)\s(type\s)?(?:[^;"`]*?\sfrom\s)?"([^"]+)"|\bimport\(\s*"([^"]+)"/gm;

export const read = (path: string) => readFileSync(join(ROOT, path), "utf8");

export const SOURCES = ["src", "sandboxes"]
  .flatMap((folder) => filesBelow(join(ROOT, folder)).map((path) => `${folder}/${path}`))
  .filter((path) => path.endsWith(".ts"))
  .concat("mod.ts");

/** What a file imports: files as paths from the root, packages as they are written. */
export function importsOf(file: string) {
  const code = read(file).replace(/^\s*(\/?\*|\/\/).*$/gm, "");
  return Array.from(code.matchAll(STATEMENT), ([, type, fixed, dynamic]) => {
    const target = fixed ?? dynamic;
    const isLocal = target.startsWith(".");
    return {
      target: isLocal ? posix.join(posix.dirname(file), target) : target,
      isLocal,
      isEager: !type && !dynamic,
    };
  });
}

/** Everything that the entry points reach through the imports that `follow` accepts. */
export function reach(entries: string[], follow = (_import) => true): Set<string> {
  const seen = new Set(entries);
  for (const file of seen) {
    if (!SOURCES.includes(file)) continue;
    for (const one of importsOf(file)) if (follow(one)) seen.add(one.target);
  }
  return seen;
}
