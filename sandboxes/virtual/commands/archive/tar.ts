import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { command, CommandError, type Program, unsupported } from "../../command/mod.ts";
import { modeText } from "../files/metadata.ts";
import { timeOf, timeText, useZone } from "../files/times.ts";
import { compress, expanded, writeAll } from "./deflate.ts";
import { extract, type Member, memberOf } from "./members.ts";
import { readTar, writeTar } from "./tar_format.ts";
import {
  directoryAfter,
  entriesIn,
  exclusion,
  OPTIONS,
  ownerOf,
  spellOut,
  type Tar,
  transformed,
} from "./tar_options.ts";

async function* membersIn(ctx: Tar, file: string): AsyncGenerator<Member> {
  yield* readTar(await expanded(ctx, ctx.open(file)));
}

/** The names to put in an archive, each with the directory that it is in. */
async function sourcesOf(ctx: Tar): Promise<[name: string, directory: string][]> {
  const { list } = ctx.options;
  const sources = ctx.operands.map((name, i): [string, string] => {
    return [name, directoryAfter(list.filter(({ after }) => after <= i))];
  });
  for (const [i, { name, value }] of list.entries()) {
    const directory = directoryAfter(list.slice(0, i));
    for (const entry of name === "names" ? await entriesIn(ctx, value) : []) {
      sources.push([entry, directory]);
    }
  }
  return sources;
}

async function create(ctx: Tar, file: string): Promise<void> {
  const { fs, options, process } = ctx;
  if (ctx.operands.length === 0 && !options.has("names")) {
    throw new CommandError("refusing to create an empty archive", 2);
  }
  const archive = ctx.find(file);
  const isExcluded = await exclusion(ctx);
  const owner = ownerOf(ctx);
  const time = options.has("mtime") ? { mtime: await timeOf(ctx, options.get("mtime")!) } : {};
  const walk = {
    followDepth: options.has("follow") ? Infinity : -1,
    maxDepth: options.has("shallow") ? 0 : Infinity,
  };
  const members: Member[] = [];
  const paths: string[] = [];
  await ctx.each(await sourcesOf(ctx), async ([name, directory]) => {
    const root = name[0] === "/" ? name : `${directory}/${name}`;
    for (const visit of ctx.walk(root, walk)) {
      const path = name + visit.path.slice(root.length);
      visit.pruned = visit.node === archive || isExcluded(path);
      if (visit.pruned) continue;
      members.push({ ...await memberOf(ctx, visit, path), owner, ...time });
      paths.push(visit.path);
      if (ctx.spend(0)) await ctx.pause();
      if (options.has("verbose")) {
        const line = `${members.at(-1)!.name}\n`;
        if (file === "-") process.notice(line);
        else process.stdout.write(line);
      }
    }
  });
  const compresses = options.has("gzip") || (options.has("bySuffix") && /\.t?gz$/.test(file));
  async function* all(): AsyncGenerator<Member> {
    if (options.has("append") && archive) yield* membersIn(ctx, file);
    for (const member of members) yield await transformed(ctx, member);
  }
  const chunks = compresses ? compress(ctx, writeTar(all()), "gzip") : writeTar(all());
  await ctx.printTo(file === "-" ? undefined : file, () => writeAll(ctx, chunks));
  if (options.has("remove")) {
    await ctx.each(paths.reverse(), (path) => fs.remove(ctx.path(path)), "cannot remove");
  }
}

function describe(ctx: Tar, member: Member): string {
  const { uid, gid, user, group } = member.owner!;
  const owner = ctx.options.has("numeric") ? `${uid}/${gid}` : `${user || uid}/${group || gid}`;
  const target = member.target
    ? ` ${member.kind === "file" ? "link to" : "->"} ${member.target}`
    : "";
  const size = String(member.size).padStart(18 - owner.length);
  const time = timeText(ctx, member.mtime, "%F %R");
  return `${modeText(member)} ${owner} ${size} ${time} ${member.name}${target}`;
}

async function unpack(ctx: Tar, file: string): Promise<void> {
  const { fs, options, operands, process } = ctx;
  const moves = options.list.filter(({ name }) => name === "directory");
  if (moves.some(({ after }) => after > 0 && after < operands.length)) {
    throw unsupported("-C between the names to extract", "run tar once for each directory");
  }
  const directory = directoryAfter(moves);
  const strip = options.get("strip") ?? 0;
  const isExcluded = await exclusion(ctx);
  const missing = new Set(operands);
  const selects = (operand: string, name: string): boolean =>
    `${name}/`.startsWith(operand.replace(/\/*$/, "/")) ||
    (options.has("wildcards") && new Pattern(operand, process.budget).matches(name));
  fs.readDir(ctx.path(directory));
  const stripped = (name: string): string => name.split("/").filter(Boolean).slice(strip).join("/");
  async function take(member: Member): Promise<void> {
    const wanted = operands.filter((operand) => selects(operand, member.name));
    if ((operands.length > 0 && wanted.length === 0) || isExcluded(member.name)) return;
    for (const operand of wanted) missing.delete(operand);
    if (options.has("list")) {
      return ctx.printLine(options.has("verbose") ? describe(ctx, member) : member.name);
    }
    if (options.has("stdout")) return writeAll(ctx, member.content());
    const changed = await transformed(ctx, member);
    const name = stripped(changed.name);
    if (changed.kind === "file") changed.target &&= stripped(changed.target);
    if (!name) return;
    if (options.has("verbose")) ctx.printLine(member.name);
    const spares = options.has("keep") || options.has("skip");
    if (!spares || !ctx.find(`${directory}/${name}`, false)) {
      await extract(ctx, changed, directory, name);
    } else if (options.has("keep") && member.kind !== "directory") {
      ctx.fail(`${name}: Cannot open: File exists`);
    }
  }
  for await (const member of membersIn(ctx, file)) await ctx.each([member], take);
  for (const name of missing) ctx.fail(`${name}: Not found in archive`);
}

export const tar: Program = command({
  summary: "Make, list or unpack a tar archive.",
  usage: "-c|-r|-t|-x [OPTION]... [NAME]...",
  options: OPTIONS,
  failure: 2,
  rewrite: spellOut,
}, async (ctx) => {
  const { options } = ctx;
  const modes = (["create", "append", "extract", "list"] as const).filter((mode) =>
    options.has(mode)
  );
  if (modes.length !== 1) throw new CommandError("give exactly one of -c, -r, -t and -x", 2);
  await useZone(ctx);
  const work = modes[0] === "create" || modes[0] === "append" ? create : unpack;
  await work(ctx, options.get("file") ?? "-");
});
