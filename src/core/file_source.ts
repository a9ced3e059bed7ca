// Configuration, such as skills and agent profiles, lies in a sandbox or on the host's disk.
import process from "node:process";
import { decodeTextFile } from "./decode.ts";
import { join } from "./paths.ts";
import type { Sandbox } from "./sandbox.ts";
import { HOME, readBytes, resolvePath } from "./sandbox_files.ts";

/** Files to read. */
export interface FileSource {
  /** Makes a path absolute. `~` is the home directory. */
  resolve(path: string, base?: string): Promise<string>;
  /** Reads text, without a BOM. Rejects when it is neither UTF-8 nor marked by a BOM. */
  readText(path: string): Promise<string>;
  /** The names in a directory. Nothing when there is no directory. */
  list(path: string): Promise<string[]>;
}

function decode(bytes: Uint8Array, name: string): string {
  return decodeTextFile(bytes, { name }).text;
}

function inSandbox(sandbox: Sandbox): FileSource {
  return {
    resolve: (path, base) => resolvePath(sandbox, path, base),
    readText: async (path) => decode(await readBytes(sandbox, path), path),
    list: async (path) => await sandbox.isDirectory(path) ? await sandbox.readDir(path) : [],
  };
}

/** Reads a text file of the host at once. */
export function readHostTextSync(path: string): string {
  return decode(process.getBuiltinModule("node:fs").readFileSync(expandHome(path)), path);
}

function slashed(path: string): string {
  return process.platform === "win32" ? path.replaceAll("\\", "/") : path;
}

function expandHome(path: string): string {
  if (!HOME.test(path)) return path;
  return join(slashed(process.env.HOME ?? process.env.USERPROFILE ?? "/"), path.slice(1));
}

// `node:fs` is loaded on use, because Workers has no disk.
const onDisk: FileSource = {
  resolve(path, base = ".") {
    const parts = [process.cwd(), base, path].map(expandHome).map(slashed);
    const lastAbsolute = parts.findLastIndex((part) => /^([a-z]:)?\//i.test(part));
    return Promise.resolve(join(...parts.slice(lastAbsolute)));
  },
  readText: async (path) => decode(await (await import("node:fs/promises")).readFile(path), path),
  async list(path) {
    try {
      return await (await import("node:fs/promises")).readdir(path);
    } catch (error) {
      if (["ENOENT", "ENOTDIR"].includes((error as { code: string }).code)) return [];
      throw error;
    }
  },
};

/** The files of a sandbox, or else those of the host. */
export function fileSource(sandbox?: Sandbox): FileSource {
  return sandbox ? inSandbox(sandbox) : onDisk;
}
