import { createHash } from "node:crypto";
import { command, type Context, type Input, parseChoice, type Program } from "../../command/mod.ts";

const OPTIONS = {
  algorithm: { short: "a", long: "algorithm", value: "BITS", help: "for shasum: 1, 224, 256..." },
  binary: { short: "b", long: "binary", help: "mark the files with *" },
  text: { short: "t", long: "text", help: "mark the files with a space" },
  tag: { long: "tag", help: "print BSD's format" },
  check: { short: "c", long: "check", help: "read digests from the files, and check them" },
  quiet: { long: "quiet", help: "print no OK" },
  status: { long: "status", help: "print nothing" },
  strict: { long: "strict", help: "fail on a malformed line" },
  ignoreMissing: { long: "ignore-missing", help: "pass over missing files" },
};
type SumContext = Context<typeof OPTIONS>;

function algorithmOf(ctx: SumContext): string {
  const bits = ctx.options.get("algorithm") ?? "1";
  return /(md5|sha\d+)sum$/.exec(ctx.process.name)?.[1] ??
    `sha${parseChoice(bits, "algorithm", ["1", "224", "256", "384", "512"])}`;
}

async function digest(ctx: SumContext, input?: Input): Promise<string> {
  const hash = createHash(algorithmOf(ctx));
  for await (const chunk of input ?? []) {
    hash.update(chunk);
    ctx.spend(chunk.length);
  }
  return hash.digest("hex");
}

async function printSums(ctx: SumContext): Promise<void> {
  for (const input of ctx.inputs()) {
    const sum = await digest(ctx, input);
    const name = input.name.replaceAll("\\", "\\\\").replaceAll("\n", "\\n");
    const line = ctx.options.has("tag")
      ? `${algorithmOf(ctx).toUpperCase()} (${name}) = ${sum}`
      : `${sum} ${ctx.options.lastOf("binary", "text") === "binary" ? "*" : " "}${name}`;
    ctx.print(`${name === input.name ? "" : "\\"}${line}\n`);
  }
}

function parseEntry(line: string): { sum: string; name: string } | undefined {
  const match = /^\\?(?<sum>[\da-f]+) [ *]?(?<name>.+?)\r?$/i.exec(line) ??
    /^\\?\w+ \((?<name>.+)\) = (?<sum>[\da-f]+)\r?$/i.exec(line);
  if (!match) return undefined;
  const { sum, name } = match.groups!;
  const unescaped = name.replace(/\\(.)/g, (_, one) => one === "n" ? "\n" : one);
  return { sum: sum.toLowerCase(), name: line.startsWith("\\") ? unescaped : name };
}

async function checkList(ctx: SumContext, list: Input): Promise<void> {
  const { options } = ctx;
  const { length } = await digest(ctx);
  const lines = ctx.codec.decode(await list.readAll()).split("\n").filter((line) =>
    /^[^#]/.test(line)
  );
  const entries = lines.flatMap((line) => parseEntry(line) ?? [])
    .filter(({ sum }) => sum.length === length);
  let [checked, wrong] = [0, 0];
  for (const { sum, name } of entries) {
    if (options.has("ignoreMissing") && !ctx.find(name)) continue;
    const content = ctx.tryOpen(name);
    const isRight = content && await digest(ctx, content) === sum;
    checked++;
    if (content && !isRight) wrong++;
    if (options.has("status") || (isRight && options.has("quiet"))) continue;
    ctx.print(`${name}: ${isRight ? "OK" : content ? "FAILED" : "FAILED open or read"}\n`);
  }
  if (checked === 0) return ctx.fail(`${list.name}: no checksum line could be verified`);
  const malformed = lines.length - entries.length;
  if (wrong > 0 || (malformed > 0 && options.has("strict"))) ctx.status = 1;
  if (options.has("status")) return;
  if (malformed > 0) ctx.warn(`WARNING: ${malformed} of the lines are improperly formatted`);
  if (wrong > 0) {
    ctx.notice(`WARNING: ${wrong} computed checksum${wrong > 1 ? "s" : ""} did NOT match`);
  }
}

export const shasum: Program = command({
  summary: "Print or check digests, with the algorithm that the command's name holds.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
}, async (ctx) => {
  if (!ctx.options.has("check")) return printSums(ctx);
  for (const list of ctx.inputs()) await checkList(ctx, list);
});
