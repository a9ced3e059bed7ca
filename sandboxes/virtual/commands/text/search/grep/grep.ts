import { basename } from "../../../../../../src/core/paths.ts";
import { type Program, unsupported } from "../../../../process/process.ts";
import type { RegexOptions } from "../../../../regex/regex.ts";
import { localeCodec } from "../../common/codec.ts";
import { textTool } from "../../common/tool.ts";
import { compilePatterns } from "../patterns.ts";
import { scopeOf, takePatterns } from "../scan.ts";
import { targetsOf } from "./files.ts";
import { type GrepJob, OPTIONS } from "./options.ts";
import { Searcher } from "./searcher.ts";

const DIALECTS: Record<string, RegexOptions["syntax"]> = { egrep: "extended", fgrep: "fixed" };

function regexOptionsOf(job: GrepJob): RegexOptions {
  const chosen = job.lastOf("basic", "extended", "fixed", "perl");
  return {
    syntax: chosen ?? DIALECTS[basename(job.process.name)] ?? "basic",
    ignoreCase: job.lastOf("ignoreCase", "matchCase") === "ignoreCase",
    whole: job.lastOf("line") ?? job.lastOf("word"),
  };
}

/** Searches every file, and gives the exit code. */
async function searchAll(job: GrepJob): Promise<number> {
  const { options } = job;
  if (options.get("color") === "always") throw unsupported("--color=always", "leave it out");
  const sources = takePatterns(job).flatMap((pattern) => pattern.split("\n"));
  const { max, inverts } = scopeOf(job);
  // When nothing can be selected GNU grep reads nothing, so even -c prints no count.
  if ((max === 0 || (sources.length === 0 && !inverts)) && !options.has("notMatching")) return 1;
  const searcher = new Searcher(job, compilePatterns(job, sources, regexOptionsOf(job)));
  const naming = job.lastOf("names", "noNames");
  job.warns = !options.has("noMessages");
  const printsLines = max > 1 && !job.lastOf("quiet", "count", "matching", "notMatching");
  let isFound = false;
  for (const { path, isBelow } of targetsOf(job)) {
    if (printsLines && job.isOutput(path)) {
      job.fail(`${path}: input file is also the output`);
      continue;
    }
    const bytes = job.tryRead(path);
    const showsName = naming ? naming === "names" : isBelow || options.operands.length > 1;
    const name = path === "-" ? options.get("label") ?? "(standard input)" : path;
    if (bytes && await searcher.search(name, bytes, showsName)) isFound = true;
    if (isFound && options.has("quiet")) return 0;
  }
  return job.status || Number(!isFound);
}

/** Prints the lines that match. It is also `egrep` and `fgrep`. */
export const grep: Program = textTool({
  options: OPTIONS,
  bareNumber: "-C",
  codec: localeCodec,
  failure: 2,
}, async (job) => {
  job.status = await searchAll(job);
});
