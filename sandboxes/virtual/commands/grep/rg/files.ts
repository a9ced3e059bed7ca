// Which files rg searches.
import { GlobError } from "../../../../../src/core/glob/braces.ts";
import { decidingRule, parseIgnoreRule } from "../../../../../src/core/glob/gitignore.ts";
import { compileGlob } from "../../../../../src/core/glob/path_glob.ts";
import { resolve } from "../../../../../src/core/paths.ts";
import { loadNode, parseChoice, parseCount, parseSize, type Visit } from "../../../command/mod.ts";
import type { Target } from "../scan.ts";
import { IgnoreFiles } from "./ignore.ts";
import type { RgContext } from "./options.ts";
import { FILE_TYPES } from "./types.ts";

/** The globs of each file type, with those of `--type-add`. */
export function fileTypes({ options }: RgContext): Map<string, string[]> {
  const types = new Map(
    Object.entries(FILE_TYPES).map(([name, globs]) => [name, globs.split(" ")]),
  );
  for (const [name, glob] of options.all("typeAdd").map((entry) => entry.split(/:(.*)/s))) {
    types.set(name, [...types.get(name) ?? [], glob ?? ""]);
  }
  return types;
}

/** True or false where `-t` and `-T` decide about a file name. */
function typeFilter(ctx: RgContext): (name: string) => boolean | undefined {
  const types = fileTypes(ctx);
  const { budget } = ctx.process;
  const choices = ctx.options.list.filter(({ name }) => name === "type" || name === "typeNot")
    .map(({ name, value }) => {
      const globs = types.get(value);
      if (!globs) throw ctx.error(`unrecognized file type: ${value}; use -g '*.EXT'`);
      return {
        admits: name === "type",
        globs: globs.map((glob) => compileGlob(glob, { isStrict: true, budget })),
      };
    });
  const otherwise = ctx.options.has("type") ? false : undefined;
  return (name) =>
    choices.findLast(({ globs }) => globs.some((glob) => glob(name)))?.admits ?? otherwise;
}

function filterFor(ctx: RgContext): (root: string) => (visit: Visit) => Promise<boolean> {
  const { options, process: { cwd, budget } } = ctx;
  const overrides = (["glob", "iglob"] as const)
    .flatMap((name) =>
      options.all(name).map((glob) => parseIgnoreRule(glob, { foldCase: name === "iglob", budget }))
    );
  const needsOverride = overrides.some(({ isNegated }) => !isNegated);
  const byType = typeFilter(ctx);
  const showsHidden = options.has("hidden") || options.count("unrestricted") > 1;
  const maxDepth = parseCount(options.get("maxDepth") ?? "4096", "depth", 0, 2);
  const maxSize = parseSize(options.get("maxSize") ?? "1E", "file size");
  return (root) => {
    const ignores = new IgnoreFiles(ctx, resolve(cwd, root));
    return async ({ path, name, node, depth }) => {
      if (node === ctx.process.stdout.file) return false;
      if (depth > maxDepth) return false;
      if (node.kind === "file" && options.has("maxSize")) {
        await loadNode(ctx.process, node);
        if (node.size > maxSize) return false;
      }
      const [absolute, isDirectory] = [resolve(cwd, path), node.kind === "directory"];
      const local = path.startsWith(`${cwd}/`)
        ? path.slice(cwd.length + 1)
        : path.replace(/^\.\//, "");
      const override = decidingRule(overrides, local, isDirectory);
      if (override) return !override.isNegated;
      if (needsOverride && !isDirectory) return false;
      const rule = await ignores.ruleFor(absolute, isDirectory);
      if (rule && !rule.isNegated) return false;
      return (isDirectory ? undefined : byType(name)) ?? (!!rule || showsHidden || name[0] !== ".");
    };
  };
}

/** The files below the operands, or below the current directory, in the order asked for. */
export async function targetsOf(ctx: RgContext): Promise<Target[]> {
  const { options } = ctx;
  let filter: ReturnType<typeof filterFor>;
  try {
    filter = filterFor(ctx);
  } catch (error) {
    throw error instanceof GlobError ? ctx.error(error.message) : error;
  }
  const targets: Target[] = [];
  const followDepth = options.has("follow") ? Infinity : 0;
  const onLoop = (path: string): void => ctx.warn(`${path}: warning: recursive directory loop`);
  for (const root of ctx.operands.length > 0 ? ctx.operands : [undefined]) {
    if (root !== undefined && ctx.find(root)?.kind !== "directory") {
      targets.push({ path: root, isBelow: false });
      continue;
    }
    const admits = filter(root ?? "");
    for (const visit of ctx.walk(root ?? "", { followDepth, onLoop })) {
      const { path, node: { kind }, depth } = visit;
      if (ctx.spend(0)) await ctx.pause();
      if (depth === 0 || (kind === "symlink" && followDepth === 0)) continue;
      visit.pruned = !await admits(visit);
      if (!visit.pruned && kind !== "directory") targets.push({ path, isBelow: true });
    }
  }
  const order = options.lastOf("sort", "sortReversed");
  if (
    order &&
    parseChoice(options.get(order)!, "order", ["none", "path", "modified"], 2) === "modified"
  ) {
    targets.sort((a, b) => (ctx.find(a.path)?.mtime ?? 0) - (ctx.find(b.path)?.mtime ?? 0));
  }
  return order === "sortReversed" ? targets.reverse() : targets;
}
