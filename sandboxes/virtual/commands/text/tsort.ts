import { command, CommandError, type Program, wordsOf } from "../../command/mod.ts";

const BYTES_PER_WORD = 100;

interface Item {
  name: string;
  /** How many items must still come before it. */
  waitsFor: number;
  followers: Item[];
}

export const tsort: Program = command({
  summary: "Order pairs of words so that each first comes before its second.",
  usage: "[FILE]",
  options: {},
}, async (ctx) => {
  const [file = "-"] = ctx.required(0, 1);
  const items = new Map<string, Item>();
  let first: Item | undefined;
  for await (const name of wordsOf(ctx.lines(ctx.open(file)))) {
    ctx.reserve(BYTES_PER_WORD + name.length);
    const item = items.get(name) ?? { name, waitsFor: 0, followers: [] };
    items.set(name, item);
    if (first && first !== item) {
      first.followers.push(item);
      item.waitsFor++;
    }
    first = first ? undefined : item;
    if (ctx.spend(200)) await ctx.pause();
  }
  if (first) throw new CommandError(`${file}: input contains an odd number of tokens`);

  const ready = [...items.values()].filter(({ waitsFor }) => waitsFor === 0)
    .sort((a, b) => a.name < b.name ? -1 : 1);
  for (const { name, followers } of ready) {
    ctx.printLine(name);
    for (const item of followers.reverse()) if (--item.waitsFor === 0) ready.push(item);
  }
  const stuck = [...items.values()].filter(({ waitsFor }) => waitsFor > 0).map(({ name }) => name);
  if (stuck.length === 0) return;
  const more = stuck.length > 20 ? ` and ${stuck.length - 20} more` : "";
  ctx.fail(
    `${file}: input contains a loop, which holds up: ${stuck.slice(0, 20).join(" ")}${more}`,
  );
});
