import type { FsNode } from "../fs/nodes.ts";
import { CommandError } from "../process/process.ts";

const CLASSES: Record<string, number> = { u: 0o4700, g: 0o2070, o: 0o1007, a: 0o7777 };
const RIGHTS: Record<string, number> = { r: 0o444, w: 0o222, x: 0o111, s: 0o6000, t: 0o1000 };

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
