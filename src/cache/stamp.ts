// On a real machine, files also change behind the sandbox object's back: by an editor, a server or
// a second connection. So a cached read is checked against the times of the files below its path.
import { createHash } from "node:crypto";
import { quote } from "../core/quote.ts";
import type { Workdir } from "../tools/workdir.ts";

/** Past this many files and folders, the check would cost more than the search that it saves. */
const MAX_ENTRIES = 5000;
const TIMEOUT_MS = 5000;
/** A glob that may lead out of the directory that it is given. */
const LEAVES_DIRECTORY = /(^|[{,])[~/]|\.\./;
/** These change while their times stand still. */
const KERNEL_FILES = /^\/(proc|sys|dev)(\/|$)/;

/** The members by which the reading tools name their files. */
interface ReadInput {
  file_path?: string;
  path?: string | null;
  pattern?: string;
}

/** A text that changes whenever a file that the call may read does. Undefined when none is known. */
export async function stampOf(workdir: Workdir, input: ReadInput): Promise<string | undefined> {
  const root = await workdir.resolve(input.file_path ?? input.path ?? ".");
  if (LEAVES_DIRECTORY.test(input.pattern ?? "") || KERNEL_FILES.test(root)) return undefined;
  const list = `find -L ${quote(root)} -printf '%C@ %s\\n' | head -n ${MAX_ENTRIES}`;
  const { stdout, interrupted } = await workdir.reader.exec(`echo shell; ${list}`, {
    timeout: TIMEOUT_MS,
  });
  if (interrupted) return undefined;
  const [first, ...entries] = stdout.trimEnd().split("\n");
  // A sandbox without a shell runs no programs that could write.
  if (first !== "shell") return "";
  if (entries.length === 0 || entries.length === MAX_ENTRIES) return undefined;
  return createHash("sha256").update(stdout).digest("hex");
}
