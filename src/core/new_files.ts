// Files that must not replace any other, also when calls run in parallel.
import { randomInt } from "node:crypto";
import { conversationOf, mentionsIn } from "./held_paths.ts";
import { type FileHandle, largeFilesOf } from "./large_files.ts";
import { Mutex } from "./mutex.ts";
import { fromRoot, underlying } from "./overlay.ts";
import { dirname, join } from "./paths.ts";
import { quote } from "./quote.ts";
import type { Sandbox } from "./sandbox.ts";
import { outputOf, writeBytes } from "./sandbox_files.ts";
import type { ToolCallOptions } from "./tool.ts";

const claims = new WeakMap<Sandbox, Mutex>();

/** Creates an empty file unless the name is taken. */
function claim(sandbox: Sandbox, path: string): Promise<boolean> {
  const turns = claims.get(underlying(sandbox)) ?? new Mutex();
  claims.set(underlying(sandbox), turns);
  return turns.run(async () => {
    // The shell does it in one step, which other processes respect too.
    const create = `mkdir -p ${quote(dirname(path))} && (set -C; : > ${quote(path)}) && echo ours`;
    if (await outputOf(fromRoot(sandbox), create).catch(() => "") === "ours") return true;
    if (await sandbox.fileExists(path)) return false;
    await writeBytes(sandbox, path, "");
    return true;
  });
}

/** A family of numbered files, such as `listCows_1.json`, `listCows_2.json` and so on. */
export interface FileSeries {
  /** An absolute path. */
  directory: string;
  /** Files with the same key share one count. */
  key: string;
  /** The file name for a number. Each number must give another name. */
  name(number: number): string;
}

/** A number for a file's name that no conversation will have seen. */
export function unusedNumber(): number {
  return randomInt(1e8, 1e9);
}

/**
 * Writes the next file of a series, and gives its path. That is never the path of another file,
 * nor one that the call's `messages` name, whose file may have been lost.
 */
export async function writeNewFile(
  sandbox: Sandbox,
  { directory, key, name }: FileSeries,
  content: string | Uint8Array | FileHandle,
  options: ToolCallOptions = {},
): Promise<string> {
  // The listing only saves attempts, so a directory that does not exist yet is no failure.
  const taken = new Set(sandbox.nextNumber ? [] : await sandbox.readDir(directory).catch(() => []));
  const isHeld = mentionsIn(conversationOf(options));
  // A call with an id belongs to a conversation, and so does a stored workspace, whose counts are
  // lost with a save. That conversation may hold any number if we cannot see it.
  const isStored = sandbox.id !== undefined && sandbox.nextNumber !== undefined;
  const isBlind = (options.toolCallId !== undefined || isStored) && options.messages === undefined;
  for (let attempt = 1;; attempt++) {
    const file = name(isBlind ? unusedNumber() : sandbox.nextNumber?.(key) ?? attempt);
    const path = join(directory, file);
    if (taken.has(file) || isHeld(path)) continue;
    const isOurs = sandbox.nextNumber
      ? !await sandbox.fileExists(path)
      : await claim(sandbox, path);
    if (!isOurs) continue;
    if (typeof content === "string" || content instanceof Uint8Array) {
      await writeBytes(sandbox, path, content);
    } else await largeFilesOf(sandbox)!.write(path, content);
    return path;
  }
}

/** A place for files that should stay out of the user's project and out of other users' sight. */
export async function scratchDirectory(sandbox: Sandbox): Promise<string> {
  // A sandbox with a closed list of commands is no shared machine, so its /tmp is private.
  if (sandbox.commands) return "/tmp";
  return await outputOf(fromRoot(sandbox), "mktemp -d").catch(() => "") ||
    `/tmp/${crypto.randomUUID()}`;
}
