import type { Program } from "../../process/process.ts";
import type { Job } from "./common/job.ts";
import { lineStarts } from "./common/lines.ts";
import { textTool } from "./common/tool.ts";
import { parseCount } from "./common/values.ts";

const OPTIONS = {
  echo: "e echo",
  range: "i input-range =",
  count: "n head-count =",
  output: "o output =",
  repeat: "r repeat",
  zero: "z zero-terminated",
};

/** What is drawn from. */
interface Pool {
  size: number;
  item(index: number): string;
}

function poolOf(job: Job<keyof typeof OPTIONS>): Pool {
  const { options } = job;
  if (options.has("echo")) {
    return { size: options.operands.length, item: (i) => job.text(options.operands[i]) };
  }
  const range = options.get("range");
  if (range !== undefined) {
    const [, low, high] = (/^(\d+)-(\d+)$/.exec(range) ?? []).map(Number);
    if (!(low <= high + 1 && high < 2 ** 53)) throw job.error(`invalid input range: '${range}'`);
    return { size: high - low + 1, item: (i) => String(low + i) };
  }
  const bytes = job.read(job.operands(0, 1)[0] ?? "-");
  const starts = lineStarts(bytes, job.separatorByte);
  return {
    size: starts.length - 1,
    item: (i) => job.codec.decode(bytes.subarray(starts[i], starts[i + 1] - 1)),
  };
}

/** Prints lines in a random order. */
export const shuf: Program = textTool({ options: OPTIONS }, (job) => {
  const { options } = job;
  const { size, item } = poolOf(job);
  const repeats = options.has("repeat");
  const wanted = options.has("count") ? parseCount(options.get("count")!, "line count") : Infinity;
  if (repeats && size === 0 && wanted > 0) throw job.error("no lines to repeat");
  return job.printTo(options.get("output"), async () => {
    // A Fisher-Yates shuffle that stores only the places it has changed, so a range may be huge.
    const moved = new Map<number, number>();
    for (let drawn = 0; drawn < wanted && (repeats || drawn < size); drawn++) {
      const left = repeats ? size : size - drawn;
      const place = Math.floor(Math.random() * left);
      job.print(item(moved.get(place) ?? place) + job.separator);
      if (!repeats) moved.set(place, moved.get(left - 1) ?? left - 1).delete(left - 1);
      job.reserve(moved.size * 64);
      if (job.due(250)) await job.pause();
    }
  });
});
