// The tools that compute with paths.
import * as paths from "../../../../src/core/paths.ts";
import { command, CommandError, type Context, type Program } from "../../command/mod.ts";

const CANONICAL = {
  existing: { short: "e", long: "canonicalize-existing", help: "all of the path must exist" },
  missing: { short: "m", long: "canonicalize-missing", help: "none of it need exist" },
  zero: { short: "z", long: "zero", help: "lines end with NUL" },
};

function canonical(ctx: Context, name: string): string {
  const { fs, options } = ctx;
  if (options.has("existing")) ctx.stat(name);
  if (options.has("lexical")) return paths.resolve(ctx.path(name));
  return options.has("missing") ? fs.canonicalPath(ctx.path(name)) : fs.realPath(ctx.path(name));
}

export const basename: Program = command({
  summary: "Print the last name of a path.",
  usage: "[OPTION]... PATH [SUFFIX]",
  options: {
    all: { short: "a", long: "multiple", help: "every operand is a path" },
    suffix: { short: "s", long: "suffix", value: "TEXT", help: "remove it, and imply -a" },
    zero: { short: "z", long: "zero", help: "lines end with NUL" },
  },
  ordered: true,
}, (ctx) => {
  const names = ctx.required();
  const takesMany = ctx.options.has("all") || ctx.options.has("suffix");
  if (!takesMany && names.length > 2) throw new CommandError(`extra operand '${names[2]}'`);
  const suffix = takesMany ? ctx.options.get("suffix") : names.splice(1)[0];
  for (const name of names) {
    const base = paths.basename(name) || name.slice(0, 1);
    const isCut = suffix && base !== suffix && base.endsWith(suffix);
    ctx.printLine(isCut ? base.slice(0, -suffix.length) : base);
  }
});

export const dirname: Program = command({
  summary: "Print a path without its last name.",
  usage: "PATH...",
  options: { zero: { short: "z", long: "zero", help: "lines end with NUL" } },
}, (ctx) => {
  for (const name of ctx.required()) {
    ctx.printLine(paths.dirname(name.replace(/\/+$/, "/")).replace(/(?<=.)\/+$/, ""));
  }
});

export const realpath: Program = command({
  summary: "Print absolute paths without links.",
  usage: "[OPTION]... PATH...",
  options: {
    ...CANONICAL,
    lexical: { short: "s", long: ["strip", "no-symlinks"], help: "follow no links" },
    from: { long: "relative-to", value: "DIR", help: "print it relative to DIR" },
    quiet: { short: "q", long: "quiet", help: "report no failures" },
    usual: { short: "P", long: "physical", help: "follow links, as by default" },
  },
}, (ctx) => {
  ctx.warns = !ctx.options.has("quiet");
  return ctx.each(ctx.required(), (name) => {
    const from = ctx.options.get("from");
    const path = canonical(ctx, name);
    ctx.printLine(from ? paths.relative(canonical(ctx, from), path) || "." : path);
  });
});

export const readlink: Program = command({
  summary: "Print where links lead.",
  usage: "[OPTION]... PATH...",
  options: {
    ...CANONICAL,
    follow: { short: "f", long: "canonicalize", help: "follow all links, as realpath does" },
    bare: { short: "n", long: "no-newline", help: "print no newline" },
  },
}, (ctx) => {
  const { options } = ctx;
  const follows = options.has("follow") || options.has("existing") || options.has("missing");
  // It fails without a word.
  ctx.warns = false;
  return ctx.each(ctx.required(), (name) => {
    const path = follows ? canonical(ctx, name) : ctx.fs.readLink(ctx.path(name));
    ctx.print(options.has("bare") ? path : path + ctx.separator);
  });
});
