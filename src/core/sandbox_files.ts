// Bytes and paths on any sandbox. Where an optional member is missing, a command stands in for it.
import { concat, fromBase64, toBase64, toBytes, toText } from "./bytes.ts";
import { isPlainText } from "./decode.ts";
import { dirname, followLinks, isAbsolute, join, resolve } from "./paths.ts";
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
  if (sandbox.realPath) return await sandbox.realPath(path);
  // Only GNU's realpath has -m. The root's line tells it from one that takes -m for the path.
  const real = await outputOf(sandbox, `realpath -m -- / ${quote(path)}`).catch(() => "");
  if (real.startsWith("/\n/")) return real.slice(2);
  return await followLinks(
    await resolvePath(sandbox, path),
    (link) => outputOf(sandbox, `if [ -L ${quote(link)} ]; then readlink ${quote(link)}; fi`),
  );
}

/** Undefined when the shell does not tell. */
async function sizeOf(sandbox: Sandbox, path: string): Promise<number | undefined> {
  const answer = await outputOf(sandbox, `wc -c < ${quote(path)}`).catch(() => "");
  return /^\s*\d+$/.test(answer) ? Number(answer) : undefined;
}

async function readAsBase64(sandbox: Sandbox, path: string, size: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  for (let start = 0; start < size; start += READ_CHUNK_BYTES) {
    const command = size <= READ_CHUNK_BYTES
      ? `base64 < ${quote(path)}`
      : `tail -c +${start + 1} < ${quote(path)} | head -c ${READ_CHUNK_BYTES} | base64`;
    chunks.push(fromBase64(await outputOf(sandbox, command)));
  }
  return concat(chunks);
}

/** Reads a file's exact bytes. */
export async function readBytes(sandbox: Sandbox, path: string): Promise<Uint8Array> {
  if (sandbox.readBytes) return await sandbox.readBytes(path);
  const size = await sizeOf(sandbox, path);
  // Some sandboxes refuse to read as text what is none.
  const text = await sandbox.readFile(path).catch((error) => size ? "" : Promise.reject(error));
  // Decoding shows by a replacement character or by the size, but UTF-16 may keep its size.
  let bytes = toBytes(text);
  const isSameSize = size === undefined || (bytes.length === size && !text.startsWith("\ufeff"));
  if (isSameSize && !text.includes("\ufffd")) return bytes;
  bytes = await readAsBase64(sandbox, path, size ?? 0);
  if (bytes.length === size) return bytes;
  throw new Error(`The shell did not give the exact bytes of ${path}. Give the sandbox readBytes.`);
}

/** A custom sandbox's `writeFile` may leave the parent directories to its caller. */
async function writeText(sandbox: Sandbox, path: string, text: string): Promise<void> {
  try {
    await sandbox.writeFile(path, text);
  } catch (error) {
    if (await sandbox.fileExists(dirname(path))) throw error;
    await outputOf(sandbox, `mkdir -p -- ${quote(dirname(path))}`).catch(() =>
      Promise.reject(error)
    );
    await sandbox.writeFile(path, text);
  }
}

/** Writes text or exact bytes, and creates the parent directories. */
export async function writeBytes(
  sandbox: Sandbox,
  path: string,
  content: string | Uint8Array,
): Promise<void> {
  if (typeof content === "string") return await writeText(sandbox, path, content);
  if (sandbox.writeBytes) return await sandbox.writeBytes(path, content);
  if (isPlainText(content)) {
    return await writeText(sandbox, path, toText(content));
  }
  const encoded = join(dirname(path), `.${crypto.randomUUID()}.base64`);
  await writeText(sandbox, encoded, toBase64(content));
  const decode = `base64 -d < ${quote(encoded)} > ${quote(path)}`;
  await outputOf(sandbox, `(${decode}; status=$?; rm -f -- ${quote(encoded)}; exit $status)`);
  if (await sizeOf(sandbox, path) === content.length) return;
  throw new Error(
    `The shell did not write the exact bytes of ${path}. Give the sandbox writeBytes.`,
  );
}
