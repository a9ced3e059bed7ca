// A node's mode, size and time, as the tools show and read them.
import { CommandError, parseSize } from "../../command/mod.ts";
import type { FsNode } from "../../fs/nodes.ts";
import { encodeText } from "../../process/text.ts";

/** The owner and group of every file. */
export const USER = "user";
export const USER_ID = 1000;

const BLOCK = 4096;

export function sizeOf(node: FsNode): number {
  return node.kind === "file"
    ? node.size
    : node.kind === "symlink"
    ? encodeText(node.target).length
    : BLOCK;
}

/** The room that the node would take on a disk. */
export function diskSizeOf(node: FsNode): number {
  return node.kind === "symlink" ? 0 : Math.ceil(sizeOf(node) / BLOCK) * BLOCK;
}

export function linksOf(node: FsNode): number {
  if (node.kind !== "directory") return node.kind === "file" ? node.links : 1;
  return 2 + [...node.entries.values()].filter(({ kind }) => kind === "directory").length;
}

/** Such as `drwxr-xr-x`. */
export function modeText({ kind, mode }: Pick<FsNode, "kind" | "mode">): string {
  const letters = [..."rwxrwxrwx"].map((letter, i) => mode & (0o400 >> i) ? letter : "-");
  [..."sst"].forEach((letter, i) => {
    const at = i * 3 + 2;
    if (mode & (0o4000 >> i)) letters[at] = letters[at] === "x" ? letter : letter.toUpperCase();
  });
  return { file: "-", directory: "d", symlink: "l" }[kind] + letters.join("");
}

/** Such as `1.2K`, rounded up. */
export function humanSize(bytes: number): string {
  if (bytes < 1024) return String(bytes);
  let unit = 0;
  for (bytes /= 1024; Math.ceil(bytes) >= 1024; bytes /= 1024) unit++;
  const tenths = Math.ceil(bytes * 10) / 10;
  return (tenths < 10 ? tenths.toFixed(1) : Math.ceil(bytes)) + "KMGT"[unit];
}

/** Shows sizes in the units of `--block-size`. A unit without a number, such as `M`, is printed. */
export function inBlocks(block: string): (bytes: number) => string {
  const suffix = /^\d/.test(block) ? "" : block;
  const unit = parseSize(suffix ? `1${suffix}` : block, "block size", 1);
  return (bytes) => Math.ceil(bytes / unit) + suffix.replace("KB", "kB");
}

export const FULL_TIME = "%F %T.%N %z";

/** Pads a field of `stat -c` or `find -printf`. */
export function padField(text: string, width: string): string {
  if (Math.abs(Number(width)) > 10_000) throw new CommandError(`invalid field width: ${width}`);
  return width[0] === "-"
    ? text.padEnd(-width)
    : text.padStart(+width, width[0] === "0" ? "0" : " ");
}
