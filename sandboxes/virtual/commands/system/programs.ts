import type { Program, ProgramTable } from "../../process/process.ts";

/** Commands that a module exports under their own names. */
function from<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Program>>,
  ...names: Name[]
): ProgramTable {
  return Object.fromEntries(
    names.map((name) => [name, () => load().then((module) => module[name])]),
  );
}

export const programs: ProgramTable = {
  ...from(() => import("./archive/gzip.ts"), "gunzip", "gzip", "zcat"),
  ...from(() => import("./archive/zgrep.ts"), "zgrep"),
  ...from(() => import("./archive/tar.ts"), "tar"),
  ...from(() => import("./archive/unzip.ts"), "unzip", "zipinfo"),
  ...from(() => import("./archive/zip.ts"), "zip"),
  ...from(() => import("./copy.ts"), "cp", "install", "ln", "mv"),
  ...from(
    () => import("./files.ts"),
    "mkdir",
    "mktemp",
    "rm",
    "rmdir",
    "touch",
    "truncate",
    "unlink",
  ),
  ...from(() => import("./permissions.ts"), "chgrp", "chmod", "chown"),
  ...from(() => import("./file.ts"), "file"),
  ...from(() => import("./find/find.ts"), "find"),
  ...from(
    () => import("./identity.ts"),
    "arch",
    "groups",
    "hostname",
    "id",
    "nproc",
    "tty",
    "uname",
    "uuidgen",
    "whoami",
  ),
  ...from(
    () => import("./launchers.ts"),
    "env",
    "nice",
    "nohup",
    "printenv",
    "sleep",
    "stdbuf",
    "timeout",
  ),
  ...from(() => import("./ls.ts"), "ls"),
  ...from(() => import("./paths.ts"), "basename", "dirname", "readlink", "realpath"),
  ...from(() => import("./stat.ts"), "du", "stat"),
  ...from(() => import("./streams.ts"), "clear", "dd", "sponge", "sync", "tee", "yes"),
  ...from(() => import("./tree.ts"), "tree"),
  ...from(() => import("./xargs.ts"), "xargs"),
};
