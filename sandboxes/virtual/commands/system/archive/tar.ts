import { readOperand, writeOperand } from "../../../process/files.ts";
import { CommandError, type Program, unsupported } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { Pattern } from "../../../shell/expand/pattern.ts";
import { parseCount } from "../../text/common/values.ts";
import { modeText, timeText, USER } from "../metadata.ts";
import { type Task, tool } from "../tool.ts";
import { compress, expand, isGzip } from "./deflate.ts";
import { extract, type Member, memberOf } from "./members.ts";
import { readTar, writeTar } from "./tar_format.ts";

const OPTIONS = {
  create: "c create",
  extract: "x extract get",
  list: "t list",
  append: "r append",
  file: "f file =",
  gzip: "z gzip",
  bySuffix: "a auto-compress",
  directory: "C directory =",
  verbose: "v verbose",
  stdout: "O to-stdout",
  names: "T files-from =",
  zero: "null",
  exclude: "exclude =",
  repositories: "exclude-vcs",
  strip: "strip-components =",
  wildcards: "wildcards",
  follow: "h dereference",
  ignored: "p preserve-permissions no-same-owner same-owner numeric-owner overwrite",
  // Members are always in name order.
  order: "sort =",
};

const VERSION_CONTROL =
  ".git .gitignore .gitattributes .gitmodules .hg .hgignore .hgtags .svn .bzr CVS".split(" ");

type Tar = Task<keyof typeof OPTIONS>;

/** Turns `czf out.tgz` into `-c -z -f out.tgz`. */
function spellOut([first = "", ...rest]: readonly string[]): string[] {
  if (first[0] === "-") return [first, ...rest];
  return [
    ...[...first].flatMap((
      letter,
    ) => [`-${letter}`, ..."fCT".includes(letter) ? rest.splice(0, 1) : []]),
    ...rest,
  ];
}

/** Whether `--exclude` matches any run of a name's parts. */
function exclusion({ options, process }: Tar): (name: string) => boolean {
  const globs = [...options.all("exclude"), ...options.has("repositories") ? VERSION_CONTROL : []];
  const patterns = globs.map((glob) => new Pattern(glob, process.budget));
  return (name) =>
    patterns.some((pattern) =>
      [0, ...Array.from(name.matchAll(/\//g), ({ index }) => index + 1)]
        .some((start) => pattern.reach(name, start).some((end) => (name[end] ?? "/") === "/"))
    );
}

function membersIn({ process }: Tar, file: string): Generator<Member> {
  const bytes = readOperand(process, file);
  return readTar(isGzip(bytes) ? expand(process, bytes, file, "gzip") : bytes);
}

async function create(task: Tar, file: string, directory: string): Promise<void> {
  const { fs, options, process } = task;
  const listed = options.all("names").flatMap((name) =>
    decodeText(readOperand(process, name)).split(options.has("zero") ? "\0" : "\n").filter(Boolean)
  );
  if (task.operands.length === 0 && !options.has("names")) {
    throw new CommandError("refusing to create an empty archive", 2);
  }
  const firstOperand = process.args.indexOf(task.operands[0]);
  if (firstOperand >= 0 && process.args.indexOf("-C") > firstOperand) {
    throw unsupported("-C after a file's name", "put -C first, and add other files with -r");
  }
  const archive = fs.find(task.path(file));
  const members = options.has("append") && archive ? [...membersIn(task, file)] : [];
  const isExcluded = exclusion(task);
  await task.each([...task.operands, ...listed], (name) => {
    const root = name[0] === "/" ? name : `${directory}/${name}`;
    for (const visit of task.walk(root, { followDepth: options.has("follow") ? Infinity : -1 })) {
      const path = name + visit.path.slice(root.length);
      visit.pruned = visit.node === archive || isExcluded(path);
      if (visit.pruned) continue;
      members.push(memberOf(path, visit.node));
      if (options.has("verbose")) {
        (file === "-" ? process.stderr : process.stdout).write(`${members.at(-1)!.name}\n`);
      }
    }
  }, "cannot stat");
  const compresses = options.has("gzip") || (options.has("bySuffix") && /\.t?gz$/.test(file));
  const bytes = writeTar(members);
  writeOperand(
    process,
    file === "-" ? "/dev/stdout" : file,
    compresses ? await compress(process, bytes) : bytes,
  );
}

function describe(member: Member): string {
  const owner = `${USER}/${USER}`;
  const target = member.kind === "symlink" ? ` -> ${decodeText(member.read())}` : "";
  const size = String(member.size).padStart(18 - owner.length);
  return `${modeText(member)} ${owner} ${size} ${
    timeText(member.mtime, "%F %R")
  } ${member.name}${target}`;
}

async function unpack(task: Tar, file: string, directory: string): Promise<void> {
  const { options, operands, process } = task;
  const strip = parseCount(options.get("strip") ?? "0", "number of components");
  const isExcluded = exclusion(task);
  const missing = new Set(operands);
  const selects = (operand: string, name: string): boolean =>
    `${name}/`.startsWith(operand.replace(/\/*$/, "/")) ||
    (options.has("wildcards") && new Pattern(operand, process.budget).matches(name));
  task.fs.readDir(task.path(directory));
  await task.each(membersIn(task, file), (member) => {
    const wanted = operands.filter((operand) => selects(operand, member.name));
    if ((operands.length > 0 && wanted.length === 0) || isExcluded(member.name)) return;
    for (const operand of wanted) missing.delete(operand);
    if (options.has("list")) {
      return task.print(options.has("verbose") ? describe(member) : member.name);
    }
    if (options.has("stdout")) return member.kind === "file" && process.stdout.write(member.read());
    const name = member.name.split("/").filter(Boolean).slice(strip).join("/");
    if (!name) return;
    if (options.has("verbose")) task.print(member.name);
    extract(task, member, directory, name);
  });
  for (const name of missing) task.fail(`${name}: Not found in archive`);
}

export const tar: Program = tool(OPTIONS, async (task) => {
  const { options } = task;
  const modes = (["create", "append", "extract", "list"] as const).filter((mode) =>
    options.has(mode)
  );
  if (modes.length !== 1) throw new CommandError("give exactly one of -c, -r, -t and -x", 2);
  if (options.all("directory").length > 1) {
    throw unsupported("a second -C", "add the other files with -r");
  }
  const work = modes[0] === "create" || modes[0] === "append" ? create : unpack;
  await task.each(
    [options.get("file") ?? "-"],
    (file) => work(task, file, options.get("directory") ?? "."),
  );
  if (task.status !== 0) task.status = 2;
}, { rewrite: spellOut });
