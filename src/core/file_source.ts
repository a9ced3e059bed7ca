// Configuration, such as skills and agent profiles, lies in a sandbox or on the host's disk.
import process from "node:process";
import { toText } from "./bytes.ts";
import { decodeFile } from "./decode.ts";
import { join } from "./paths.ts";
import type { Sandbox } from "./sandbox.ts";
import { HOME, resolvePath } from "./sandbox_files.ts";

/** Files to read. */
export interface FileSource {
  /** Makes a path absolute. `~` is the home directory. */
  resolve(path: string, base?: string): Promise<string>;
  /** Reads text as editors save it, without a BOM. */
  readText(path: string): Promise<string>;
  /** The names in a directory. Nothing when there is no directory. */
  list(path: string): Promise<string[]>;
}

function decode(bytes: Uint8Array): string {
  return (decodeFile(bytes)?.text ?? toText(bytes)).replace(/^\uFEFF/, "");
}

function inSandbox(sandbox: Sandbox): FileSource {
  return {
    resolve: (path, base) => resolvePath(sandbox, path, base),
    readText: async (path) =>
      sandbox.readBytes
        ? decode(await sandbox.readBytes(path))
        : (await sandbox.readFile(path)).replace(/^\uFEFF/, ""),
    list: async (path) => await sandbox.isDirectory(path) ? await sandbox.readDir(path) : [],
  };
}

/** Reads a text file of the host at once. */
export function readHostTextSync(path: string): string {
  return decode(process.getBuiltinModule("node:fs").readFileSync(expandHome(path)));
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
  readText: async (path) => decode(await (await import("node:fs/promises")).readFile(path)),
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
