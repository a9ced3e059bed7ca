import { basename, dirname, isAbsolute } from "../../../../src/core/paths.ts";
import {
  BYTES,
  command,
  type Context,
  parseCount,
  type Program,
  splitLines,
  unsupported,
  writeFile,
} from "../../command/mod.ts";
import { type FilePatch, parseUnified, type PatchHunk } from "./unified_parser.ts";

const OPTIONS = {
  strip: {
    short: "p",
    long: "strip",
    value: "N",
    parse: parseCount,
    help: "drop N leading parts of each name",
  },
  input: { short: "i", long: "input", value: "FILE", help: "read the diff from FILE" },
  reverse: { short: "R", long: "reverse", help: "undo the diff" },
  fuzz: {
    short: "F",
    long: "fuzz",
    value: "N",
    parse: parseCount,
    help: "context lines that may differ",
  },
  backup: { short: "b", long: "backup", help: "keep each file as FILE.orig" },
  directory: { short: "d", long: "directory", value: "DIR", help: "work in DIR" },
  removeEmpty: { short: "E", long: "remove-empty-files", help: "remove files that end up empty" },
  dryRun: { long: "dry-run", help: "change nothing" },
  quiet: { short: "s", long: ["silent", "quiet"], help: "print only failures" },
  ignored: {
    short: ["u", "N", "f", "t"],
    long: ["unified", "forward", "force", "batch", "binary", "no-backup-if-mismatch"],
    help: "ignored",
  },
};
type PatchContext = Context<typeof OPTIONS>;

/** Where a hunk fits, and how many lines of context at each end had to be overlooked. */
interface Fit {
  at: number;
  fuzz: number;
}

/** Searches outward from `guess`, but not before `floor`. */
async function findFit(
  ctx: PatchContext,
  lines: string[],
  { sides: [old], leading, trailing, starts }: PatchHunk,
  [floor, guess]: number[],
): Promise<Fit | undefined> {
  const context = Math.max(leading, trailing);
  const most = Math.min(ctx.options.get("fuzz") ?? 2, context);
  const last = lines.length - old.length;
  const centre = Math.min(guess, lines.length);
  for (let fuzz = 0; fuzz <= most; fuzz++) {
    // Less context on one side means that the hunk belongs at that end of the file.
    const [head, tail] = [fuzz + leading - context, fuzz + trailing - context];
    for (let step = 0; step <= 2 * lines.length; step++) {
      const at = centre + (step % 2 ? (step + 1) / 2 : -step / 2);
      if (ctx.due(old.length)) await ctx.pause();
      if (at < 0 || at + leading < floor || at > last + Math.max(tail, 0)) continue;
      if ((head < 0 && starts[0] === 0 && at > 0) || (tail < 0 && at < last)) continue;
      const agrees = (line: string, i: number): boolean =>
        i < head || i >= old.length - tail || line === lines[at + i];
      if (old.every(agrees)) return { at, fuzz };
    }
  }
}

/** The patched text, unless a hunk fits nowhere. */
async function applyHunks(
  ctx: PatchContext,
  text: string,
  hunks: PatchHunk[],
): Promise<string | undefined> {
  const lines = splitLines(text);
  let [result, copied, offset, growth] = ["", 0, 0, 0];
  for (const [index, hunk] of hunks.entries()) {
    const { sides: [old, fresh], starts: [start], leading, trailing } = hunk;
    const fit = await findFit(ctx, lines, hunk, [copied, start + offset]);
    if (!fit) return void ctx.print(`Hunk #${index + 1} FAILED at ${start + growth + 1}.\n`);
    offset = fit.at - start;
    const notes = (fit.fuzz ? ` with fuzz ${fit.fuzz}` : "") +
      (offset ? ` (offset ${offset} line${offset === 1 ? "" : "s"})` : "");
    if (notes && !ctx.options.has("quiet")) {
      ctx.print(`Hunk #${index + 1} succeeded at ${fit.at + growth + 1}${notes}.\n`);
    }
    result += lines.slice(copied, fit.at + leading).join("") +
      fresh.slice(leading, fresh.length - trailing).join("");
    copied = fit.at + old.length - trailing;
    growth += fresh.length - old.length;
  }
  return result + lines.slice(copied).join("");
}

/** A name as it is reached from here, when -d gives another folder to work in. */
function placed(ctx: PatchContext, name: string): string {
  const directory = ctx.options.get("directory");
  return directory === undefined || isAbsolute(name) ? name : `${directory}/${name}`;
}

function targetOf(ctx: PatchContext, { names, absent, hunks }: FilePatch): string {
  const strip = ctx.options.get("strip");
  const candidates = names.filter((_, side) => !absent[side]).map((name) =>
    strip === undefined ? basename(name) : name.split(/\/+/).slice(strip).join("/")
  ).map((name) => ctx.argument(name))
    .filter((name) => name && !isAbsolute(name) && !name.split("/").includes(".."));
  const creates = hunks[0].sides[0].length === 0;
  const name = candidates.find((one) => ctx.find(placed(ctx, one))) ??
    (creates ? candidates.at(-1) : undefined);
  if (name === undefined) throw ctx.error(`can't find the file to patch (${names}); check -p`);
  return name;
}

function reversed({ names, absent, hunks }: FilePatch): FilePatch {
  return {
    names: names.toReversed(),
    absent: absent.toReversed(),
    hunks: hunks.map((hunk) => ({
      ...hunk,
      starts: hunk.starts.toReversed(),
      sides: hunk.sides.toReversed(),
    })),
  };
}

/** Removes a file, and the folders in its name that this leaves empty. */
function removeFile(ctx: PatchContext, name: string): void {
  ctx.fs.remove(ctx.path(placed(ctx, name)));
  const folder = dirname(name);
  const node = ctx.find(placed(ctx, folder), false);
  const isNamed = !["", ".", ".."].includes(basename(folder));
  if (isNamed && node?.kind === "directory" && node.entries.size === 0) removeFile(ctx, folder);
}

async function patchFile(
  ctx: PatchContext,
  name: string,
  { absent, hunks, mode }: FilePatch,
): Promise<void> {
  const { options, process: { fs } } = ctx;
  const isTrial = options.has("dryRun");
  if (!options.has("quiet")) {
    ctx.print(`${isTrial ? "checking" : "patching"} file ${ctx.text(name)}\n`);
  }
  const path = ctx.path(placed(ctx, name));
  const before = ctx.find(path) ? await ctx.readText(path) : "";
  if (absent[0] && before.length > 0) {
    return ctx.fail(`the patch would create ${name}, which exists`);
  }
  const after = await applyHunks(ctx, before, hunks);
  if (after === undefined) return ctx.fail(`${name} is unchanged, because a hunk does not fit`);
  if (isTrial) return;
  fs.mkdir(dirname(path), { recursive: true });
  if (options.has("backup")) writeFile(ctx.process, `${path}.orig`, ctx.codec.encode(before));
  if ((absent[1] || options.has("removeEmpty")) && after === "") return removeFile(ctx, name);
  writeFile(ctx.process, path, ctx.codec.encode(after), { force: true });
  if (mode !== undefined) fs.stat(path).mode = mode;
}

export const patch: Program = command({
  summary: "Apply a unified diff. A file takes all of its hunks or none.",
  usage: "[OPTION]... [FILE [PATCH]]",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const [target, input = ctx.options.get("input") ?? "-"] = ctx.required(0, 2);
  const patches = parseUnified(
    splitLines(await ctx.readText(input === "-" ? input : placed(ctx, input))),
  );
  if (patches.length === 0) throw unsupported("input that is no unified diff", "use diff -u");
  for (const one of ctx.options.has("reverse") ? patches.map(reversed) : patches) {
    await patchFile(ctx, target ?? targetOf(ctx, one), one);
  }
});
