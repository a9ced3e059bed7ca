// The tools that only move bytes.
import {
  CHUNK_BYTES,
  command,
  loadOperands,
  openOutput,
  type Output,
  type Program,
} from "../../command/mod.ts";
import { encodeText } from "../../process/text.ts";

export const tee: Program = command({
  summary: "Copy standard input to files, and print it.",
  usage: "[OPTION]... [FILE]...",
  options: {
    append: { short: "a", long: "append", help: "add to the files" },
    ignored: { short: ["i", "p"], long: "ignore-interrupts", help: "ignored" },
  },
}, async (ctx) => {
  const from = ctx.options.has("append") ? "end" : "start";
  if (from === "end") await loadOperands(ctx.process, ctx.operands);
  const outputs: Output[] = [];
  await ctx.each(ctx.operands, (name) => {
    const output = openOutput(ctx.process, name, from);
    const isRepeated = output.file && !name.startsWith("/dev/") &&
      outputs.some(({ file }) => file === output.file);
    if (from === "end" || !isRepeated) outputs.push(output);
  });
  for await (const chunk of ctx.open()) {
    for (const output of [...outputs, ctx.output]) await output.send(chunk);
  }
});

export const sponge: Program = command({
  summary: "Read all of standard input, and then write it to a file.",
  usage: "[-a] [FILE]",
  options: { append: { short: "a", help: "add to the file" } },
}, async (ctx) => {
  const { options, process } = ctx;
  const [name = "/dev/stdout"] = ctx.required(0, 1);
  if (!options.has("append")) return ctx.printTo(name, () => ctx.open().copyTo(ctx.output));
  const bytes = await ctx.open().readAll();
  await loadOperands(process, [name]);
  await openOutput(process, name, "end").send(bytes);
});

export const sync: Program = command({
  summary: "Do nothing: there is no disk to write to and no screen to clear.",
  usage: "",
}, () => {});

export const yes: Program = command({
  summary: "Print a line for ever.",
  usage: "[WORD]...",
}, async (ctx) => {
  const line = `${ctx.operands.join(" ") || "y"}\n`;
  const block = encodeText(line.repeat(Math.ceil(CHUNK_BYTES / 2 / line.length)));
  for (;;) {
    ctx.output.write(block);
    if (ctx.spend(200 + (block.length >> 4))) await ctx.pause();
  }
});
