import { abortable, waitAtMost } from "../../src/core/abort.ts";
import { toBytes } from "../../src/core/bytes.ts";
import { fileContent } from "../../src/core/decode.ts";
import { dirname, isAbsolute } from "../../src/core/paths.ts";
import { quote } from "../../src/core/quote.ts";
import type { ExecOptions, ExecResult, Sandbox } from "../../src/core/sandbox.ts";
import { outputOf, realPath } from "../../src/core/sandbox_files.ts";
import { BothEnds } from "../machine/capture.ts";
import { type Output, runUntilStopped } from "../machine/job.ts";
import { Lifetime } from "../machine/lifetime.ts";
import { DEFAULT_MAX_BUFFER } from "../machine/sandbox.ts";
import type { AiCommand, AiPath, AiProcess } from "./types.ts";

/** What {@linkcode fromAiSandbox} needs of a session. Some that are in use have no `stat` yet. */
export interface UsableAiSandbox {
  /** Starts a command. */
  spawn(options: AiCommand): PromiseLike<AiProcess>;
  /** Reads a file's bytes, or gives null when it is missing. */
  readBinaryFile(options: AiPath): PromiseLike<Uint8Array | null>;
  /** Writes bytes, and creates the parent directories. */
  writeBinaryFile(options: AiPath & { content: Uint8Array }): PromiseLike<void>;
}

/** How long a killed command may take to end, and its last output to arrive. */
const DRAIN_MS = 2000;

/** A session's own shell may be any `sh`. It gets one line, since just-bash trims each. */
function inBash(command: string): string {
  const escaped = command.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n");
  return `bash -c ${quote(`eval -- $'${escaped}'`)}`;
}

/** Quoted, and never taken for an option. */
function asOperand(path: string): string {
  return quote(isAbsolute(path) ? path : `./${path}`);
}

async function collect(stream: ReadableStream<Uint8Array>, into: BothEnds): Promise<void> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for await (const bytes of stream) into.add(decoder.decode(bytes, { stream: true }));
  into.add(decoder.decode());
}

async function runIn(
  session: UsableAiSandbox,
  command: string,
  cwd: string | undefined,
  stop: AbortSignal,
): Promise<Output> {
  const outputs = [new BothEnds(DEFAULT_MAX_BUFFER), new BothEnds(DEFAULT_MAX_BUFFER)];
  let process: AiProcess | undefined;
  let ended: Promise<[{ exitCode: number }, ...unknown[]]> | undefined;
  let exitCode: number | undefined;
  try {
    process = await session.spawn({
      command: inBash(command),
      workingDirectory: cwd,
      abortSignal: stop,
    });
    const reading = [collect(process.stdout, outputs[0]), collect(process.stderr, outputs[1])];
    ended = Promise.allSettled(reading).then(() => Promise.all([process!.wait(), ...reading]));
    [{ exitCode }] = await abortable(ended, stop);
  } catch (error) {
    await waitAtMost(DRAIN_MS, Promise.allSettled([process?.kill(), ended]));
    if (!stop.aborted) throw error;
  }
  const [stdout, stderr] = outputs.map((output) => output.finish());
  const notices = stdout.dropped + stderr.dropped > 0
    ? ["the middle of the output was dropped. Redirect it to a file"]
    : [];
  return { stdout: stdout.text, stderr: stderr.text, exitCode, notices };
}

function execIn(
  session: UsableAiSandbox,
  command: string,
  options: ExecOptions & { signal: AbortSignal },
): Promise<ExecResult> {
  return runUntilStopped(options, (stop) => runIn(session, command, options.cwd, stop));
}

/**
 * Lets an `experimental_sandbox` of AI SDK 7 serve as a `Sandbox`. Its shell keeps nothing between
 * commands. `destroy` stops the running commands, and leaves the session to its owner.
 *
 * @example
 * ```ts ignore
 * import { createJustBashSandbox } from "@ai-sdk/sandbox-just-bash";
 * import { createBashTools } from "@sluice/sluice";
 * import { fromAiSandbox } from "@sluice/sluice/ai-sandbox";
 *
 * const session = await createJustBashSandbox().createSession();
 * const { tools } = await createBashTools({ sandbox: fromAiSandbox(session) });
 * ```
 */
export function fromAiSandbox(session: UsableAiSandbox): Sandbox {
  const missing = (["spawn", "readBinaryFile", "writeBinaryFile"] as const)
    .find((name) => typeof session?.[name] !== "function");
  if (missing) {
    throw new TypeError(`fromAiSandbox takes a sandbox session, and this has no "${missing}"`);
  }
  const life = new Lifetime();

  function alive(): UsableAiSandbox {
    life.check();
    return session;
  }

  async function readBytes(path: string): Promise<Uint8Array> {
    const bytes = await alive().readBinaryFile({ path });
    if (bytes) return bytes;
    throw Object.assign(new Error(`ENOENT: no such file: ${path}`), { code: "ENOENT" });
  }

  /** A session may put a new file in the place of whatever is there, even of a directory. */
  async function write(path: string, content: string | Uint8Array): Promise<void> {
    const [file, folder] = [path, dirname(path)].map(asOperand);
    const found = await outputOf(
      sandbox,
      `if [ -d ${file} ]; then echo directory; elif [ -L ${file} ]; then echo link
      elif [ -e ${file} ]; then stat -c %a ${file} || true; else mkdir -p ${folder}; fi`,
    );
    if (found === "directory") throw new Error(`EISDIR: is a directory: ${path}`);
    if (found === "link") {
      const target = await realPath(sandbox, path);
      if (await is("-L", target)) throw new Error(`ELOOP: too many links: ${path}`);
      return await write(target, content);
    }
    await alive().writeBinaryFile({ path, content: toBytes(content) });
    if (/^[0-7]+$/.test(found)) await sandbox.exec(`chmod ${found} ${file}`);
  }

  const is = async (flag: string, path: string) =>
    await outputOf(sandbox, `if [ ${flag} ${quote(path)} ]; then echo yes; fi`) === "yes";

  const sandbox: Sandbox = {
    async exec(command, options = {}) {
      const signal = life.signalWith(options.signal);
      const result = execIn(alive(), command, { ...options, signal });
      return await life.track(result);
    },
    readBytes,
    readFile: async (path) => fileContent(await readBytes(path), path),
    writeBytes: write,
    writeFile: write,
    async readDir(path) {
      const found = await outputOf(
        sandbox,
        `cd ${asOperand(path)} && find . -mindepth 1 -maxdepth 1 -print0`,
      );
      return found.split("\0").slice(0, -1).map((entry) => entry.slice(2)).sort();
    },
    fileExists: (path) => is("-e", path),
    isDirectory: (path) => is("-d", path),
    destroy: () => life.end(),
  };
  return sandbox;
}
