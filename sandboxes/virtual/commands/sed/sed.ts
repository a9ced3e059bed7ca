import { dirname, join } from "../../../../src/core/paths.ts";
import {
  command,
  CommandError,
  type Context,
  localeCodec,
  type Program,
} from "../../command/mod.ts";
import { Editor, type Script } from "./editor.ts";
import { parseScript } from "./parser.ts";
import { LineSink, LineSource, ScriptFiles } from "./streams.ts";

const OPTIONS = {
  quiet: { short: "n", long: ["quiet", "silent"], help: "print only what the script prints" },
  expression: { short: "e", long: "expression", value: "SCRIPT", help: "add to the script" },
  file: { short: "f", long: "file", value: "FILE", help: "add FILE to the script" },
  extended: { short: ["E", "r"], long: "regexp-extended", help: "extended regular expressions" },
  inPlace: { short: "i", long: "in-place", value: "SUFFIX", optional: true, help: "edit files" },
  separate: { short: "s", long: "separate", help: "treat each file apart" },
  zero: { short: "z", long: ["null-data", "zero-terminated"], help: "lines end with NUL" },
  width: { short: "l", long: "line-length", value: "N", help: "where l wraps" },
  followLinks: { long: "follow-symlinks", help: "with -i, edit what a link leads to" },
  ignored: { short: ["u", "b"], long: ["unbuffered", "binary"], help: "ignored" },
};
type SedContext = Context<typeof OPTIONS>;

async function loadScript(ctx: SedContext): Promise<Script> {
  const { options } = ctx;
  const pieces: string[] = [];
  for (const { name, value } of options.list) {
    if (name === "file") pieces.push((await ctx.readText(value)).replace(/\n$/, ""));
    if (name === "expression") pieces.push(ctx.text(value));
  }
  if (pieces.length === 0) {
    if (options.operands.length === 0) throw ctx.error("no script; usage: sed SCRIPT [FILE]...");
    pieces.push(ctx.text(options.operands.shift()!));
  }
  const source = pieces.join("\n");
  const program = parseScript(ctx, source);
  const isQuiet = options.has("quiet") || /^#n(\n|$)/.test(source);
  return { program, isQuiet, files: new ScriptFiles(ctx, program) };
}

/** Puts a new file in the place of the old, which other links to it go on naming. */
async function editFile(ctx: SedContext, name: string, edit: () => Promise<void>): Promise<void> {
  const { options, fs } = ctx;
  const given = ctx.path(name);
  const path = options.has("followLinks") ? fs.realPath(given) : given;
  const suffix = options.get("inPlace");
  const { mode } = fs.stat(path);
  const node = fs.stat(path, false);
  if (!suffix && node.kind === "file" && node.links === 1) {
    return ctx.printTo(path, edit, { force: true });
  }
  // The content is stored first, so that a full workspace costs nothing.
  const draft = join(dirname(path), `sed${crypto.randomUUID()}`);
  await ctx.printTo(draft, edit);
  fs.stat(draft).mode = mode;
  try {
    if (suffix?.includes("*")) fs.rename(path, ctx.path(suffix.replaceAll("*", name)));
    else if (suffix) fs.rename(path, path + suffix);
    fs.rename(draft, path);
  } finally {
    if (fs.find(draft)) fs.remove(draft);
  }
}

export const sed: Program = command({
  summary: "Edit lines with a script, as GNU sed does.",
  usage: "[OPTION]... SCRIPT [FILE]...",
  options: OPTIONS,
  codec: localeCodec,
  unreadable: (name) => `can't read ${name}`,
}, async (ctx) => {
  const { options } = ctx;
  const script = await loadScript(ctx);
  const inPlace = options.has("inPlace");
  if (inPlace && options.operands.length === 0) throw new CommandError("no input files", 4);
  const names = options.operands.length > 0 ? options.operands : ["-"];
  const newSink = (): LineSink => new LineSink((text) => ctx.print(text), ctx.separator);
  const stdout = newSink();
  let exitCode: number | undefined;
  for (const group of inPlace || options.has("separate") ? names.map((name) => [name]) : [names]) {
    const kind = ctx.find(group[0])?.kind;
    if (inPlace && kind === "directory") {
      throw new CommandError(`couldn't edit ${group[0]}: not a regular file`, 4);
    }
    const editor = new Editor(
      ctx,
      script,
      new LineSource(ctx, group),
      inPlace ? newSink() : stdout,
    );
    script.files.rewind();
    if (inPlace && kind) await editFile(ctx, group[0], () => editor.run());
    else await editor.run();
    if ((exitCode = editor.exitCode) !== undefined) break;
  }
  ctx.status = ctx.status ? 2 : exitCode ?? 0;
});
