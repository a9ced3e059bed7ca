// A node's mode, size and time, as the tools show and read them.
import type { FsNode } from "../../fs/nodes.ts";
import { CommandError } from "../../process/process.ts";
import { encodeText } from "../../process/text.ts";
import { parseSize } from "../text/common/values.ts";

/** The owner and group of every file. */
export const USER = "user";
export const USER_ID = 1000;

const BLOCK = 4096;
const CLASSES: Record<string, number> = { u: 0o4700, g: 0o2070, o: 0o1007, a: 0o7777 };
const RIGHTS: Record<string, number> = { r: 0o444, w: 0o222, x: 0o111, s: 0o6000, t: 0o1000 };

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

/** The mode after an octal or symbolic change, such as `644` or `u+x,go-w`. */
export function changeMode(change: string, node: Pick<FsNode, "kind" | "mode">, umask = 0): number {
  if (/^0*[0-7]{1,4}$/.test(change)) return parseInt(change, 8);
  let { mode } = node;
  for (const clause of change.split(",")) {
    const [, who, actions] = /^([ugoa]*)((?:[-+=](?:[ugo]|[rwxXst]*))+)$/.exec(clause) ?? [];
    if (!actions) throw new CommandError(`invalid mode: '${change}'`);
    const mask = [...who].reduce((bits, letter) => bits | CLASSES[letter], 0);
    for (const [, operator, letters] of actions.matchAll(/([-+=])(\w*)/g)) {
      const bitsOf = (letter: string): number => {
        if (letter === "X") return node.kind === "directory" || mode & 0o111 ? 0o111 : 0;
        return RIGHTS[letter] ?? (mode >> 3 * "ogu".indexOf(letter) & 7) * 0o111;
      };
      const bits = [...letters].reduce((all, letter) => all | bitsOf(letter), 0) & (mask || ~umask);
      mode = operator === "-"
        ? mode & ~bits
        : operator === "+"
        ? mode | bits
        : mode & ~(mask || 0o7777) | bits;
    }
  }
  return mode;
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
