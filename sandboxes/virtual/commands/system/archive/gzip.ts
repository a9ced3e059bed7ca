import { readOperand } from "../../../process/files.ts";
import type { Program } from "../../../process/process.ts";
import { tool } from "../tool.ts";
import { compress, expand, isGzip } from "./deflate.ts";

const OPTIONS = {
  stdout: "c stdout to-stdout",
  decompress: "d decompress uncompress",
  force: "f force",
  keep: "k keep",
  test: "t test",
  recursive: "r recursive",
  level: "level =",
  fast: "fast",
  best: "best",
  ignored: "n no-name q quiet v verbose",
};

/** Turns `-9c` into `--level=9 -c`. */
function spellLevels(args: readonly string[]): string[] {
  return args.flatMap((arg) => {
    const [, before, level, after] = /^-([a-z]*)([1-9])([a-z]*)$/.exec(arg) ?? [];
    return level ? [`--level=${level}`, ...before + after ? [`-${before}${after}`] : []] : [arg];
  });
}

export const gzip: Program = tool(OPTIONS, (task) => {
  const { fs, options, operands, process } = task;
  const expands = process.name !== "gzip" || options.has("decompress") || options.has("test");
  const level = Number(
    options.get("level") ?? (options.has("fast") ? 1 : options.has("best") ? 9 : 6),
  );
  const names = options.has("recursive")
    ? operands.flatMap((root) => [...task.walk(root)])
      .filter(({ path, node }) => node.kind === "file" && path.endsWith(".gz") === expands)
      .map(({ path }) => path)
    : operands;
  return task.each(operands.length > 0 ? names : ["-"], async (given) => {
    const lacksSuffix = expands && !fs.find(task.path(given)) && fs.find(task.path(`${given}.gz`));
    const name = lacksSuffix ? `${given}.gz` : given;
    const prints = name === "-" || process.name === "zcat" || options.has("stdout");
    const input = readOperand(process, name);
    if (expands && !isGzip(input)) {
      if (prints && options.has("force")) return process.stdout.write(input);
      return task.fail(`${name === "-" ? "stdin" : name}: not in gzip format`);
    }
    const output = expands
      ? expand(process, input, name, "gzip")
      : await compress(process, input, level);
    if (options.has("test")) return;
    if (prints) return process.stdout.write(output);

    const target = expands ? name.replace(/\.gz$/, "").replace(/\.tgz$/, ".tar") : `${name}.gz`;
    if (target === name) return task.fail(`${name}: unknown suffix -- ignored`, 2);
    if (!expands && name.endsWith(".gz")) {
      return task.fail(`${name} already has .gz suffix -- unchanged`, task.status);
    }
    if (fs.find(task.path(target)) && !options.has("force")) {
      return task.fail(`${target} already exists; not overwritten`, 2);
    }
    const { mode, mtime } = fs.stat(task.path(name));
    fs.writeFile(task.path(target), output);
    Object.assign(fs.stat(task.path(target)), { mode, mtime });
    if (!options.has("keep")) fs.remove(task.path(name));
  });
}, { rewrite: spellLevels });

export { gzip as gunzip, gzip as zcat };
