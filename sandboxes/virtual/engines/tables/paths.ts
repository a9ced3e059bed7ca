// What the name of a table stands for: a file, a glob or a stream, and after `#` a part of it.
import { compileGlob } from "../../../../src/core/glob/path_glob.ts";
import { streamsOf } from "../../process/files.ts";
import type { TableContext } from "./options.ts";

export interface Located {
  paths: string[];
  part?: string;
}

export function isStream(ctx: TableContext, path: string): boolean {
  return path === "-" || streamsOf(ctx.process, path)?.source !== undefined;
}

/** The files that a glob matches. An earlier run's output is not among them. */
function matchesOf(ctx: TableContext, glob: string): string[] {
  const wildcard = glob.search(/[*?[{]/);
  const folder = glob.slice(0, glob.lastIndexOf("/", wildcard) + 1);
  if (wildcard < 0 || ctx.find(folder || ".")?.kind !== "directory") return [];
  const pattern = glob.slice(folder.length);
  const matches = compileGlob(pattern, { budget: ctx.process.budget });
  const isHidden = (path: string) => /(?:^|\/)\./.test(path);
  const root = folder || "./";
  const maxDepth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  const output = ctx.options.get("output");
  return [...ctx.walk(root, { maxDepth, followDepth: 0 })].flatMap(({ path }) => {
    const name = path.slice(root.length);
    const node = (isHidden(pattern) || !isHidden(name)) && matches(name) && ctx.find(path);
    if (!node || node.kind !== "file") return [];
    if (!ctx.isOutput(path) && !(output && ctx.find(output) === node)) return [folder + name];
    ctx.notice(`${glob}: left out ${folder}${name}, which is the output`);
    return [];
  });
}

/** A file that has the very name wins, so its name may hold `#` or a wildcard. */
export function locate(ctx: TableContext, name: string): Located {
  const readings: [path: string, part?: string][] = [[name]];
  for (const { index } of [...name.matchAll(/#/g)].reverse()) {
    readings.push([name.slice(0, index), name.slice(index + 1)]);
  }
  for (const [path, part] of readings) {
    if (isStream(ctx, path) || ctx.find(path)) return { paths: [path], part };
  }
  for (const [glob, part] of readings) {
    const paths = matchesOf(ctx, glob);
    if (paths.length > 0) return { paths, part };
  }
  throw ctx.error(`${readings.at(-1)![0] || name}: No such file or directory`);
}
