// `unzip` and `zipinfo -1`, after Info-ZIP.
import { basename } from "../../../../src/core/paths.ts";
import {
  childPath,
  command,
  CommandError,
  type Context,
  type Program,
  unsupported,
} from "../../command/mod.ts";
import { timeText, useZone } from "../files/times.ts";
import { writeAll } from "./deflate.ts";
import { extract, type Member } from "./members.ts";
import { matcher, spellLists } from "./zip.ts";
import { readZip } from "./zip_format.ts";

const UNZIP = {
  list: { short: "l", help: "list the members" },
  info: { short: "Z", help: "act as zipinfo" },
  namesOnly: { short: "1", help: "with -Z, list the names" },
  test: { short: "t", help: "only check the data" },
  pipe: { short: "p", help: "print the members' content" },
  quiet: { short: "q", help: "print less" },
  overwrite: { short: "o", help: "replace files that exist" },
  keep: { short: "n", help: "keep files that exist" },
  flat: { short: "j", help: "make no directories" },
  directory: { short: "d", value: "DIR", help: "unpack into DIR" },
  exclude: { short: "x", value: "GLOB...", help: "leave out these" },
};

function printTable(ctx: Context, members: Member[]): void {
  const total = members.reduce((sum, { size }) => sum + size, 0);
  const isBare = ctx.options.count("quiet") > 1;
  if (!isBare) {
    ctx.printLine("  Length      Date    Time    Name\n---------  ---------- -----   ----");
  }
  for (const { size, mtime, name } of members) {
    ctx.printLine(`${String(size).padStart(9)}  ${timeText(ctx, mtime, "%F %R")}   ${name}`);
  }
  if (isBare) return;
  ctx.printLine(`${"-".repeat(9).padEnd(30)}-------`);
  ctx.printLine(
    `${String(total).padStart(9).padEnd(30)}${members.length} file${
      members.length === 1 ? "" : "s"
    }`,
  );
}

export const unzip: Program = command({
  summary: "List or unpack a zip archive.",
  usage: "[OPTION]... ARCHIVE [GLOB]...",
  options: UNZIP,
  rewrite: spellLists,
}, async (ctx) => {
  const { fs, options, process } = ctx;
  const [given, ...globs] = ctx.required();
  const file = [given, `${given}.zip`].find((name) => ctx.find(name)?.kind === "file");
  const advice = /[*?]/.test(given) ? "; for several archives, use a for loop" : "";
  if (!file) throw new CommandError(`cannot find or open ${given}${advice}`, 9);
  const isInfo = options.has("info") || process.name === "zipinfo";
  if (isInfo && !options.has("namesOnly")) {
    throw unsupported("zipinfo's table", "use -1, or unzip -l");
  }
  await useZone(ctx);
  const isWanted = matcher(ctx, globs.length > 0 ? globs : ["*"]);
  const isExcluded = matcher(ctx, options.all("exclude"));
  const members = (await readZip(ctx, file)).filter(({ name }) =>
    isWanted(name) && !isExcluded(name)
  );
  for (const glob of globs) {
    if (!members.some(({ name }) => matcher(ctx, [glob])(name))) {
      ctx.fail(`filename not matched: ${glob}`, 11);
    }
  }
  if (isInfo) return members.forEach(({ name }) => ctx.printLine(name));
  const talks = !options.has("quiet") && !options.has("pipe");
  if (talks) ctx.printLine(`Archive:  ${file}`);
  if (options.has("list")) return printTable(ctx, members);

  const directory = options.get("directory") ?? "";
  await ctx.each(members, async (member) => {
    if (options.has("test")) {
      await ctx.printTo("/dev/null", () => writeAll(ctx, member.content()));
      return talks && ctx.printLine(`    testing: ${member.name.padEnd(22)}   OK`);
    }
    if (options.has("pipe")) return writeAll(ctx, member.content());
    const isDirectory = member.kind === "directory";
    const name = options.has("flat") ? basename(member.name) : member.name;
    const shown = childPath(directory, name);
    if (isDirectory && options.has("flat")) return;
    if (!isDirectory && ctx.find(shown, false) && !options.has("overwrite")) {
      return options.has("keep") || ctx.fail(`${shown} exists; use -o to overwrite it`);
    }
    fs.mkdir(ctx.path(directory || "."), { recursive: true });
    await extract(ctx, member, directory || ".", name);
    if (talks) ctx.printLine(`${isDirectory ? "   creating" : "  inflating"}: ${shown}`);
  });
  if (options.has("test")) ctx.printLine(`No errors detected in compressed data of ${file}.`);
});
