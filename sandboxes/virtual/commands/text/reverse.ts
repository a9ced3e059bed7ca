import type { Program } from "../../process/process.ts";
import { localeCodec } from "./common/codec.ts";
import { textTool } from "./common/tool.ts";

/** Prints each file's lines, last first. */
export const tac: Program = textTool({
  options: { before: "b before", separator: "s separator =" },
  unreadable: (name) => `failed to open '${name}' for reading`,
}, async (job) => {
  const separator = (job.textOption("separator") ?? "\n") || "\0";
  const attached = job.options.has("before") ? 0 : separator.length;
  for (const { bytes } of job.sources()) {
    const text = job.codec.decode(bytes);
    let end = text.length;
    for (let at = end; at >= separator.length;) {
      at = text.lastIndexOf(separator, at - separator.length);
      if (at < 0) break;
      job.print(text.slice(at + attached, end));
      if (job.due(end - at)) await job.pause();
      end = at + attached;
    }
    job.print(text.slice(0, end));
  }
});

const PIECE = 1 << 14;

/** Reverses the characters of each line. */
export const rev: Program = textTool(
  { options: {}, codec: localeCodec, unreadable: (name) => `cannot open ${name}` },
  (job) =>
    job.eachLine((line, end) => {
      job.spendOnCharacters(line);
      for (let stop = line.length; stop > 0;) {
        // In pieces, so that a huge line makes no huge array. None starts inside a surrogate pair.
        let start = Math.max(stop - PIECE, 0);
        if (start > 0 && line.codePointAt(start - 1)! > 0xffff) start--;
        job.print([...line.slice(start, stop)].reverse().join(""));
        stop = start;
      }
      job.print(end);
    }),
);
