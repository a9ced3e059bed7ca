// Bytes and paths on any sandbox. Where an optional member is missing, a command stands in for it.
import { isUtf8 } from "node:buffer";
import { concat, fromBase64, toBase64, toBytes, toText } from "./bytes.ts";
import { dirname, isAbsolute, join, resolve } from "./paths.ts";
import { quote } from "./quote.ts";
import type { Sandbox } from "./sandbox.ts";

/** Small enough that its base64 passes the output limits that sandboxes commonly set. */
const READ_CHUNK_BYTES = 720 * 1024;

/** The `~` at the start of a path. */
export const HOME = /^~(?=\/|$)/;

/** What a command prints, less its last newline. Throws when it fails. */
export async function outputOf(sandbox: Sandbox, command: string): Promise<string> {
  const { stdout, stderr, exitCode } = await sandbox.exec(command);
  if (exitCode !== 0) throw new Error(stderr.trim() || `\`${command}\` exited with ${exitCode}`);
  return stdout.replace(/\n$/, "");
}

/** The directory that the sandbox's shell is in now. */
export async function currentDirectory(sandbox: Sandbox): Promise<string> {
  return sandbox.cwd ?? await outputOf(sandbox, "pwd");
}

/** The directory that the sandbox's shell started in, as far as the sandbox tells. */
export async function startDirectory(sandbox: Sandbox): Promise<string> {
  return sandbox.workingDirectory ?? await currentDirectory(sandbox);
}

/** Makes a path absolute, against `base` or else the shell's directory. Expands `~`, but no link. */
export async function resolvePath(sandbox: Sandbox, path: string, base?: string): Promise<string> {
  if (isAbsolute(path)) return resolve(path);
  if (HOME.test(path)) return resolve(await outputOf(sandbox, "echo ~"), `.${path.slice(1)}`);
  const directory = base && isAbsolute(base) ? "/" : await currentDirectory(sandbox);
  return resolve(directory, base ?? ".", path);
}

/** Resolves `..` and links. The end of the path need not exist yet. */
export async function realPath(sandbox: Sandbox, path: string): Promise<string> {
  return await (sandbox.realPath?.(path) ?? outputOf(sandbox, `realpath -m -- ${quote(path)}`));
}

/** Reads a file's exact bytes. */
export async function readBytes(sandbox: Sandbox, path: string): Promise<Uint8Array> {
  if (sandbox.readBytes) return await sandbox.readBytes(path);
  const size = Number(await outputOf(sandbox, `wc -c < ${quote(path)}`));
  const chunks: Uint8Array[] = [];
  for (let block = 0; block * READ_CHUNK_BYTES < size; block++) {
    const slice = `dd if=${quote(path)} bs=${READ_CHUNK_BYTES} skip=${block} count=1 2>/dev/null`;
    chunks.push(fromBase64(await outputOf(sandbox, `${slice} | base64`)));
  }
  const bytes = concat(chunks);
  if (bytes.length === size) return bytes;
  throw new Error(
    `Read ${bytes.length} of the ${size} bytes of ${path} through exec. ` +
      "Give the sandbox a readBytes method.",
  );
}

/** Writes text or exact bytes, and creates the parent directories. */
export async function writeBytes(
  sandbox: Sandbox,
  path: string,
  content: string | Uint8Array,
): Promise<void> {
  if (sandbox.writeBytes) return await sandbox.writeBytes(path, toBytes(content));
  if (typeof content === "string") return await sandbox.writeFile(path, content);
  if (isUtf8(content) && !content.includes(0)) {
    return await sandbox.writeFile(path, toText(content));
  }
  const encoded = join(dirname(path), `.${crypto.randomUUID()}.base64`);
  await sandbox.writeFile(encoded, toBase64(content));
  const decode = `base64 -d < ${quote(encoded)} > ${quote(path)}`;
  await outputOf(sandbox, `(${decode}; status=$?; rm -f -- ${quote(encoded)}; exit $status)`);
}

/** Creates an empty file unless the name is taken, in one step that other processes respect. */
async function claim(sandbox: Sandbox, path: string): Promise<boolean> {
  try {
    await outputOf(sandbox, `mkdir -p ${quote(dirname(path))} && (set -C; : > ${quote(path)})`);
    return true;
  } catch (error) {
    if (await sandbox.fileExists(path)) return false;
    throw error;
  }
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

/** Writes the next file of a series, never over an existing one, and gives its path. */
export async function writeNewFile(
  sandbox: Sandbox,
  { directory, key, name }: FileSeries,
  content: string | Uint8Array,
): Promise<string> {
  // The listing only saves attempts, so a directory that does not exist yet is no failure.
  const taken = new Set(sandbox.nextNumber ? [] : await sandbox.readDir(directory).catch(() => []));
  for (let attempt = 1;; attempt++) {
    const file = name(sandbox.nextNumber?.(key) ?? attempt);
    if (taken.has(file)) continue;
    const path = join(directory, file);
    const isOurs = sandbox.nextNumber
      ? !await sandbox.fileExists(path)
      : await claim(sandbox, path);
    if (!isOurs) continue;
    await writeBytes(sandbox, path, content);
    return path;
  }
}

/** A place for files that should stay out of the user's project and out of other users' sight. */
export async function scratchDirectory(sandbox: Sandbox): Promise<string> {
  // A sandbox with a closed list of commands is no shared machine, so its /tmp is private.
  return sandbox.commands ? "/tmp" : await outputOf(sandbox, "mktemp -d");
}
