// What tar's options mean for the names, places and owners of members.
import { Pattern } from "../../../../../src/core/glob/pattern.ts";
import { readOperand } from "../../../process/files.ts";
import { CommandError, unsupported } from "../../../process/process.ts";
import { decodeText, encodeText } from "../../../process/text.ts";
import { USER, USER_ID } from "../metadata.ts";
import type { Task } from "../tool.ts";
import type { Member, Owner } from "./members.ts";

export const OPTIONS = {
  create: "c create",
  extract: "x extract get",
  list: "t list",
  append: "r append",
  file: "f file =",
  gzip: "z gzip",
  bySuffix: "a auto-compress",
  directory: "C directory =",
  verbose: "v verbose",
  stdout: "O to-stdout",
  names: "T files-from =",
  zero: "null",
  exclude: "exclude =",
  excludeFrom: "X exclude-from =",
  repositories: "exclude-vcs",
  strip: "strip-components =",
  transform: "transform xform =",
  wildcards: "wildcards",
  follow: "h dereference",
  shallow: "no-recursion",
  remove: "remove-files",
  keep: "k keep-old-files",
  skip: "skip-old-files",
  mtime: "mtime =",
  owner: "owner =",
  group: "group =",
  numeric: "numeric-owner",
  ignored: "p preserve-permissions no-same-owner same-owner overwrite",
  // Members are always in name order, and nothing warns.
  unneeded: "sort warning =",
};

export type Tar = Task<keyof typeof OPTIONS>;

const VERSION_CONTROL =
  ".git .gitignore .gitattributes .gitmodules .hg .hgignore .hgtags .svn .bzr CVS".split(" ");

/** Turns `czf out.tgz` into `-c -z -f out.tgz`. */
export function spellOut([first = "", ...rest]: readonly string[]): string[] {
  if (first[0] === "-") return [first, ...rest];
  const spell = (letter: string) => [`-${letter}`, ...rest.splice(0, +"fCTX".includes(letter))];
  return [...[...first].flatMap(spell), ...rest];
}

/** The entries of a file that an option names. */
export function entriesIn({ options, process }: Tar, file: string): string[] {
  const text = decodeText(readOperand(process, file));
  return text.split(options.has("zero") ? "\0" : "\n").filter(Boolean);
}

/** Where the `-C` options among `list` lead, each from the one before. */
export function directoryAfter(list: Tar["options"]["list"]): string {
  return list.filter(({ name }) => name === "directory")
    .reduce((path, { value }) => value[0] === "/" ? value : `${path}/${value}`, ".");
}

/** Whether `--exclude` matches any run of a name's parts. */
export function exclusion(task: Tar): (name: string) => boolean {
  const { options, process } = task;
  const patterns = [
    ...options.all("exclude"),
    ...options.all("excludeFrom").flatMap((file) => entriesIn(task, file)),
    ...options.has("repositories") ? VERSION_CONTROL : [],
  ].map((glob) => new Pattern(glob, process.budget));
  return (name) =>
    patterns.some((pattern) =>
      [0, ...Array.from(name.matchAll(/\//g), ({ index }) => index + 1)]
        .some((start) => pattern.reach(name, start).some((end) => (name[end] ?? "/") === "/"))
    );
}

/** The members under the names that `--transform` gives them. The targets of links change too. */
export async function transformed({ options, process }: Tar, members: Member[]): Promise<Member[]> {
  const script = options.all("transform").join("\n");
  if (!script) return members;
  if (!/^(s(.)(?:(?!\2).)*\2(?:(?!\2).)*\2[gi]*(?:[;\n]|$))+$/.test(script)) {
    throw unsupported(`--transform ${script}`, "use s/OLD/NEW/ with no flags but g and i");
  }
  const texts = members.map(({ name, kind, read }) =>
    `${name.replace(/\/$/, "")}\0${kind === "symlink" ? decodeText(read()) : ""}\0`
  );
  const { stdout, stderr, exitCode } = await process.shell('sed -z "$SCRIPT"', {
    env: { SCRIPT: script },
    stdin: encodeText(texts.join("")),
  });
  if (exitCode !== 0) throw new CommandError(`--transform: ${decodeText(stderr).trim()}`, 2);
  const names = decodeText(stdout).split("\0");
  return members.map((member, i) => ({
    ...member,
    name: (names[2 * i] || ".").replace(/\/*$/, member.kind === "directory" ? "/" : ""),
    read: member.kind === "symlink" ? () => encodeText(names[2 * i + 1]) : member.read,
  }));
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
