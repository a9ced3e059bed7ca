import { command, type Program, unsupported } from "../../../command/mod.ts";
import { fileTypes, targetsOf } from "./files.ts";
import { patternsOf } from "./matcher.ts";
import { labelOf, OPTIONS, type RgContext } from "./options.ts";
import { Searcher } from "./searcher.ts";

async function searchAll(ctx: RgContext): Promise<boolean> {
  const searcher = new Searcher(ctx, await patternsOf(ctx));
  const { options, options: { operands } } = ctx;
  const readsStdin = operands.length === 0 && ctx.process.piped;
  const targets = readsStdin ? [{ path: "-", isBelow: false }] : await targetsOf(ctx);
  if (targets.length === 0 && operands.length === 0) {
    throw ctx.error("No files were searched, which means that a filter left none; try -uu");
  }
  const naming = ctx.options.lastOf("names", "noNames", "vimgrep");
  let isFound = false;
  for (const target of targets) {
    const input = ctx.tryOpen(target.path);
    const showsName = naming ? naming !== "noNames" : target.isBelow || operands.length > 1;
    if (input && await searcher.search(target, input, showsName)) isFound = true;
    if (isFound && options.has("quiet")) break;
  }
  searcher.finish();
  return isFound;
}

async function listFiles(ctx: RgContext): Promise<boolean> {
  const present = (await targetsOf(ctx)).filter(({ path, isBelow }) =>
    isBelow || ctx.tryOpen(path)
  );
  if (!ctx.options.has("quiet")) present.forEach(({ path }) => ctx.print(labelOf(ctx, path, "\n")));
  return present.length > 0;
}

export const rg: Program = command({
  summary: "Search files and directories as ripgrep does, in the order of their paths.",
  usage: "[OPTION]... PATTERN [PATH]...",
  options: OPTIONS,
  exact: true,
  failure: 2,
}, async (ctx) => {
  const { options } = ctx;
  const color = options.get("color");
  if (color === "always" || color === "ansi") throw unsupported(`--color=${color}`, "leave it out");
  if (options.has("typeList")) {
    return fileTypes(ctx).forEach((globs, name) => ctx.print(`${name}: ${globs.join(", ")}\n`));
  }
  ctx.warns = !options.has("noMessages");
  const isFound = await (options.has("files") ? listFiles : searchAll)(ctx);
  ctx.status = isFound && options.has("quiet") ? 0 : ctx.status || Number(!isFound);
});
