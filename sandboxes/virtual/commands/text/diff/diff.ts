import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { basename } from "../../../../../src/core/paths.ts";
import { type Program, unsupported } from "../../../process/process.ts";
import { textTool } from "../common/tool.ts";
import { childPath, namesIn } from "../common/walk.ts";
import { diffFiles, type File } from "./files.ts";
import { type DiffJob, OPTIONS } from "./options.ts";

function load(job: DiffJob, name: string): File {
  const node = job.find(name);
  const isAbsent = !node && job.options.has("newFile") && !/^(-$|\/dev\/)/.test(name);
  if (isAbsent) return { name, bytes: new Uint8Array(), mtime: 0 };
  return { name, bytes: job.read(name), mtime: node?.mtime ?? Date.now() };
}

/** The line that comes before the differences of two files in directories. */
function headingOf({ process, options }: DiffJob, paths: string[]): string {
  const switches = [...process.args];
  for (const operand of options.operands) switches.splice(switches.lastIndexOf(operand), 1);
  const quoted = switches.map((word) => /^[\w./+-]+$/.test(word) ? word : `'${word}'`);
  return `${["diff", ...quoted, ...paths].join(" ")}\n`;
}

async function diffDirectories(job: DiffJob, folders: string[]): Promise<void> {
  const { options } = job;
  const excluded = options.all("exclude").map((glob) => new Pattern(glob, job.process.budget));
  const nodes = folders.map((folder) => job.find(folder));
  for (const name of namesIn(...nodes)) {
    if (excluded.some((pattern) => pattern.matches(name))) continue;
    if (job.due(1000)) await job.pause();
    const paths = folders.map((folder) => childPath(folder, name));
    const kinds = paths.map((path) => job.find(path)?.kind);
    const report = (text: string, status: number): void => {
      job.print(`${job.text(text)}\n`);
      job.status ||= status;
    };
    if (kinds.includes(undefined) && !options.has("newFile")) {
      report(`Only in ${folders[kinds[0] ? 0 : 1]}: ${name}`, 1);
    } else if (!kinds.includes("directory")) {
      await diffFiles(job, paths.map((path) => load(job, path)), headingOf(job, paths));
    } else if (kinds.includes("file")) {
      const [one, other] = kinds.map((kind) => kind === "file" ? "regular file" : kind);
      report(`File ${paths[0]} is a ${one} while file ${paths[1]} is a ${other}`, 1);
    } else if (options.has("recursive")) await diffDirectories(job, paths);
    else report(`Common subdirectories: ${paths.join(" and ")}`, 0);
  }
}

/** Compares files or directories line by line. */
export const diff: Program = textTool({
  options: OPTIONS,
  failure: 2,
  rewrite: (args) => args.map((arg) => /^-[uc]\d+$/.test(arg) ? arg.toUpperCase() : arg),
}, (job) => {
  if (job.options.get("color") === "always") throw unsupported("--color=always", "leave it out");
  const operands = job.operands(2, 2);
  const isDirectory = operands.map((name) => job.find(name)?.kind === "directory");
  if (isDirectory.every(Boolean)) return diffDirectories(job, operands);
  const paths = operands.map((name, side) =>
    isDirectory[side] ? childPath(name, basename(operands[1 - side])) : name
  );
  return diffFiles(job, paths.map((path) => load(job, path)));
});
