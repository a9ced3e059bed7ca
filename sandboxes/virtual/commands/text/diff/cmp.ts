import type { Program } from "../../../process/process.ts";
import { countByte } from "../common/lines.ts";
import { textTool } from "../common/tool.ts";
import { parseOffset } from "../common/values.ts";

const OPTIONS = {
  silent: "s silent quiet",
  list: "l verbose",
  limit: "n bytes =",
  skip: "i ignore-initial =",
};

/** Compares two files byte by byte. */
export const cmp: Program = textTool({ options: OPTIONS, failure: 2 }, async (job) => {
  const { options } = job;
  const [first, second = "-", ...offsets] = job.operands(1, 4);
  const skips = options.get("skip")?.split(":") ?? [];
  const limit = options.has("limit") ? parseOffset(options.get("limit")!, "--bytes") : Infinity;
  const [a, b] = [first, second].map((name, side) => {
    const skip = parseOffset(offsets[side] ?? skips[side] ?? skips[0] ?? "0", "--ignore-initial");
    return job.read(name).subarray(skip, skip + limit);
  });
  const shared = Math.min(a.length, b.length);
  const [isSilent, lists] = [options.has("silent"), options.has("list")];
  for (let at = 0; at < shared; at++) {
    if (at % 4096 === 0 && job.due(4096)) await job.pause();
    if (a[at] === b[at]) continue;
    job.status = 1;
    if (isSilent) return;
    if (!lists) {
      const line = countByte(a.subarray(0, at), 10) + 1;
      return job.print(job.text(`${first} ${second} differ: byte ${at + 1}, line ${line}\n`));
    }
    const values = [a[at], b[at]].map((byte) => byte.toString(8).padStart(3));
    job.print(`${String(at + 1).padStart(String(shared).length)} ${values.join(" ")}\n`);
  }
  if (a.length === b.length) return;
  job.status = 1;
  if (!isSilent) job.notice(`EOF on ${a.length < b.length ? first : second} after byte ${shared}`);
});
