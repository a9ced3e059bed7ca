// The `resource` command, by which a linked resource gets into a file without the model reading it.
import { concat, fromBase64, toBytes } from "../../core/bytes.ts";
import { messageOf } from "../../core/errors.ts";
import type { HostCommand } from "../../core/sandbox.ts";
import type { Library } from "../upstream/library.ts";

const USAGE = "usage: resource URI    (prints a server's resource)\n";

export function createResourceCommand(library: Library): HostCommand {
  return async ({ args, signal }) => {
    if (args[0] === "--help") return { stdout: USAGE };
    if (args.length !== 1) return { stderr: USAGE, exitCode: 2 };
    try {
      const { contents } = await library.readResource(args[0], { signal });
      const parts = contents.map(({ text, blob }, index) => {
        if (typeof text !== "string") return fromBase64(String(blob));
        const runsOn = index < contents.length - 1 && !text.endsWith("\n");
        return toBytes(runsOn ? `${text}\n` : text);
      });
      return { stdout: concat(parts) };
    } catch (error) {
      return { stderr: `resource: ${messageOf(error)}\n`, exitCode: 1 };
    }
  };
}
