// `zip` and `unzip`, after Info-ZIP.
import { basename, extname, normalize } from "../../../../../src/core/paths.ts";
import { readOperand, writeOperand } from "../../../process/files.ts";
import { CommandError, type Program } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { Pattern } from "../../../shell/expand/pattern.ts";
import { childPath } from "../../text/common/walk.ts";
import { timeText } from "../metadata.ts";
import { type Task, tool } from "../tool.ts";
import { extract, type Member, memberOf } from "./members.ts";
import { readZip, writeZip } from "./zip_format.ts";

/** `-x` takes all the patterns up to the next option. */
function spellExclusions(args: readonly string[]): string[] {
  let excludes = false;
  return args.flatMap((arg) => {
    if (arg[0] === "-") excludes = arg === "-x";
    return !excludes ? [arg] : arg === "-x" ? [] : ["-x", arg];
  });
}

function matcher(task: Task, globs: string[]): (name: string) => boolean {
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
  exclude: "x exclude =",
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
  const isExcluded = matcher(task, options.all("exclude"));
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
    for (const { path, node } of task.walk(root, walk)) {
      const member = memberOf(options.has("flat") ? basename(path) : normalize(path), node);
      const isSkipped = node.kind === "directory" &&
        (options.has("flat") || options.has("filesOnly") || member.name === "./");
      if (isSkipped || node === archive || isExcluded(member.name)) continue;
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
}, { rewrite: spellExclusions });

const UNZIP = {
  list: "l",
  info: "Z",
  namesOnly: "1",
  test: "t",
  pipe: "p",
  quiet: "q",
  overwrite: "o",
  keep: "n",
  flat: "j",
  directory: "d =",
  exclude: "x =",
};

function printTable(task: Task, members: Member[]): void {
  const total = members.reduce((sum, { size }) => sum + size, 0);
  task.print("  Length      Date    Time    Name\n---------  ---------- -----   ----");
  for (const { size, mtime, name } of members) {
    task.print(`${String(size).padStart(9)}  ${timeText(mtime, "%F %R")}   ${name}`);
  }
  task.print(`${"-".repeat(9).padEnd(30)}-------`);
  task.print(
    `${String(total).padStart(9).padEnd(30)}${members.length} file${
      members.length === 1 ? "" : "s"
    }`,
  );
}

export const unzip: Program = tool(UNZIP, async (task) => {
  const { fs, options, process } = task;
  const [given, ...globs] = task.required();
  const file = [given, `${given}.zip`].find((name) => fs.find(task.path(name))?.kind === "file");
  if (!file) throw new CommandError(`cannot find or open ${given}`, 9);
  const isWanted = matcher(task, globs.length > 0 ? globs : ["*"]);
  const isExcluded = matcher(task, options.all("exclude"));
  const members = readZip(process, readOperand(process, file), file).filter(({ name }) =>
    isWanted(name) && !isExcluded(name)
  );
  for (const glob of globs) {
    if (!members.some(({ name }) => matcher(task, [glob])(name))) {
      task.fail(`filename not matched: ${glob}`, 11);
    }
  }
  if (options.has("info")) return members.forEach(({ name }) => task.print(name));
  const talks = !options.has("quiet") && !options.has("pipe");
  if (talks) task.print(`Archive:  ${file}`);
  if (options.has("list")) return printTable(task, members);

  const directory = options.get("directory") ?? "";
  await task.each(members, (member) => {
    if (options.has("test")) return member.read();
    if (options.has("pipe")) return process.stdout.write(member.read());
    const isDirectory = member.kind === "directory";
    const name = options.has("flat") ? basename(member.name) : member.name;
    const shown = childPath(directory, name);
    if (isDirectory && options.has("flat")) return;
    if (!isDirectory && fs.find(task.path(shown), false) && !options.has("overwrite")) {
      return options.has("keep") || task.fail(`${shown} exists; use -o to overwrite it`);
    }
    fs.mkdir(task.path(directory || "."), { recursive: true });
    extract(task, member, directory || ".", name);
    if (talks) task.print(`${isDirectory ? "   creating" : "  inflating"}: ${shown}`);
  });
  if (options.has("test")) task.print(`No errors detected in compressed data of ${file}.`);
}, { rewrite: spellExclusions });
