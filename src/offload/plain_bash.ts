// Lets `offloadToolOutputs` write into a just-bash `Bash` that no sandbox of ours surrounds.
import { toBytes } from "../core/bytes.ts";
import { dirname } from "../core/paths.ts";
import type { Sandbox } from "../core/sandbox.ts";

/**
 * The part of just-bash's `Bash` that offloading uses.
 * @internal
 */
export interface BashLike {
  /** Set on the `bash` that {@linkcode createBashTools} returns. */
  readonly sandbox?: Sandbox;
  /** The shell's filesystem. */
  readonly fs: {
    exists(path: string): Promise<boolean>;
    mkdir(path: string, options: { recursive: boolean }): Promise<void>;
    writeFile(path: string, content: Uint8Array): Promise<void>;
  };
  /** The directory that the shell starts in. */
  getCwd(): string;
}

/** Kept on the filesystem, so that all wrappers that write to it share one count. */
const COUNTS = Symbol.for("sluice.counts");

function notNeeded(): Promise<never> {
  return Promise.reject(new Error("Offloading only writes new files into a plain Bash"));
}

/** The sandbox around a `Bash`, or else as much of one as writing new files takes. */
export function sandboxOf(bash: BashLike): Sandbox {
  if (bash.sandbox) return bash.sandbox;
  const fs: BashLike["fs"] & { [COUNTS]?: Map<string, number> } = bash.fs;
  const counts = fs[COUNTS] ??= new Map<string, number>();
  async function write(path: string, content: string | Uint8Array): Promise<void> {
    await fs.mkdir(dirname(path), { recursive: true });
    await fs.writeFile(path, toBytes(content));
  }
  return {
    workingDirectory: bash.getCwd(),
    nextNumber: (series) => counts.set(series, (counts.get(series) ?? 0) + 1).get(series)!,
    fileExists: (path) => fs.exists(path),
    writeFile: write,
    writeBytes: write,
    exec: notNeeded,
    readFile: notNeeded,
    readDir: notNeeded,
    isDirectory: notNeeded,
    destroy: notNeeded,
  };
}
