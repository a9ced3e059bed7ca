import * as fs from "node:fs/promises";
import { dirname, followLinks } from "../../src/core/paths.ts";
import type { Machine } from "../machine/sandbox.ts";

/** A pipe or a device could keep a read or a write waiting for ever. */
async function refuseSpecialFile(path: string): Promise<void> {
  const stats = await fs.stat(path).catch(() => undefined);
  if (!stats || stats.isFile() || stats.isDirectory() || path === "/dev/null") return;
  throw new Error(`${path} is not a regular file`);
}

/** The host's filesystem. */
export const localFiles: Pick<Machine, "read" | "write" | "list" | "kind" | "realPath"> = {
  realPath: (path) => followLinks(path, (link) => fs.readlink(link).catch(() => "")),
  list: (path) => fs.readdir(path),
  async read(path) {
    await refuseSpecialFile(path);
    return new Uint8Array(await fs.readFile(path));
  },
  async write(path, content) {
    await refuseSpecialFile(path);
    await fs.mkdir(dirname(path), { recursive: true });
    await fs.writeFile(path, content);
  },
  async kind(path) {
    try {
      return (await fs.stat(path)).isDirectory() ? "directory" : "file";
    } catch (error) {
      const { code = "" } = error as { code?: string };
      if (["ENOENT", "ENOTDIR", "ELOOP"].includes(code)) return undefined;
      throw error;
    }
  },
};
