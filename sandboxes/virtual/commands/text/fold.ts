import { BYTES, command, parsePositive, type Program } from "../../command/mod.ts";

const OPTIONS = {
  bytes: { short: "b", long: "bytes", help: "count a tab as one column too" },
  spaces: { short: "s", long: "spaces", help: "break after a blank" },
  width: { short: "w", long: "width", value: "N", parse: parsePositive, help: "default 80" },
};

function columnAfter(column: number, byte: string): number {
  if (byte === "\t") return column + 8 - column % 8;
  return byte === "\r" ? 0 : byte === "\b" ? Math.max(column - 1, 0) : column + 1;
}

export const fold: Program = command({
  summary: "Wrap long lines. Each byte takes one column.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  bareNumber: "width",
  codec: BYTES,
}, (ctx) => {
  const width = ctx.options.get("width") ?? 80;
  const advance = ctx.options.has("bytes") ? (column: number) => column + 1 : columnAfter;
  const atSpaces = ctx.options.has("spaces");
  return ctx.eachLine((line, end) => {
    ctx.spendOnCharacters(line);
    let [start, column, afterBlank] = [0, 0, 0];
    for (let at = 0; at < line.length;) {
      column = advance(column, line[at]);
      if (column > width && at > start) {
        if (atSpaces && afterBlank > start) at = afterBlank;
        ctx.print(`${line.slice(start, at)}\n`);
        [start, column] = [at, 0];
      } else if (line[at++] === " " || line[at - 1] === "\t") afterBlank = at;
    }
    ctx.print(line.slice(start) + end);
  });
});
