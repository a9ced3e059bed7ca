import { BYTES, CHUNK_BYTES, command, localeCodec, type Program } from "../../command/mod.ts";

export const tac: Program = command({
  summary: "Print each file's lines, last first.",
  usage: "[OPTION]... [FILE]...",
  options: {
    before: { short: "b", long: "before", help: "the separator starts a line" },
    separator: { short: "s", long: "separator", value: "TEXT", help: "in place of newline" },
  },
  unreadable: (name) => `failed to open '${name}' for reading`,
  codec: BYTES,
}, async (ctx) => {
  const separator = (ctx.text(ctx.options.get("separator")) ?? "\n") || "\0";
  const attached = ctx.options.has("before") ? 0 : separator.length;
  for (const input of ctx.inputs()) {
    const source = await input.ranged();
    // What has been read from the end and not printed, and where in it the last separator started.
    let [text, last] = ["", 0];
    for (let start = source.size; start > 0;) {
      const length = Math.min(start, Math.max(CHUNK_BYTES, text.length));
      ctx.growTo(2 * (length + text.length));
      text = ctx.codec.decode(await source.read(start -= length, length)) + text;
      let end = text.length;
      for (last += length; last >= separator.length;) {
        const at = text.lastIndexOf(separator, last - separator.length);
        if (at < 0) break;
        ctx.print(text.slice(at + attached, end));
        if (ctx.due(end - at)) await ctx.pause();
        [end, last] = [at + attached, at];
      }
      text = text.slice(0, end);
    }
    ctx.print(text);
  }
});

const PIECE = 1 << 14;

export const rev: Program = command({
  summary: "Reverse the characters of each line.",
  usage: "[FILE]...",
  options: {},
  codec: localeCodec,
  unreadable: (name) => `cannot open ${name}`,
}, (ctx) =>
  ctx.eachLine((line, end) => {
    ctx.spendOnCharacters(line);
    for (let stop = line.length; stop > 0;) {
      // In pieces, so that a huge line makes no huge array. None starts inside a surrogate pair.
      let start = Math.max(stop - PIECE, 0);
      if (start > 0 && line.codePointAt(start - 1)! > 0xffff) start--;
      ctx.print([...line.slice(start, stop)].reverse().join(""));
      stop = start;
    }
    ctx.print(end);
  }));
