import { command, parseOffset, type Program } from "../../command/mod.ts";

const OPTIONS = {
  silent: { short: "s", long: ["silent", "quiet"], help: "print nothing" },
  list: { short: "l", long: "verbose", help: "list every byte that differs" },
  limit: { short: "n", long: "bytes", value: "N", parse: parseOffset, help: "at most N bytes" },
  skip: { short: "i", long: "ignore-initial", value: "N[:N]", help: "start after N bytes" },
};

export const cmp: Program = command({
  summary: "Compare two files byte by byte.",
  usage: "[OPTION]... FILE1 [FILE2 [SKIP1 [SKIP2]]]",
  options: OPTIONS,
  failure: 2,
}, async (ctx) => {
  const { options } = ctx;
  const [first, second = "-", ...offsets] = ctx.required(1, 4);
  const skips = options.get("skip")?.split(":") ?? [];
  const limit = options.get("limit") ?? Infinity;
  const [isSilent, lists] = [options.has("silent"), options.has("list")];
  ctx.warns = !isSilent;
  const inputs = [...ctx.inputs([first, second])];
  if (inputs.length < 2) return;
  if (inputs[0].source === inputs[1].source) return;
  for (const [side, input] of inputs.entries()) {
    await input.skip(parseOffset(offsets[side] ?? skips[side] ?? skips[0] ?? "0", "offset"));
  }
  const most = Math.min(limit, 2 ** 63, ...inputs.map(({ remaining }) => remaining ?? Infinity));
  for (let offset = 0, line = 1; offset < limit;) {
    const a = await inputs[0].read(limit - offset);
    const b = await inputs[1].read(a.length || 1);
    if (a.length === 0 || b.length === 0) {
      if (a.length === b.length) return;
      if (!isSilent) ctx.notice(`EOF on ${a.length === 0 ? first : second} after byte ${offset}`);
      return ctx.status = 1;
    }
    inputs[0].source.unread(a.subarray(b.length));
    for (let at = 0; at < b.length; at++) {
      if (a[at] === b[at]) {
        if (a[at] === 10) line++;
        continue;
      }
      ctx.status = 1;
      if (isSilent) return;
      const byte = `${offset + at + 1}`;
      if (!lists) return ctx.printLine(`${first} ${second} differ: byte ${byte}, line ${line}`);
      const values = [a[at], b[at]].map((value) => value.toString(8).padStart(3));
      ctx.printLine(`${byte.padStart(String(most).length)} ${values.join(" ")}`);
    }
    offset += b.length;
    ctx.spend(b.length);
  }
});
