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
  ...from(() => import("./archive/tar.ts"), "tar"),
  ...from(() => import("./archive/zip.ts"), "unzip", "zip"),
  ...from(() => import("./copy.ts"), "cp", "ln", "mv"),
  ...from(
    () => import("./files.ts"),
    "chmod",
    "mkdir",
    "mktemp",
    "rm",
    "rmdir",
    "touch",
    "truncate",
  ),
  ...from(() => import("./file.ts"), "file"),
  ...from(() => import("./find/find.ts"), "find"),
  ...from(() => import("./identity.ts"), "hostname", "id", "nproc", "uname", "whoami"),
  ...from(() => import("./launchers.ts"), "env", "nohup", "printenv", "sleep", "timeout"),
  ...from(() => import("./ls.ts"), "ls"),
  ...from(() => import("./paths.ts"), "basename", "dirname", "readlink", "realpath"),
  ...from(() => import("./stat.ts"), "du", "stat"),
  ...from(() => import("./streams.ts"), "dd", "tee", "yes"),
  ...from(() => import("./xargs.ts"), "xargs"),
};
