import type { Program } from "../../process/process.ts";
import { textChunks } from "../../process/text.ts";
import { checkSize } from "../../shell/state/variables.ts";
import { tool } from "../system/tool.ts";

const REFERENCE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;

/** gettext's `envsubst`. An operand limits it to the variables that the operand mentions. */
export const envsubst: Program = tool({ list: "v variables" }, async (task) => {
  const { budget, env, limits, stdin } = task.process;
  const lists = task.options.has("list");
  const [format] = task.required(+lists, 1);
  const names = Array.from(format?.matchAll(REFERENCE) ?? [], (match) => match[1] ?? match[2]);
  if (lists) return names.forEach((name) => task.print(name));
  const wanted = new Set(names);
  for (const chunk of textChunks(stdin.read(), task.process.memory)) {
    let size = chunk.length;
    const filled = chunk.replace(REFERENCE, (reference, bare, braced) => {
      const name = bare ?? braced;
      if (format !== undefined && !wanted.has(name)) return reference;
      const value = Object.hasOwn(env, name) ? env[name] : "";
      checkSize(size += value.length, limits);
      return value;
    });
    task.print(filled, "");
    if (budget.spend(size * 4)) await budget.pause();
  }
});
