// `zip`, after Info-ZIP.
import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { basename, extname, normalize } from "../../../../src/core/paths.ts";
import {
  command,
  CommandError,
  type Context,
  type Program,
  type Visit,
} from "../../command/mod.ts";
import { memberOf } from "./members.ts";
import { readZip, writeZip } from "./zip_format.ts";

/** `-x` and `-i` take all the patterns up to the next option. */
export function spellLists(args: readonly string[]): string[] {
  let option: string | undefined;
  return args.flatMap((arg) => {
    if (arg[0] === "-") option = /^-([xi]|-exclude|-include)$/.test(arg) ? arg : undefined;
    return !option ? [arg] : arg === option ? [] : [option, arg];
  });
}

/** Whether a name matches any of the patterns. */
export function matcher(ctx: Context, globs: string[]): (name: string) => boolean {
  const patterns = globs.map((glob) => new Pattern(glob, ctx.process.budget));
  return (name) => patterns.some((pattern) => pattern.matches(name));
}

const ZIP = {
  recursive: { short: "r", long: "recurse-paths", help: "all below directories too" },
  quiet: { short: "q", long: "quiet", help: "name no members" },
  flat: { short: "j", long: "junk-paths", help: "keep only the last names" },
  store: { short: "0", help: "do not compress" },
  links: { short: "y", long: "symlinks", help: "store links as links" },
  filesOnly: { short: "D", help: "no members for directories" },
  names: { short: "@", help: "read names from standard input" },
  delete: { short: "d", long: "delete", help: "remove these members" },
  move: { short: "m", long: "move", help: "remove what was added" },
  exclude: { short: "x", long: "exclude", value: "GLOB...", help: "leave out these" },
  include: { short: "i", long: "include", value: "GLOB...", help: "only these" },
  ignored: { short: ["1", "2", "3", "4", "5", "6", "7", "8", "9", "X"], help: "ignored" },
};

export const zip: Program = command({
  summary: "Make or change a zip archive.",
  usage: "[OPTION]... ARCHIVE FILE...",
  options: ZIP,
  rewrite: spellLists,
}, async (ctx) => {
  const { fs, options } = ctx;
  const [given, ...operands] = ctx.required();
  const file = given === "-" ? "/dev/stdout" : extname(given) ? given : `${given}.zip`;
  const archive = ctx.find(file);
  const old = archive ? await readZip(ctx, file) : [];
  const members = new Map(old.map((member) => [member.name, member]));
  const listed = options.has("names") ? (await ctx.readText()).split("\n").filter(Boolean) : [];
  const [isExcluded, isIncluded] = (["exclude", "include"] as const).map((name) =>
    matcher(ctx, options.all(name).map((glob) => glob.replace(/^(\.\/)+/, "")))
  );
  const added = new Map<string, Visit>();
  const walk = {
    followDepth: options.has("links") ? -1 : Infinity,
    maxDepth: options.has("recursive") ? Infinity : 0,
  };
  let changed = 0;
  for (
    const name of options.has("delete") ? [...members.keys()].filter(matcher(ctx, operands)) : []
  ) {
    if (!options.has("quiet")) ctx.printLine(`deleting: ${name}`);
    changed += +members.delete(name);
  }
  await ctx.each(options.has("delete") ? [] : [...operands, ...listed], async (root) => {
    for (const visit of ctx.walk(root, walk)) {
      const { path, node } = visit;
      if (ctx.spend(0)) await ctx.pause();
      const member = await memberOf(
        ctx,
        visit,
        options.has("flat") ? basename(path) : normalize(path),
      );
      const isSkipped = node.kind === "directory" &&
        (options.has("flat") || options.has("filesOnly") || member.name === "./");
      if (isSkipped || node === archive || isExcluded(member.name)) continue;
      if (options.has("include") && !isIncluded(member.name)) continue;
      const twin = added.get(member.name);
      if (twin?.node === node) continue;
      if (twin) throw new CommandError(`cannot repeat names: ${twin.path} and ${path}`, 16);
      added.set(member.name, visit);
      if (!options.has("quiet") && given !== "-") {
        ctx.printLine(`${members.has(member.name) ? "updating" : "  adding"}: ${member.name}`);
      }
      members.set(member.name, member);
      changed++;
    }
  });
  if (changed === 0) throw new CommandError(`nothing to do (${file})`, 12);
  await ctx.printTo(file, () => writeZip(ctx, [...members.values()], !options.has("store")));
  for (const { path, node } of options.has("move") ? [...added.values()].reverse() : []) {
    if (node.kind !== "directory" || node.entries.size === 0) fs.remove(ctx.path(path));
  }
});
