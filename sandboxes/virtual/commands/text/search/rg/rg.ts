import { type Program, unsupported } from "../../../../process/process.ts";
import { UTF8 } from "../../common/codec.ts";
import { textTool } from "../../common/tool.ts";
import { fileTypes, targetsOf } from "./files.ts";
import { labelOf, OPTIONS, type RgJob } from "./options.ts";
import { Searcher } from "./searcher.ts";

async function searchAll(job: RgJob): Promise<boolean> {
  const searcher = new Searcher(job);
  const { options, options: { operands } } = job;
  const readsStdin = operands.length === 0 && job.process.piped;
  const targets = readsStdin ? [{ path: "-", isBelow: false }] : targetsOf(job);
  if (targets.length === 0 && operands.length === 0) {
    throw job.error("No files were searched, which means that a filter left none; try -uu");
  }
  const naming = job.lastOf("names", "noNames", "vimgrep");
  let isFound = false;
  for (const target of targets) {
    const bytes = job.tryRead(target.path);
    const showsName = naming ? naming !== "noNames" : target.isBelow || operands.length > 1;
    if (bytes && await searcher.search(target, bytes, showsName)) isFound = true;
    if (isFound && options.has("quiet")) break;
  }
  searcher.finish();
  return isFound;
}

function listFiles(job: RgJob): boolean {
  const present = targetsOf(job).filter(({ path, isBelow }) => isBelow || job.tryRead(path));
  if (!job.options.has("quiet")) present.forEach(({ path }) => job.print(labelOf(job, path, "\n")));
  return present.length > 0;
}

/** Searches files and directories as ripgrep does, in the order of their paths. */
export const rg: Program = textTool({
  options: OPTIONS,
  exact: true,
  codec: () => UTF8,
  failure: 2,
}, async (job) => {
  const { options } = job;
  const color = options.get("color");
  if (color === "always" || color === "ansi") throw unsupported(`--color=${color}`, "leave it out");
  if (options.has("typeList")) {
    return fileTypes(job).forEach((globs, name) => job.print(`${name}: ${globs.join(", ")}\n`));
  }
  job.warns = !options.has("noMessages");
  const isFound = options.has("files") ? listFiles(job) : await searchAll(job);
  job.status = isFound && options.has("quiet") ? 0 : job.status || Number(!isFound);
});
