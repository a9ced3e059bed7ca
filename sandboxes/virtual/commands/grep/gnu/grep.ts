import { basename } from "../../../../../src/core/paths.ts";
import { ASCII, command, localeCodec, type Program, unsupported } from "../../../command/mod.ts";
import type { RegexOptions } from "../../../lib/regex/regex.ts";
import { compilePatterns } from "../patterns.ts";
import { scopeOf, takePatterns } from "../scan.ts";
import { targetsOf } from "./files.ts";
import { type GrepContext, OPTIONS } from "./options.ts";
import { Searcher } from "./searcher.ts";

const DIALECTS: Record<string, RegexOptions["syntax"]> = { egrep: "extended", fgrep: "fixed" };

function regexOptionsOf(ctx: GrepContext): RegexOptions {
  const chosen = ctx.options.lastOf("basic", "extended", "fixed", "perl");
  return {
    syntax: chosen ?? DIALECTS[basename(ctx.process.name)] ?? "basic",
    ignoreCase: ctx.options.lastOf("ignoreCase", "matchCase") === "ignoreCase",
    whole: ctx.options.lastOf("line") ?? ctx.options.lastOf("word"),
  };
}

/** Searches every file, and gives the exit code. */
async function searchAll(ctx: GrepContext): Promise<number> {
  const { options } = ctx;
  if (options.get("color") === "always") throw unsupported("--color=always", "leave it out");
  const sources = (await takePatterns(ctx)).flatMap((pattern) => pattern.split("\n"));
  const { max, inverts } = scopeOf(ctx);
  // When nothing can be selected GNU grep reads nothing, so even -c prints no count.
  if ((max === 0 || (sources.length === 0 && !inverts)) && !options.has("notMatching")) return 1;
  const searcher = new Searcher(ctx, compilePatterns(ctx, sources, regexOptionsOf(ctx)));
  const naming = options.lastOf("names", "noNames");
  ctx.warns = !options.has("noMessages");
  const printsLines = max > 1 && !options.lastOf("quiet", "count", "matching", "notMatching");
  let isFound = false;
  for (const { path, isBelow } of targetsOf(ctx)) {
    if (printsLines && ctx.isOutput(path)) {
      ctx.fail(`${path}: input file is also the output`);
      continue;
    }
    const input = ctx.tryOpen(path);
    const showsName = naming ? naming === "names" : isBelow || options.operands.length > 1;
    const name = path === "-" ? options.get("label") ?? "(standard input)" : path;
    if (input && await searcher.search(name, input, showsName)) isFound = true;
    if (isFound && options.has("quiet")) return 0;
  }
  return ctx.status || Number(!isFound);
}

export const grep: Program = command({
  summary: "Print the lines that match.",
  usage: "[OPTION]... PATTERN [FILE]...",
  options: OPTIONS,
  bareNumber: "context",
  // A pattern such as $'\xe2\x80' names a part of a character.
  codec: (process) =>
    process.args.every((arg) => arg.isWellFormed()) ? localeCodec(process) : ASCII,
  failure: 2,
}, async (ctx) => {
  ctx.status = await searchAll(ctx);
});
