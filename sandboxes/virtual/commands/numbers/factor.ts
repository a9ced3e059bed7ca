import { command, type Program, unsupported, wordsOf } from "../../command/mod.ts";

export const factor: Program = command({
  summary: "Print the prime factors of numbers up to 2^53.",
  usage: "[NUMBER]...",
  options: {},
}, async (ctx) => {
  const { budget } = ctx.process;
  for await (
    const word of ctx.operands.length > 0 ? ctx.operands : wordsOf(ctx.lines(ctx.open()))
  ) {
    if (!/^\+?\d+$/.test(word)) {
      ctx.fail(`'${word}' is not a valid positive integer`);
      continue;
    }
    let rest = Number(word);
    if (!Number.isSafeInteger(rest)) throw unsupported("a number above 2^53", "use python3");
    let line = `${rest}:`;
    for (let divisor = 2; divisor * divisor <= rest; divisor += divisor === 2 ? 1 : 2) {
      for (; rest % divisor === 0; rest /= divisor) line += ` ${divisor}`;
      if (budget.spend(3)) await budget.pause();
    }
    ctx.printLine(rest > 1 ? `${line} ${rest}` : line);
    if (budget.spend(100)) await budget.pause();
  }
});
