import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { basename } from "../../../../src/core/paths.ts";
import { BYTES, childPath, command, type Program, unsupported } from "../../command/mod.ts";
import { diffFiles, type File } from "./files.ts";
import { type DiffContext, OPTIONS } from "./options.ts";

/** Compares two files, and holds them only for that long. */
async function diffPaths(ctx: DiffContext, paths: string[], heading?: string): Promise<void> {
  const inputs = paths.map((name) => {
    const isAbsent = !ctx.find(name) && ctx.options.has("newFile") && !/^(-$|\/dev\/)/.test(name);
    return isAbsent ? undefined : ctx.open(name);
  });
  const files: File[] = [];
  for (const [side, name] of paths.entries()) {
    const mtime = inputs[side] ? ctx.find(name)?.mtime ?? Date.now() : 0;
    files.push({ name, mtime, bytes: await inputs[side]?.readAll() ?? new Uint8Array() });
  }
  await diffFiles(ctx, files, heading);
  for (const input of inputs) input?.hold(0);
}

/** The line that comes before the differences of two files in directories. */
function headingOf({ process, options }: DiffContext, paths: string[]): string {
  const switches = [...process.args];
  for (const operand of options.operands) switches.splice(switches.lastIndexOf(operand), 1);
  const quoted = switches.map((word) => /^[\w./+-]+$/.test(word) ? word : `'${word}'`);
  return `${["diff", ...quoted, ...paths].join(" ")}\n`;
}

async function diffDirectories(ctx: DiffContext, folders: string[]): Promise<void> {
  const { options } = ctx;
  const excluded = options.all("exclude").map((glob) => new Pattern(glob, ctx.process.budget));
  const names = folders.flatMap((folder) =>
    ctx.find(folder) ? ctx.fs.readDir(ctx.path(folder)) : []
  );
  for (const name of [...new Set(names)].sort()) {
    if (excluded.some((pattern) => pattern.matches(name))) continue;
    if (ctx.due(1000)) await ctx.pause();
    const paths = folders.map((folder) => childPath(folder, name));
    const kinds = paths.map((path) => ctx.find(path)?.kind);
    const report = (text: string, status: number): void => {
      ctx.print(`${ctx.text(text)}\n`);
      ctx.status ||= status;
    };
    if (kinds.includes(undefined) && !options.has("newFile")) {
      report(`Only in ${folders[kinds[0] ? 0 : 1]}: ${name}`, 1);
    } else if (!kinds.includes("directory")) {
      await diffPaths(ctx, paths, headingOf(ctx, paths));
    } else if (kinds.includes("file")) {
      const [one, other] = kinds.map((kind) => kind === "file" ? "regular file" : kind);
      report(`File ${paths[0]} is a ${one} while file ${paths[1]} is a ${other}`, 1);
    } else if (options.has("recursive")) await diffDirectories(ctx, paths);
    else report(`Common subdirectories: ${paths.join(" and ")}`, 0);
  }
}

export const diff: Program = command({
  summary: "Compare files or directories line by line.",
  usage: "[OPTION]... FROM TO",
  options: OPTIONS,
  failure: 2,
  rewrite: (args) => args.map((arg) => /^-[uc]\d+$/.test(arg) ? arg.toUpperCase() : arg),
  codec: BYTES,
}, (ctx) => {
  if (ctx.options.get("color") === "always") throw unsupported("--color=always", "leave it out");
  const operands = ctx.required(2, 2);
  const isDirectory = operands.map((name) => ctx.find(name)?.kind === "directory");
  if (isDirectory.every(Boolean)) return diffDirectories(ctx, operands);
  const paths = operands.map((name, side) =>
    isDirectory[side] ? childPath(name, basename(operands[1 - side])) : name
  );
  return diffPaths(ctx, paths);
});
