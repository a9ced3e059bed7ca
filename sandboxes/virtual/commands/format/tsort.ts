import { readOperand } from "../../process/files.ts";
import { CommandError, type Program } from "../../process/process.ts";
import { textChunks } from "../../process/text.ts";
import { tool } from "../system/tool.ts";

const BYTES_PER_WORD = 100;

interface Item {
  name: string;
  /** How many items must still come before it. */
  waitsFor: number;
  followers: Item[];
}

/** Sorts topologically, in the order that GNU's does. It stops at a loop. */
export const tsort: Program = tool({}, async (task) => {
  const { budget, memory } = task.process;
  const [file = "-"] = task.required(0, 1);
  const items = new Map<string, Item>();
  let first: Item | undefined;
  for (const chunk of textChunks(readOperand(task.process, file), memory)) {
    for (const [name] of chunk.matchAll(/[^ \t\n]+/g)) {
      memory.resize(memory.bytes + BYTES_PER_WORD + name.length);
      const item = items.get(name) ?? { name, waitsFor: 0, followers: [] };
      items.set(name, item);
      if (first && first !== item) {
        first.followers.push(item);
        item.waitsFor++;
      }
      first = first ? undefined : item;
      if (budget.spend(200)) await budget.pause();
    }
  }
  if (first) throw new CommandError(`${file}: input contains an odd number of tokens`);

  const ready = [...items.values()].filter(({ waitsFor }) => waitsFor === 0)
    .sort((a, b) => a.name < b.name ? -1 : 1);
  for (const { name, followers } of ready) {
    task.print(name);
    for (const item of followers.reverse()) if (--item.waitsFor === 0) ready.push(item);
  }
  const stuck = [...items.values()].filter(({ waitsFor }) => waitsFor > 0).map(({ name }) => name);
  if (stuck.length === 0) return;
  const more = stuck.length > 20 ? ` and ${stuck.length - 20} more` : "";
  task.fail(
    `${file}: input contains a loop, which holds up: ${stuck.slice(0, 20).join(" ")}${more}`,
  );
});
