import {
  BYTES,
  command,
  type Context,
  lineStarts,
  parseCount,
  type Program,
  ZERO_TERMINATED,
} from "../../command/mod.ts";

const OPTIONS = {
  echo: { short: "e", long: "echo", help: "the operands are the lines" },
  range: { short: "i", long: "input-range", value: "LOW-HIGH", help: "the lines are numbers" },
  count: { short: "n", long: "head-count", value: "N", parse: parseCount, help: "at most N" },
  output: { short: "o", long: "output", value: "FILE", help: "write to FILE" },
  repeat: { short: "r", long: "repeat", help: "lines may repeat" },
  zero: ZERO_TERMINATED,
};

/** What is drawn from. */
interface Pool {
  size: number;
  item(index: number): string;
}

async function poolOf(ctx: Context<typeof OPTIONS>): Promise<Pool> {
  const { options } = ctx;
  if (options.has("echo")) {
    return { size: options.operands.length, item: (i) => ctx.text(options.operands[i]) };
  }
  const range = options.get("range");
  if (range !== undefined) {
    const [, low, high] = (/^(\d+)-(\d+)$/.exec(range) ?? []).map(Number);
    if (!(low <= high + 1 && high < 2 ** 53)) throw ctx.error(`invalid input range: '${range}'`);
    return { size: high - low + 1, item: (i) => String(low + i) };
  }
  const bytes = await ctx.open(ctx.required(0, 1)[0]).readAll();
  const starts = lineStarts(bytes, ctx.separator.charCodeAt(0));
  return {
    size: starts.length - 1,
    item: (i) => ctx.codec.decode(bytes.subarray(starts[i], starts[i + 1] - 1)),
  };
}

export const shuf: Program = command({
  summary: "Print lines in a random order.",
  usage: "[OPTION]... [FILE]",
  options: OPTIONS,
  codec: BYTES,
}, async (ctx) => {
  const { options } = ctx;
  const { size, item } = await poolOf(ctx);
  const repeats = options.has("repeat");
  const wanted = options.get("count") ?? Infinity;
  if (repeats && size === 0 && wanted > 0) throw ctx.error("no lines to repeat");
  return ctx.printTo(options.get("output"), async () => {
    // A Fisher-Yates shuffle that stores only the places it has changed, so a range may be huge.
    const moved = new Map<number, number>();
    for (let drawn = 0; drawn < wanted && (repeats || drawn < size); drawn++) {
      const left = repeats ? size : size - drawn;
      const place = Math.floor(Math.random() * left);
      ctx.printLine(item(moved.get(place) ?? place));
      if (!repeats) moved.set(place, moved.get(left - 1) ?? left - 1).delete(left - 1);
      ctx.growTo(moved.size * 64);
      if (ctx.due(250)) await ctx.pause();
    }
  });
});
