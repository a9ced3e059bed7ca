import { fromBase64, toBase64 } from "../../../../../src/core/bytes.ts";
import type { Program } from "../../../process/process.ts";
import type { Job } from "../common/job.ts";
import { textTool } from "../common/tool.ts";
import { parseCount } from "../common/values.ts";

const OPTIONS = { decode: "d decode", ignoreGarbage: "i ignore-garbage", wrap: "w wrap =" };
type Base64Job = Job<keyof typeof OPTIONS>;

/** A multiple of three, so that only the last block is padded. */
const BLOCK = 3 << 14;

async function encode(job: Base64Job, bytes: Uint8Array): Promise<void> {
  const width = parseCount(job.options.get("wrap") ?? "76", "wrap size") || Infinity;
  let column = 0;
  for (let start = 0; start < bytes.length; start += BLOCK) {
    const text = toBase64(bytes.subarray(start, start + BLOCK));
    for (let at = 0; at < text.length;) {
      const part = text.slice(at, at + width - column);
      at += part.length;
      column = (column + part.length) % width;
      job.print(column === 0 ? `${part}\n` : part);
    }
    if (job.due(text.length)) await job.pause();
  }
  if (column > 0 && width < Infinity) job.print("\n");
}

async function decode(job: Base64Job, bytes: Uint8Array): Promise<void> {
  const skipped = job.options.has("ignoreGarbage") ? /[^A-Za-z\d+/=]/g : /\n/g;
  const text = job.codec.decode(bytes).replace(skipped, "");
  // Several encodings may follow each other, each with its own padding.
  const run = /([A-Za-z\d+/]{0,65536})(={0,2})/y;
  while (run.lastIndex < text.length) {
    const [all, digits, padding] = run.exec(text)!;
    job.write(fromBase64(digits));
    if (!digits || all.length % 4 !== 0) {
      const isCut = !padding && run.lastIndex === text.length;
      throw job.error(isCut ? "invalid input: the final = signs are missing" : "invalid input");
    }
    if (job.due(all.length)) await job.pause();
  }
}

/** Encodes or decodes base64. */
export const base64: Program = textTool({ options: OPTIONS }, (job) => {
  const bytes = job.read(job.operands(0, 1)[0] ?? "-");
  return job.options.has("decode") ? decode(job, bytes) : encode(job, bytes);
});
