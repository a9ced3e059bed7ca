import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { readOperand, writeOperand } from "../../../process/files.ts";
import { CommandError, type Program, unsupported } from "../../../process/process.ts";
import { decodeText } from "../../../process/text.ts";
import { parseCount } from "../../text/common/values.ts";
import { modeText } from "../metadata.ts";
import { tool } from "../tool.ts";
import { compress, expand, isGzip } from "./deflate.ts";
import { extract, type Member, memberOf } from "./members.ts";
import { readTar, writeTar } from "./tar_format.ts";
import {
  directoryAfter,
  entriesIn,
  exclusion,
  OPTIONS,
  ownerOf,
  spellOut,
  type Tar,
  transformed,
} from "./tar_options.ts";

function membersIn({ process }: Tar, file: string): Generator<Member> {
  const bytes = readOperand(process, file);
  return readTar(isGzip(bytes) ? expand(process, bytes, file, "gzip") : bytes);
}

/** The names to put in an archive, each with the directory that it is in. */
function sourcesOf(task: Tar): [name: string, directory: string][] {
  const { list } = task.options;
  const given = task.operands.map((
    name,
    i,
  ): [string, string] => [name, directoryAfter(list.filter(({ after = 0 }) => after <= i))]);
  const listed = list.flatMap(({ name, value }, i) => {
    const directory = directoryAfter(list.slice(0, i));
    const names = name === "names" ? entriesIn(task, value) : [];
    return names.map((name): [string, string] => [name, directory]);
  });
  return [...given, ...listed];
}

async function create(task: Tar, file: string): Promise<void> {
  const { fs, options, process } = task;
  if (task.operands.length === 0 && !options.has("names")) {
    throw new CommandError("refusing to create an empty archive", 2);
  }
  const archive = fs.find(task.path(file));
  const old = options.has("append") && archive ? [...membersIn(task, file)] : [];
  const isExcluded = exclusion(task);
  const owner = ownerOf(task);
  const time = options.has("mtime") ? { mtime: await task.timeOf(options.get("mtime")!) } : {};
  const walk = {
    followDepth: options.has("follow") ? Infinity : -1,
    maxDepth: options.has("shallow") ? 0 : Infinity,
  };
  const members: Member[] = [];
  const paths: string[] = [];
  await task.each(sourcesOf(task), ([name, directory]) => {
    const root = name[0] === "/" ? name : `${directory}/${name}`;
    for (const visit of task.walk(root, walk)) {
      const path = name + visit.path.slice(root.length);
      visit.pruned = visit.node === archive || isExcluded(path);
      if (visit.pruned) continue;
      members.push({ ...memberOf(path, visit.node), owner, ...time });
      paths.push(visit.path);
      if (options.has("verbose")) {
        const line = `${members.at(-1)!.name}\n`;
        if (file === "-") process.notice(line);
        else process.stdout.write(line);
      }
    }
  });
  const compresses = options.has("gzip") || (options.has("bySuffix") && /\.t?gz$/.test(file));
  const bytes = writeTar([...old, ...await transformed(task, members)]);
  writeOperand(
    process,
    file === "-" ? "/dev/stdout" : file,
    compresses ? await compress(process, bytes) : bytes,
  );
  if (options.has("remove")) {
    await task.each(paths.reverse(), (path) => fs.remove(task.path(path)), "cannot remove");
  }
}

function describe(task: Tar, member: Member): string {
  const { uid, gid, user, group } = member.owner!;
  const owner = task.options.has("numeric") ? `${uid}/${gid}` : `${user || uid}/${group || gid}`;
  const target = member.kind === "symlink" ? ` -> ${decodeText(member.read())}` : "";
  const size = String(member.size).padStart(18 - owner.length);
  const time = task.timeText(member.mtime, "%F %R");
  return `${modeText(member)} ${owner} ${size} ${time} ${member.name}${target}`;
}

async function unpack(task: Tar, file: string): Promise<void> {
  const { fs, options, operands, process } = task;
  const moves = options.list.filter(({ name }) => name === "directory");
  if (moves.some(({ after = 0 }) => after > 0 && after < operands.length)) {
    throw unsupported("-C between the names to extract", "run tar once for each directory");
  }
  const directory = directoryAfter(moves);
  const strip = parseCount(options.get("strip") ?? "0", "number of components");
  const isExcluded = exclusion(task);
  const missing = new Set(operands);
  const selects = (operand: string, name: string): boolean =>
    `${name}/`.startsWith(operand.replace(/\/*$/, "/")) ||
    (options.has("wildcards") && new Pattern(operand, process.budget).matches(name));
  fs.readDir(task.path(directory));
  const renamed = options.has("transform") && await transformed(task, [...membersIn(task, file)]);
  let index = 0;
  await task.each(membersIn(task, file), (member) => {
    const changed = renamed ? renamed[index++] : member;
    const wanted = operands.filter((operand) => selects(operand, member.name));
    if ((operands.length > 0 && wanted.length === 0) || isExcluded(member.name)) return;
    for (const operand of wanted) missing.delete(operand);
    if (options.has("list")) {
      return task.print(options.has("verbose") ? describe(task, member) : member.name);
    }
    if (options.has("stdout")) return member.kind === "file" && process.stdout.write(member.read());
    const name = changed.name.split("/").filter(Boolean).slice(strip).join("/");
    if (!name) return;
    if (options.has("verbose")) task.print(member.name);
    const spares = options.has("keep") || options.has("skip");
    if (!spares || !fs.find(task.path(`${directory}/${name}`), false)) {
      extract(task, changed, directory, name);
    } else if (options.has("keep") && member.kind !== "directory") {
      task.fail(`${name}: Cannot open: File exists`);
    }
  });
  for (const name of missing) task.fail(`${name}: Not found in archive`);
}

export const tar: Program = tool(OPTIONS, async (task) => {
  const { options } = task;
  const modes = (["create", "append", "extract", "list"] as const).filter((mode) =>
    options.has(mode)
  );
  if (modes.length !== 1) throw new CommandError("give exactly one of -c, -r, -t and -x", 2);
  await task.loadZone();
  const work = modes[0] === "create" || modes[0] === "append" ? create : unpack;
  await task.each([options.get("file") ?? "-"], (file) => work(task, file));
  if (task.status !== 0) task.status = 2;
}, { rewrite: spellOut });
