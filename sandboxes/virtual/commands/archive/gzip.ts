import { command, openInput, type Program } from "../../command/mod.ts";
import { compress, expand, isGzip, writeAll } from "./deflate.ts";

const OPTIONS = {
  stdout: { short: "c", long: ["stdout", "to-stdout"], help: "print the result" },
  decompress: { short: "d", long: ["decompress", "uncompress"], help: "expand" },
  force: { short: "f", long: "force", help: "replace what is there" },
  keep: { short: "k", long: "keep", help: "keep the input" },
  test: { short: "t", long: "test", help: "only check the data" },
  recursive: { short: "r", long: "recursive", help: "all files below directories" },
  level: { long: "level", value: "N", help: "from 1 to 9, or -N" },
  fast: { long: "fast", help: "level 1" },
  best: { long: "best", help: "level 9" },
  ignored: { short: ["n", "q", "v"], long: ["no-name", "quiet", "verbose"], help: "ignored" },
};

/** Turns `-9c` into `--level=9 -c`. */
function spellLevels(args: readonly string[]): string[] {
  return args.flatMap((arg) => {
    const [, before, level, after] = /^-([a-z]*)([1-9])([a-z]*)$/.exec(arg) ?? [];
    return level ? [`--level=${level}`, ...before + after ? [`-${before}${after}`] : []] : [arg];
  });
}

export const gzip: Program = command({
  summary: "Compress files, or as gunzip and zcat expand them.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  rewrite: spellLevels,
}, (ctx) => {
  const { fs, options, operands, process } = ctx;
  const expands = process.name !== "gzip" || options.has("decompress") || options.has("test");
  const level = Number(
    options.get("level") ?? (options.has("fast") ? 1 : options.has("best") ? 9 : 6),
  );
  const names = options.has("recursive")
    ? operands.flatMap((root) => [...ctx.walk(root)])
      .filter(({ path, node }) => node.kind === "file" && path.endsWith(".gz") === expands)
      .map(({ path }) => path)
    : operands;
  return ctx.each(operands.length > 0 ? names : ["-"], async (given) => {
    const lacksSuffix = expands && !ctx.find(given) && ctx.find(`${given}.gz`);
    const name = lacksSuffix ? `${given}.gz` : given;
    const prints = name === "-" || process.name === "zcat" || options.has("stdout");
    const input = openInput(process, name);
    if (expands && !await isGzip(input)) {
      if (prints && options.has("force")) return input.copyTo(ctx.output);
      return ctx.fail(`${name === "-" ? "stdin" : name}: not in gzip format`);
    }
    const chunks = expands ? expand(ctx, input, "gzip", name) : compress(ctx, input, "gzip", level);
    const write = () => writeAll(ctx, chunks);
    if (prints || options.has("test")) {
      return ctx.printTo(options.has("test") ? "/dev/null" : undefined, write);
    }

    if (ctx.stat(name, false).kind === "symlink" && !options.has("force")) {
      return ctx.fail(`${name} is a symbolic link; use -c or -f`);
    }
    const target = expands ? name.replace(/\.gz$/, "").replace(/\.tgz$/, ".tar") : `${name}.gz`;
    if (target === name) return ctx.fail(`${name}: unknown suffix -- ignored`, 2);
    if (!expands && name.endsWith(".gz")) {
      return ctx.fail(`${name} already has .gz suffix -- unchanged`, ctx.status);
    }
    if (ctx.find(target) && !options.has("force")) {
      return ctx.fail(`${target} already exists; not overwritten`, 2);
    }
    const { mode, mtime } = ctx.stat(name);
    await ctx.printTo(target, write, { force: true });
    Object.assign(ctx.stat(target), { mode, mtime });
    if (!options.has("keep")) fs.remove(ctx.path(name));
  });
});
