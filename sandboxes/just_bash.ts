/**
 * Lets a stock just-bash `Bash` serve as a `Sandbox`, with its own interpreter and commands.
 *
 * @module
 */
import { toBytes } from "../src/core/bytes.ts";
import { fileContent } from "../src/core/decode.ts";
import { dirname, followLinks, resolve } from "../src/core/paths.ts";
import type { ExecOptions, ExecResult, Sandbox } from "../src/core/sandbox.ts";
import { runUntilStopped } from "./machine/job.ts";
import { Lifetime } from "./machine/lifetime.ts";
import type { Bash } from "./virtual/shell/just_bash/types.ts";

/** A script that only prints files. */
const LONE_CAT = /^cat [^\n;&|#<>()`\\]+$/;

/**
 * just-bash drops a byte order mark at the start of a command's output, and has no setting for it.
 * Where a file should come back exactly, an empty line goes first.
 */
async function run(bash: Bash, script: string, options: Parameters<Bash["exec"]>[1]) {
  if (!LONE_CAT.test(script)) return await bash.exec(script, options);
  const led = `${script} | cat <(cat <<< "") -; exit \${PIPESTATUS[0]}`;
  const result = await bash.exec(led, options);
  return { ...result, stdout: result.stdout.replace(/^\n/, "") };
}

function execIn(
  bash: Bash,
  command: string,
  options: ExecOptions & { signal: AbortSignal },
): Promise<ExecResult> {
  return runUntilStopped(options, async (signal) => {
    const result = await run(bash, command, { cwd: options.cwd, signal, rawScript: true });
    return { ...result, exitCode: signal.aborted ? undefined : result.exitCode };
  });
}

/**
 * Makes a `Sandbox` of a `Bash`. As in just-bash, its shell keeps nothing between commands.
 * `destroy` stops the running commands, and leaves the files to their owner.
 *
 * @example
 * ```ts
 * import assert from "node:assert";
 * import { createBashTools } from "@sluice/sluice";
 * import { fromJustBash } from "@sluice/sluice/just-bash";
 * import { Bash } from "just-bash";
 *
 * const bash = new Bash({ cwd: "/work", defenseInDepth: false });
 * const { tools } = await createBashTools({ sandbox: fromJustBash(bash) });
 * await tools.bash.execute({ command: "seq 3 > count.txt" });
 * assert.equal(await bash.readFile("count.txt"), "1\n2\n3\n");
 * ```
 */
export function fromJustBash(bash: Bash): Sandbox {
  if (typeof bash?.exec !== "function" || typeof bash.fs?.readFileBuffer !== "function") {
    throw new TypeError("fromJustBash takes a Bash of just-bash, as in fromJustBash(new Bash())");
  }
  const { fs } = bash;
  const workingDirectory = bash.getCwd();
  const life = new Lifetime();
  const statOf = (path: string) => fs.stat(path).catch(() => undefined);

  async function realPath(path: string): Promise<string> {
    life.check();
    const absolute = resolve(workingDirectory, path);
    return await followLinks(absolute, (link) => fs.readlink(link).catch(() => ""));
  }

  /** just-bash would put a new file in the place of whatever is there. */
  async function write(given: string, content: string | Uint8Array): Promise<void> {
    const path = await realPath(given);
    const old = await statOf(path);
    if (old?.isDirectory) throw new Error(`EISDIR: is a directory: ${given}`);
    await fs.mkdir(dirname(path), { recursive: true });
    await fs.writeFile(path, new Uint8Array(toBytes(content)));
    if (old && old.mode !== (await fs.stat(path)).mode) await fs.chmod(path, old.mode);
  }

  const readBytes = async (path: string): Promise<Uint8Array> =>
    new Uint8Array(await fs.readFileBuffer(await realPath(path)));

  return {
    workingDirectory,
    async exec(command, options = {}) {
      const cwd = await realPath(options.cwd ?? ".");
      if (options.cwd && !(await statOf(cwd))?.isDirectory) {
        const stderr = `bash: cd: ${options.cwd}: No such file or directory\n`;
        return { stdout: "", stderr, exitCode: 1, durationMs: 0, interrupted: false };
      }
      const signal = life.signalWith(options.signal);
      const result = execIn(bash, command, { ...options, cwd: options.cwd && cwd, signal });
      return await life.track(result);
    },
    realPath,
    readBytes,
    readFile: async (path) => fileContent(await readBytes(path), path),
    writeBytes: write,
    writeFile: write,
    readDir: async (path) => await fs.readdir(await realPath(path)),
    fileExists: async (path) => await fs.exists(await realPath(path)),
    isDirectory: async (path) => (await statOf(await realPath(path)))?.isDirectory ?? false,
    destroy: () => life.end(),
  };
}
