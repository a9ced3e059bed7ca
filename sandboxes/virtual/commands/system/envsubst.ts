import { command, type Program } from "../../command/mod.ts";

const REFERENCE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;

export const envsubst: Program = command({
  summary: "Fill in $NAME and ${NAME}: all of them, or those that TEXT mentions.",
  usage: "[-v] [TEXT]",
  options: { list: { short: "v", long: "variables", help: "list the names in TEXT" } },
}, async (ctx) => {
  const { env } = ctx.process;
  const lists = ctx.options.has("list");
  const [format] = ctx.required(+lists, 1);
  const names = Array.from(format?.matchAll(REFERENCE) ?? [], (match) => match[1] ?? match[2]);
  if (lists) return names.forEach((name) => ctx.printLine(name));
  const wanted = new Set(names);
  await ctx.eachLine((line, end) => {
    let size = line.length;
    const filled = line.replace(REFERENCE, (reference, bare, braced) => {
      const name = bare ?? braced;
      if (format !== undefined && !wanted.has(name)) return reference;
      const value = Object.hasOwn(env, name) ? env[name] : "";
      ctx.growTo(6 * (size += value.length));
      return value;
    });
    ctx.print(filled + end);
    ctx.spend(size * 4);
  }, ctx.open());
});
