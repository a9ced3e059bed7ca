// Which files rg searches.
import { GlobError } from "../../../../../../src/core/glob/braces.ts";
import { decidingRule, parseIgnoreRule } from "../../../../../../src/core/glob/gitignore.ts";
import { compileGlob } from "../../../../../../src/core/glob/path_glob.ts";
import { resolve } from "../../../../../../src/core/paths.ts";
import { parseChoice, parseCount, parseSize } from "../../common/values.ts";
import { type Entry, filesBelow } from "../../common/walk.ts";
import type { Target } from "../scan.ts";
import { IgnoreFiles } from "./ignore.ts";
import type { RgJob } from "./options.ts";
import { FILE_TYPES } from "./types.ts";

/** The globs of each file type, with those of `--type-add`. */
export function fileTypes({ options }: RgJob): Map<string, string[]> {
  const types = new Map(
    Object.entries(FILE_TYPES).map(([name, globs]) => [name, globs.split(" ")]),
  );
  for (const [name, glob] of options.all("typeAdd").map((entry) => entry.split(/:(.*)/s))) {
    types.set(name, [...types.get(name) ?? [], glob ?? ""]);
  }
  return types;
}

/** True or false where `-t` and `-T` decide about a file name. */
function typeFilter(job: RgJob): (name: string) => boolean | undefined {
  const types = fileTypes(job);
  const { budget } = job.process;
  const choices = job.options.list.filter(({ name }) => name === "type" || name === "typeNot")
    .map(({ name, value }) => {
      const globs = types.get(value);
      if (!globs) throw job.error(`unrecognized file type: ${value}; use -g '*.EXT'`);
      return {
        admits: name === "type",
        globs: globs.map((glob) => compileGlob(glob, { isStrict: true, budget })),
      };
    });
  const otherwise = job.options.has("type") ? false : undefined;
  return (name) =>
    choices.findLast(({ globs }) => globs.some((glob) => glob(name)))?.admits ?? otherwise;
}

function filterFor(job: RgJob): (root: string) => (entry: Entry) => boolean {
  const { options, process: { cwd, budget } } = job;
  const overrides = (["glob", "iglob"] as const)
    .flatMap((name) =>
      options.all(name).map((glob) => parseIgnoreRule(glob, { foldCase: name === "iglob", budget }))
    );
  const needsOverride = overrides.some(({ isNegated }) => !isNegated);
  const byType = typeFilter(job);
  const showsHidden = options.has("hidden") || options.all("unrestricted").length > 1;
  const maxDepth = parseCount(options.get("maxDepth") ?? "4096", "depth", 0, 2);
  const maxSize = parseSize(options.get("maxSize") ?? "1E", "file size");
  return (root) => {
    const ignores = new IgnoreFiles(job, resolve(cwd, root));
    return ({ path, name, node, depth }) => {
      if (node === job.process.stdout.file) return false;
      if (depth > maxDepth || (node.kind === "file" && node.size > maxSize)) return false;
      const [absolute, isDirectory] = [resolve(cwd, path), node.kind === "directory"];
      const local = path.startsWith(`${cwd}/`)
        ? path.slice(cwd.length + 1)
        : path.replace(/^\.\//, "");
      const override = decidingRule(overrides, local, isDirectory);
      if (override) return !override.isNegated;
      if (needsOverride && !isDirectory) return false;
      const rule = ignores.ruleFor(absolute, isDirectory);
      if (rule && !rule.isNegated) return false;
      return (isDirectory ? undefined : byType(name)) ?? (!!rule || showsHidden || name[0] !== ".");
    };
  };
}

/** The files below the operands, or below the current directory, in the order asked for. */
export function targetsOf(job: RgJob): Target[] {
  const { options } = job;
  let filter: ReturnType<typeof filterFor>;
  try {
    filter = filterFor(job);
  } catch (error) {
    throw error instanceof GlobError ? job.error(error.message) : error;
  }
  const targets = (options.operands.length > 0 ? options.operands : [undefined]).flatMap((name) => {
    if (name !== undefined && job.find(name)?.kind !== "directory") {
      return { path: name, isBelow: false };
    }
    const rules = { followsLinks: options.has("follow"), admits: filter(name ?? "") };
    return Array.from(filesBelow(job, name ?? "", rules), ({ path }) => ({ path, isBelow: true }));
  });
  const order = job.lastOf("sort", "sortReversed");
  if (
    order &&
    parseChoice(options.get(order)!, "order", ["none", "path", "modified"], 2) === "modified"
  ) {
    targets.sort((a, b) => (job.find(a.path)?.mtime ?? 0) - (job.find(b.path)?.mtime ?? 0));
  }
  return order === "sortReversed" ? targets.reverse() : targets;
}
