import * as fs from "node:fs/promises";
import { dirname, isAbsolute, join } from "../../src/core/paths.ts";
import type { Machine } from "../machine/sandbox.ts";

const MAX_LINKS = 40;

/** Unlike `fs.realpath`, also follows a link whose target does not exist yet. */
async function realPath(path: string): Promise<string> {
  const names = path.split("/");
  let real = "/";
  let links = 0;
  for (let name = names.shift(); name !== undefined; name = names.shift()) {
    const next = join(real, name);
    const target = await fs.readlink(next).catch(() => undefined);
    if (target === undefined) {
      real = next;
      continue;
    }
    if (++links > MAX_LINKS) throw new Error(`ELOOP: too many links: ${path}`);
    if (isAbsolute(target)) real = "/";
    names.unshift(...target.split("/"));
  }
  return real;
}

/** A pipe or a device could keep a read or a write waiting for ever. */
async function refuseSpecialFile(path: string): Promise<void> {
  const stats = await fs.stat(path).catch(() => undefined);
  if (!stats || stats.isFile() || stats.isDirectory() || path === "/dev/null") return;
  throw new Error(`${path} is not a regular file`);
}

/** The host's filesystem. */
export const localFiles: Pick<Machine, "read" | "write" | "list" | "kind" | "realPath"> = {
  realPath,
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
