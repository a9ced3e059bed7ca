// The real tools, under the names that the sandbox gives them.
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { ROOT } from "../support/binaries.ts";

const NAMES = { awk: "gawk", python: "python3" };
const JS_EXEC = `#!/bin/sh
case "$1 $2" in
  "-m -c") shift 2; exec node --input-type=module -e "$@" ;;
  "-c "*) shift; exec node -e "$@" ;;
esac
exec node "$@"
`;

/** A PATH of the real tools. Those in the folder that `REAL_TOOLS` names come first. */
export function realToolsPath(): string {
  const search = [process.env.REAL_TOOLS, process.env.PATH].filter(Boolean).join(delimiter);
  const shims = join(ROOT, ".cache", "real-tools");
  fs.rmSync(shims, { recursive: true, force: true });
  fs.mkdirSync(shims, { recursive: true });
  for (const name of "awk gawk jq sqlite3 sed rg bc node python python3".split(" ")) {
    const real = NAMES[name] ?? name;
    const found = search.split(delimiter).map((folder) => join(folder, real)).find(fs.existsSync);
    if (!found) throw new Error(`${real} is not installed. See docs/contributing.md.`);
    // A version manager's shim would not work in the bare environment of a case.
    const path = real === "python3"
      ? String(spawnSync(found, ["-c", "import sys; print(sys.executable)"]).stdout).trim()
      : found;
    fs.symlinkSync(path, join(shims, name));
  }
  fs.writeFileSync(join(shims, "js-exec"), JS_EXEC, { mode: 0o755 });
  return [shims, "/usr/bin", "/bin"].join(delimiter);
}
