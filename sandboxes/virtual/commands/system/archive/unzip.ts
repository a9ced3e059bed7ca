// `unzip` and `zipinfo -1`, after Info-ZIP.
import { basename } from "../../../../../src/core/paths.ts";
import { readOperand } from "../../../process/files.ts";
import { CommandError, type Program, unsupported } from "../../../process/process.ts";
import { childPath } from "../../text/common/walk.ts";
import { type Task, tool } from "../tool.ts";
import { extract, type Member } from "./members.ts";
import { matcher, spellLists } from "./zip.ts";
import { readZip } from "./zip_format.ts";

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
  const isBare = task.options.all("quiet").length > 1;
  if (!isBare) task.print("  Length      Date    Time    Name\n---------  ---------- -----   ----");
  for (const { size, mtime, name } of members) {
    task.print(`${String(size).padStart(9)}  ${task.timeText(mtime, "%F %R")}   ${name}`);
  }
  if (isBare) return;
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
  const advice = /[*?]/.test(given) ? "; for several archives, use a for loop" : "";
  if (!file) throw new CommandError(`cannot find or open ${given}${advice}`, 9);
  const isInfo = options.has("info") || process.name === "zipinfo";
  if (isInfo && !options.has("namesOnly")) {
    throw unsupported("zipinfo's table", "use -1, or unzip -l");
  }
  await task.loadZone();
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
  if (isInfo) return members.forEach(({ name }) => task.print(name));
  const talks = !options.has("quiet") && !options.has("pipe");
  if (talks) task.print(`Archive:  ${file}`);
  if (options.has("list")) return printTable(task, members);

  const directory = options.get("directory") ?? "";
  await task.each(members, (member) => {
    if (options.has("test")) {
      member.read();
      return talks && task.print(`    testing: ${member.name.padEnd(22)}   OK`);
    }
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
}, { rewrite: spellLists });

export { unzip as zipinfo };
