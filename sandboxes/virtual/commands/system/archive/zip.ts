// `zip`, after Info-ZIP.
import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { basename, extname, normalize } from "../../../../../src/core/paths.ts";
import { readOperand, writeOperand } from "../../../process/files.ts";
import { CommandError, type Program } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { type Task, tool, type Visit } from "../tool.ts";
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
export function matcher(task: Task, globs: string[]): (name: string) => boolean {
  const patterns = globs.map((glob) => new Pattern(glob, task.process.budget));
  return (name) => patterns.some((pattern) => pattern.matches(name));
}

const ZIP = {
  recursive: "r recurse-paths",
  quiet: "q quiet",
  flat: "j junk-paths",
  store: "0",
  links: "y symlinks",
  filesOnly: "D",
  names: "@",
  delete: "d delete",
  move: "m move",
  exclude: "x exclude =",
  include: "i include =",
  ignored: "1 2 3 4 5 6 7 8 9 X",
};

export const zip: Program = tool(ZIP, async (task) => {
  const { fs, options, process } = task;
  const [given, ...operands] = task.required();
  const file = given === "-" ? "/dev/stdout" : extname(given) ? given : `${given}.zip`;
  const archive = fs.find(task.path(file));
  const old = archive ? readZip(process, readOperand(process, file), file) : [];
  const members = new Map(old.map((member) => [member.name, member]));
  const listed = options.has("names")
    ? decodeText(process.stdin.read()).split("\n").filter(Boolean)
    : [];
  const [isExcluded, isIncluded] = (["exclude", "include"] as const).map((name) =>
    matcher(task, options.all(name).map((glob) => glob.replace(/^(\.\/)+/, "")))
  );
  const added = new Map<string, Visit>();
  const walk = {
    followDepth: options.has("links") ? -1 : Infinity,
    maxDepth: options.has("recursive") ? Infinity : 0,
  };
  let changed = 0;
  for (
    const name of options.has("delete") ? [...members.keys()].filter(matcher(task, operands)) : []
  ) {
    if (!options.has("quiet")) task.print(`deleting: ${name}`);
    changed += +members.delete(name);
  }
  await task.each(options.has("delete") ? [] : [...operands, ...listed], (root) => {
    for (const visit of task.walk(root, walk)) {
      const { path, node } = visit;
      const member = memberOf(options.has("flat") ? basename(path) : normalize(path), node);
      const isSkipped = node.kind === "directory" &&
        (options.has("flat") || options.has("filesOnly") || member.name === "./");
      if (isSkipped || node === archive || isExcluded(member.name)) continue;
      if (options.has("include") && !isIncluded(member.name)) continue;
      const twin = added.get(member.name);
      if (twin?.node === node) continue;
      if (twin) throw new CommandError(`cannot repeat names: ${twin.path} and ${path}`, 16);
      added.set(member.name, visit);
      if (!options.has("quiet") && given !== "-") {
        task.print(`${members.has(member.name) ? "updating" : "  adding"}: ${member.name}`);
      }
      members.set(member.name, member);
      changed++;
    }
  });
  if (changed === 0) throw new CommandError(`nothing to do (${file})`, 12);
  writeOperand(
    process,
    file,
    writeZip(process, [...members.values()], options.has("store") ? 0 : 6),
  );
  for (const { path, node } of options.has("move") ? [...added.values()].reverse() : []) {
    if (node.kind !== "directory" || node.entries.size === 0) fs.remove(task.path(path));
  }
}, { rewrite: spellLists });
