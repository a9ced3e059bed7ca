import { clip } from "../../core/excerpt.ts";
import { join } from "../../core/paths.ts";
import { quote } from "../../core/quote.ts";
import type { Sandbox } from "../../core/sandbox.ts";

const MAX_WARNING_LENGTH = 400;

/** Runs the commands of one search, and remembers what they could not see. */
export class Searcher {
  readonly #warnings = new Set<string>();

  constructor(readonly signal: AbortSignal) {}

  /** Says why the results may be incomplete, if they may. */
  get warning(): string | undefined {
    if (this.#warnings.size === 0) return undefined;
    return `Results may be missing: ${clip([...this.#warnings].join("; "), MAX_WARNING_LENGTH)}`;
  }

  warn(problem: string): void {
    this.#warnings.add(problem);
  }

  /** A command's output. A complaint is an error when nothing was found, and else a warning. */
  async run(sandbox: Sandbox, command: string): Promise<string> {
    const { signal } = this;
    const { stdout, stderr, exitCode, interrupted } = await sandbox.exec(command, { signal });
    signal.throwIfAborted();
    const complaint = stderr.trim();
    // ripgrep exits with 1 when nothing matches.
    const failed = exitCode > 1 || (exitCode === 1 && complaint !== "");
    if (interrupted || (failed && stdout === "")) {
      throw new Error(clip(complaint, 1000) || `The search failed with exit code ${exitCode}`);
    }
    if (complaint || failed) this.warn(complaint || `exit code ${exitCode}`);
    return stdout;
  }

  /** The absolute paths that `find` prints with `-print0`. It follows no link but `root`. */
  async find(sandbox: Sandbox, root: string, expression: string): Promise<string[]> {
    // `command` passes over a function that the model has given the same name.
    const walk = `(command cd -P ${quote(root)} && command find . ${expression})`;
    const output = await this.run(sandbox, walk);
    if (output.includes("\ufffd")) {
      this.warn(
        "a name that is not UTF-8 shows with \ufffd, so read it with `ls | iconv -f CHARSET`",
      );
    }
    return output.split("\0").slice(0, -1).map((path) => join(root, path));
  }
}
