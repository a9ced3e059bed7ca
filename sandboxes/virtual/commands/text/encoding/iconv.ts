import { toLatin1 } from "../../../../../src/core/bytes.ts";
import type { Program } from "../../../process/process.ts";
import { textTool } from "../common/tool.ts";
import { CHARSET_NAMES, charsetOf } from "./charsets.ts";
import { transliterate } from "./transliterate.ts";

const OPTIONS = {
  from: "f from-code =",
  to: "t to-code =",
  omit: "c",
  output: "o output =",
  list: "l list",
  ignored: "s silent",
};

/** The lengths of the runs of ASCII that are copied at once. */
const MIN_RUN = 4;
const MAX_RUN = 1 << 14;

/** Where a run of ASCII ends. */
function endOfAscii(bytes: Uint8Array, start: number): number {
  const limit = Math.min(bytes.length, start + MAX_RUN);
  let end = start;
  while (end < limit && bytes[end] < 0x80) end++;
  return end;
}

/** Converts text from one encoding to another. */
export const iconv: Program = textTool({
  options: OPTIONS,
  unreadable: (name) => `cannot open input file '${name}'`,
}, (job) => {
  const { options } = job;
  if (options.has("list")) return job.print(CHARSET_NAMES.map((name) => `${name}//\n`).join(""));
  const [target, ...flags] = (options.get("to") ?? "").toUpperCase().split(/\/\/|,/);
  const [from, to] = [(options.get("from") ?? "").split("//")[0], target].map(charsetOf);

  const approximate = (character: string): string | undefined =>
    flags.includes("TRANSLIT") ? [...transliterate(character)].map(to.write).join("") : undefined;
  return job.printTo(options.get("output"), async () => {
    for (const { bytes } of job.sources()) {
      if (bytes.length > 0) job.print(to.bom ?? "");
      for (let at = 0; at < bytes.length;) {
        const end = from.hasAscii && to.hasAscii ? endOfAscii(bytes, at) : at;
        if (end - at > MIN_RUN) {
          job.print(toLatin1(bytes.subarray(at, end)));
          if (job.due(end - at)) await job.pause();
          at = end;
          continue;
        }
        const [character, size] = from.read(bytes, at);
        const converted = character && (to.write(character) ?? approximate(character));
        if (converted !== undefined) job.print(converted);
        else if (!options.has("omit")) {
          const message = `illegal input sequence at position ${at}`;
          if (!flags.includes("IGNORE")) throw job.error(message);
          if (job.status === 0) job.fail(message);
        }
        at += size;
        if (job.due(0)) await job.pause();
      }
    }
  });
});
