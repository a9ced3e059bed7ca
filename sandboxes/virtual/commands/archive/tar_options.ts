// What tar's options mean for the names, places and owners of members.
import { Pattern } from "../../../../src/core/glob/pattern.ts";
import { CommandError, type Context, parseCount, unsupported } from "../../command/mod.ts";
import { decodeText, encodeText } from "../../process/text.ts";
import { USER, USER_ID } from "../files/metadata.ts";
import type { Member, Owner } from "./members.ts";

export const OPTIONS = {
  create: { short: "c", long: "create", help: "make an archive" },
  extract: { short: "x", long: ["extract", "get"], help: "unpack one" },
  list: { short: "t", long: "list", help: "list its members" },
  append: { short: "r", long: "append", help: "add to it" },
  file: { short: "f", long: "file", value: "FILE", help: "the archive" },
  gzip: { short: "z", long: "gzip", help: "compress with gzip" },
  bySuffix: { short: "a", long: "auto-compress", help: "compress if the name ends in gz" },
  directory: { short: "C", long: "directory", value: "DIR", help: "work in DIR" },
  verbose: { short: "v", long: "verbose", help: "name each member" },
  stdout: { short: "O", long: "to-stdout", help: "print the members' content" },
  names: { short: "T", long: "files-from", value: "FILE", help: "take names from FILE" },
  nul: { long: "null", help: "those names end with NUL" },
  exclude: { long: "exclude", value: "GLOB", help: "leave out these" },
  excludeFrom: { short: "X", long: "exclude-from", value: "FILE", help: "take globs from FILE" },
  repositories: { long: "exclude-vcs", help: "leave out .git and the like" },
  strip: {
    long: "strip-components",
    value: "N",
    parse: parseCount,
    help: "drop N leading parts of names",
  },
  transform: { long: ["transform", "xform"], value: "s/OLD/NEW/", help: "rename members" },
  wildcards: { long: "wildcards", help: "the names are globs" },
  follow: { short: "h", long: "dereference", help: "follow links" },
  shallow: { long: "no-recursion", help: "leave out what is in directories" },
  remove: { long: "remove-files", help: "remove what was added" },
  keep: { short: "k", long: "keep-old-files", help: "fail on a file that exists" },
  skip: { long: "skip-old-files", help: "pass over a file that exists" },
  mtime: { long: "mtime", value: "DATE", help: "the time of every member" },
  owner: { long: "owner", value: "NAME", help: "the members' owner" },
  group: { long: "group", value: "NAME", help: "the members' group" },
  numeric: { long: "numeric-owner", help: "ids, not names" },
  ignored: {
    short: "p",
    long: ["preserve-permissions", "no-same-owner", "same-owner", "overwrite"],
    help: "ignored",
  },
  // Members are always in name order, and nothing warns.
  unneeded: { long: ["sort", "warning"], value: "WORD", help: "ignored" },
};

export type Tar = Context<typeof OPTIONS>;

const VERSION_CONTROL =
  ".git .gitignore .gitattributes .gitmodules .hg .hgignore .hgtags .svn .bzr CVS".split(" ");

/** Turns `czf out.tgz` into `-c -z -f out.tgz`. */
export function spellOut([first = "", ...rest]: readonly string[]): string[] {
  if (first[0] === "-") return [first, ...rest];
  const spell = (letter: string) => [`-${letter}`, ...rest.splice(0, +"fCTX".includes(letter))];
  return [...[...first].flatMap(spell), ...rest];
}

/** The entries of a file that an option names. */
export async function entriesIn(ctx: Tar, file: string): Promise<string[]> {
  return (await ctx.readText(file)).split(ctx.options.has("nul") ? "\0" : "\n").filter(Boolean);
}

/** Where the `-C` options among `list` lead, each from the one before. */
export function directoryAfter(list: Tar["options"]["list"]): string {
  return list.filter(({ name }) => name === "directory")
    .reduce((path, { value }) => value[0] === "/" ? value : `${path}/${value}`, ".");
}

/** Whether `--exclude` matches any run of a name's parts. */
export async function exclusion(ctx: Tar): Promise<(name: string) => boolean> {
  const { options, process } = ctx;
  const listed: string[][] = [];
  for (const file of options.all("excludeFrom")) listed.push(await entriesIn(ctx, file));
  const patterns = [
    ...options.all("exclude"),
    ...listed.flat(),
    ...options.has("repositories") ? VERSION_CONTROL : [],
  ].map((glob) => new Pattern(glob, process.budget));
  return (name) =>
    patterns.some((pattern) =>
      [0, ...Array.from(name.matchAll(/\//g), ({ index }) => index + 1)]
        .some((start) => pattern.reach(name, start).some((end) => (name[end] ?? "/") === "/"))
    );
}

/** A member under the name that `--transform` gives it. The target of a link changes too. */
export async function transformed({ options, process }: Tar, member: Member): Promise<Member> {
  const script = options.all("transform").join("\n");
  if (!script) return member;
  if (!/^(s(.)(?:(?!\2).)*\2(?:(?!\2).)*\2[gi]*(?:[;\n]|$))+$/.test(script)) {
    throw unsupported(`--transform ${script}`, "use s/OLD/NEW/ with no flags but g and i");
  }
  const { stdout, stderr, exitCode } = await process.shell('sed -z "$SCRIPT"', {
    env: { SCRIPT: script },
    stdin: encodeText(`${member.name.replace(/\/$/, "")}\0${member.target ?? ""}\0`),
  });
  if (exitCode !== 0) throw new CommandError(`--transform: ${decodeText(stderr).trim()}`, 2);
  const [name, target] = decodeText(stdout).split("\0");
  const end = member.kind === "directory" ? "/" : "";
  return { ...member, name: (name || ".").replace(/\/*$/, end), target: member.target && target };
}

/** The owner of new members. */
export function ownerOf({ options }: Tar): Owner {
  const [[uid, user], [gid, group]] = (["owner", "group"] as const).map((option) => {
    const [, name, digits] = /^(.*?)(?:(?:^|:)(\d+))?$/s.exec(options.get(option) ?? USER)!;
    const id = digits ? Number(digits) : name === "root" ? 0 : USER_ID;
    const known = id === 0 ? "root" : id === USER_ID ? USER : "";
    return [id, options.has("numeric") ? "" : name || known] as const;
  });
  return { uid, gid, user, group };
}
