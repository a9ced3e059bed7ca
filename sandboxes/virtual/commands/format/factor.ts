import { type Program, unsupported } from "../../process/process.ts";
import { decodeText } from "../../process/text.ts";
import { tool } from "../system/tool.ts";

/** Factors by trial division, which takes under a second up to 2 ** 53. */
export const factor: Program = tool({}, async (task) => {
  const { budget, stdin } = task.process;
  const text = task.operands.length > 0 ? task.operands.join(" ") : decodeText(stdin.read());
  for (const [word] of text.matchAll(/\S+/g)) {
    if (!/^\+?\d+$/.test(word)) {
      task.fail(`'${word}' is not a valid positive integer`);
      continue;
    }
    let rest = Number(word);
    if (!Number.isSafeInteger(rest)) throw unsupported("a number above 2^53", "use python3");
    let line = `${rest}:`;
    for (let divisor = 2; divisor * divisor <= rest; divisor += divisor === 2 ? 1 : 2) {
      for (; rest % divisor === 0; rest /= divisor) line += ` ${divisor}`;
      if (budget.spend(3)) await budget.pause();
    }
    task.print(rest > 1 ? `${line} ${rest}` : line);
    if (budget.spend(100)) await budget.pause();
  }
});
