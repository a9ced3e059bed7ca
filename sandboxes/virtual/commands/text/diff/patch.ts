import { basename, dirname, isAbsolute } from "../../../../../src/core/paths.ts";
import { pathOf } from "../../../process/files.ts";
import { type Program, unsupported } from "../../../process/process.ts";
import type { Job } from "../common/job.ts";
import { splitLines } from "../common/lines.ts";
import { textTool } from "../common/tool.ts";
import { parseCount } from "../common/values.ts";
import { type FilePatch, parseUnified, type PatchHunk } from "./unified_parser.ts";

const OPTIONS = {
  strip: "p strip =",
  input: "i input =",
  reverse: "R reverse",
  fuzz: "F fuzz =",
  backup: "b backup",
  directory: "d directory =",
  removeEmpty: "E remove-empty-files",
  dryRun: "dry-run",
  quiet: "s silent quiet",
  ignored: "u unified N forward f force t batch binary no-backup-if-mismatch",
};
type PatchJob = Job<keyof typeof OPTIONS>;

/** Where a hunk fits, and how many lines of context at each end had to be overlooked. */
interface Fit {
  at: number;
  fuzz: number;
}

/** Searches outward from `guess`, but not before `floor`. */
async function findFit(
  job: PatchJob,
  lines: string[],
  { sides: [old], leading, trailing, starts }: PatchHunk,
  [floor, guess]: number[],
): Promise<Fit | undefined> {
  const context = Math.max(leading, trailing);
  const most = Math.min(parseCount(job.options.get("fuzz") ?? "2", "fuzz factor", 0, 2), context);
  const last = lines.length - old.length;
  const centre = Math.min(guess, lines.length);
  for (let fuzz = 0; fuzz <= most; fuzz++) {
    // Less context on one side means that the hunk belongs at that end of the file.
    const [head, tail] = [fuzz + leading - context, fuzz + trailing - context];
    for (let step = 0; step <= 2 * lines.length; step++) {
      const at = centre + (step % 2 ? (step + 1) / 2 : -step / 2);
      if (job.due(old.length)) await job.pause();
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
  job: PatchJob,
  text: string,
  hunks: PatchHunk[],
): Promise<string | undefined> {
  const lines = splitLines(text);
  let [result, copied, offset, growth] = ["", 0, 0, 0];
  for (const [index, hunk] of hunks.entries()) {
    const { sides: [old, fresh], starts: [start], leading, trailing } = hunk;
    const fit = await findFit(job, lines, hunk, [copied, start + offset]);
    if (!fit) return void job.print(`Hunk #${index + 1} FAILED at ${start + growth + 1}.\n`);
    offset = fit.at - start;
    const notes = (fit.fuzz ? ` with fuzz ${fit.fuzz}` : "") +
      (offset ? ` (offset ${offset} line${offset === 1 ? "" : "s"})` : "");
    if (notes && !job.options.has("quiet")) {
      job.print(`Hunk #${index + 1} succeeded at ${fit.at + growth + 1}${notes}.\n`);
    }
    result += lines.slice(copied, fit.at + leading).join("") +
      fresh.slice(leading, fresh.length - trailing).join("");
    copied = fit.at + old.length - trailing;
    growth += fresh.length - old.length;
  }
  return result + lines.slice(copied).join("");
}

/** A name as it is reached from here, when -d gives another folder to work in. */
function placed(job: PatchJob, name: string): string {
  const directory = job.options.get("directory");
  return directory === undefined || isAbsolute(name) ? name : `${directory}/${name}`;
}

function targetOf(job: PatchJob, { names, absent, hunks }: FilePatch): string {
  const strip = job.options.get("strip");
  const candidates = names.filter((_, side) => !absent[side]).map((name) =>
    strip === undefined
      ? basename(name)
      : name.split(/\/+/).slice(parseCount(strip, "strip count", 0, 2)).join("/")
  ).map((name) => job.argument(name))
    .filter((name) => name && !isAbsolute(name) && !name.split("/").includes(".."));
  const creates = hunks[0].sides[0].length === 0;
  const name = candidates.find((one) => job.find(placed(job, one))) ??
    (creates ? candidates.at(-1) : undefined);
  if (name === undefined) throw job.error(`can't find the file to patch (${names}); check -p`);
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
function removeFile(job: PatchJob, name: string): void {
  job.process.fs.remove(pathOf(job.process, placed(job, name)));
  const folder = dirname(name);
  const node = job.process.fs.find(pathOf(job.process, placed(job, folder)), false);
  const isNamed = !["", ".", ".."].includes(basename(folder));
  if (isNamed && node?.kind === "directory" && node.entries.size === 0) removeFile(job, folder);
}

async function patchFile(
  job: PatchJob,
  name: string,
  { absent, hunks, mode }: FilePatch,
): Promise<void> {
  const { options, process: { fs } } = job;
  const isTrial = options.has("dryRun");
  if (!options.has("quiet")) {
    job.print(`${isTrial ? "checking" : "patching"} file ${job.text(name)}\n`);
  }
  const path = pathOf(job.process, placed(job, name));
  const before = job.find(path) ? job.read(path) : new Uint8Array();
  if (absent[0] && before.length > 0) {
    return job.fail(`the patch would create ${name}, which exists`);
  }
  const after = await applyHunks(job, job.codec.decode(before), hunks);
  if (after === undefined) return job.fail(`${name} is unchanged, because a hunk does not fit`);
  if (isTrial) return;
  fs.mkdir(dirname(path), { recursive: true });
  if (options.has("backup")) fs.writeFile(`${path}.orig`, before);
  if ((absent[1] || options.has("removeEmpty")) && after === "") return removeFile(job, name);
  fs.writeFile(path, job.codec.encode(after));
  if (mode !== undefined) fs.stat(path).mode = mode;
}

/** Applies diffs. A file takes all of its hunks or none, so there are no `.rej` files. */
export const patch: Program = textTool({ options: OPTIONS }, async (job) => {
  const [target, input = job.options.get("input") ?? "-"] = job.operands(0, 2);
  const patches = parseUnified(
    splitLines(job.codec.decode(job.read(input === "-" ? input : placed(job, input)))),
  );
  if (patches.length === 0) throw unsupported("input that is no unified diff", "use diff -u");
  for (const one of job.options.has("reverse") ? patches.map(reversed) : patches) {
    await patchFile(job, target ?? targetOf(job, one), one);
  }
});
