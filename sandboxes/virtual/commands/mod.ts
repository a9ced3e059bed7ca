import type { Program } from "../command/mod.ts";
import type { ProgramTable } from "../process/process.ts";

/** Commands that a module exports under their own names. */
function from<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Program>>,
  ...names: Name[]
): ProgramTable {
  return Object.fromEntries(names.map((name) => [name, () => load().then((all) => all[name])]));
}

const OWN_NAMES: ProgramTable = {
  ...from(() => import("./archive/gzip.ts"), "gzip"),
  ...from(() => import("./archive/tar.ts"), "tar"),
  ...from(() => import("./archive/unzip.ts"), "unzip"),
  ...from(() => import("./archive/zgrep.ts"), "zgrep"),
  ...from(() => import("./archive/zip.ts"), "zip"),
  ...from(() => import("./awk/awk.ts"), "awk"),
  ...from(() => import("./bytes/base64.ts"), "base32", "base64"),
  ...from(() => import("./bytes/checksum.ts"), "shasum"),
  ...from(() => import("./bytes/cksum.ts"), "cksum"),
  ...from(() => import("./bytes/dd.ts"), "dd"),
  ...from(() => import("./bytes/hexdump.ts"), "hexdump"),
  ...from(() => import("./bytes/od.ts"), "od"),
  ...from(() => import("./bytes/streams.ts"), "sponge", "sync", "tee", "yes"),
  ...from(() => import("./bytes/xxd.ts"), "xxd"),
  ...from(() => import("./diff/cmp.ts"), "cmp"),
  ...from(() => import("./diff/diff.ts"), "diff"),
  ...from(() => import("./diff/patch.ts"), "patch"),
  "to-markdown": () => import("./documents/to_markdown.ts").then((m) => m.toMarkdown),
  ...from(() => import("./encoding/iconv.ts"), "iconv"),
  ...from(() => import("./encoding/line_ends.ts"), "dos2unix", "unix2dos"),
  ...from(() => import("./files/copy.ts"), "cp", "install", "ln", "mv"),
  ...from(() => import("./files/df.ts"), "df"),
  ...from(() => import("./files/file.ts"), "file"),
  ...from(() => import("./files/files.ts"), "mkdir", "mktemp", "touch", "truncate"),
  ...from(() => import("./files/files.ts"), "rm", "rmdir", "unlink"),
  ...from(() => import("./files/find/find.ts"), "find"),
  ...from(() => import("./files/ls.ts"), "ls"),
  ...from(() => import("./files/paths.ts"), "basename", "dirname", "readlink", "realpath"),
  ...from(() => import("./files/permissions.ts"), "chmod", "chown"),
  ...from(() => import("./files/stat.ts"), "du", "stat"),
  ...from(() => import("./files/tree.ts"), "tree"),
  ...from(() => import("./grep/gnu/grep.ts"), "grep"),
  ...from(() => import("./grep/rg/rg.ts"), "rg"),
  ...from(() => import("./numbers/bc/bc.ts"), "bc"),
  ...from(() => import("./numbers/expr.ts"), "expr"),
  ...from(() => import("./numbers/factor.ts"), "factor"),
  ...from(() => import("./numbers/numfmt.ts"), "numfmt"),
  ...from(() => import("./numbers/seq.ts"), "seq"),
  ...from(() => import("./sed/sed.ts"), "sed"),
  ...from(() => import("./sort/sort.ts"), "sort"),
  ...from(() => import("./system/date.ts"), "date"),
  ...from(() => import("./system/envsubst.ts"), "envsubst"),
  ...from(() => import("./system/getopt.ts"), "getopt"),
  ...from(() => import("./system/identity.ts"), "arch", "hostname", "nproc", "tty", "uname"),
  ...from(() => import("./system/identity.ts"), "id", "uuidgen", "whoami"),
  ...from(() => import("./system/launchers.ts"), "env", "nice", "nohup", "stdbuf", "timeout"),
  ...from(() => import("./system/launchers.ts"), "printenv", "sleep"),
  ...from(() => import("./system/printf.ts"), "printf"),
  ...from(() => import("./system/xargs.ts"), "xargs"),
  ...from(() => import("./table.ts"), "table"),
  ...from(() => import("./text/cat.ts"), "cat"),
  ...from(() => import("./text/column.ts"), "column"),
  ...from(() => import("./text/comm.ts"), "comm"),
  ...from(() => import("./text/csplit.ts"), "csplit"),
  ...from(() => import("./text/cut.ts"), "cut"),
  ...from(() => import("./text/fmt.ts"), "fmt"),
  ...from(() => import("./text/fold.ts"), "fold"),
  ...from(() => import("./text/head_tail.ts"), "head", "tail"),
  ...from(() => import("./text/join.ts"), "join"),
  ...from(() => import("./text/nl.ts"), "nl"),
  ...from(() => import("./text/paste.ts"), "paste"),
  ...from(() => import("./text/reverse.ts"), "rev", "tac"),
  ...from(() => import("./text/shuf.ts"), "shuf"),
  ...from(() => import("./text/split.ts"), "split"),
  ...from(() => import("./text/tabs.ts"), "expand", "unexpand"),
  ...from(() => import("./text/tr.ts"), "tr"),
  ...from(() => import("./text/tsort.ts"), "tsort"),
  ...from(() => import("./text/uniq.ts"), "uniq"),
  ...from(() => import("./text/wc.ts"), "wc"),
};

/** Further names of commands. One that behaves otherwise under them looks at `process.name`. */
const OTHER_NAMES: Record<string, string[]> = {
  awk: ["gawk"],
  chown: ["chgrp"],
  grep: ["egrep", "fgrep"],
  gzip: ["gunzip", "zcat"],
  shasum: ["md5sum", "sha1sum", "sha224sum", "sha256sum", "sha384sum", "sha512sum"],
  sync: ["clear"],
  "to-markdown": ["html-to-markdown"],
  unzip: ["zipinfo"],
  whoami: ["groups"],
};

/** The commands that need no engine. Each is loaded on first use. */
export const PROGRAMS: ProgramTable = Object.fromEntries(
  Object.entries(OWN_NAMES).flatMap(([name, load]) =>
    [name, ...OTHER_NAMES[name] ?? []].map((one) => [one, load])
  ),
);
