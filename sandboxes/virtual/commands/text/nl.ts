import {
  command,
  type Context,
  localeCodec,
  parseChoice,
  parseCount,
  parsePositive,
  type Program,
} from "../../command/mod.ts";
import { compile } from "../../command/regex.ts";

const OPTIONS = {
  body: { short: "b", long: "body-numbering", value: "STYLE", help: "default t" },
  header: { short: "h", long: "header-numbering", value: "STYLE", help: "default n" },
  footer: { short: "f", long: "footer-numbering", value: "STYLE", help: "default n" },
  format: {
    short: "n",
    long: "number-format",
    value: "FORMAT",
    choices: ["ln", "rn", "rz"],
    help: "default rn",
  },
  width: { short: "w", long: "number-width", value: "N", parse: parsePositive, help: "default 6" },
  joiner: { short: "s", long: "number-separator", value: "TEXT", help: "follows the number" },
  first: { short: "v", long: "starting-line-number", value: "N", help: "the start" },
  step: { short: "i", long: "line-increment", value: "N", help: "the step" },
  delimiter: { short: "d", long: "section-delimiter", value: "CC", help: "marks a section" },
  noRestart: { short: "p", long: "no-renumber", help: "count on across sections" },
};

function selector(ctx: Context, style: string): (line: string) => boolean {
  if (style[0] === "p") {
    const regex = compile(ctx, [style.slice(1)], { syntax: "basic" });
    return (line) => regex.test(line);
  }
  const kind = parseChoice(style, "numbering style", ["a", "t", "n"]);
  return (line) => kind === "a" || (kind === "t" && line !== "");
}

export const nl: Program = command({
  summary: "Number lines. A STYLE is a (all), t (not empty), n (none) or pREGEX.",
  usage: "[OPTION]... [FILE]...",
  options: OPTIONS,
  codec: localeCodec,
}, (ctx) => {
  const { options } = ctx;
  const width = options.get("width") ?? 6;
  const first = parseCount(options.get("first") ?? "1", "starting line number", -Infinity);
  const step = parseCount(options.get("step") ?? "1", "line number increment", -Infinity);
  const format = options.get("format") ?? "rn";
  const joiner = ctx.text(ctx.options.get("joiner")) ?? "\t";
  const mark = (ctx.text(ctx.options.get("delimiter")) ?? "\\:").replace(/^.$/, "$&:");
  // A line of one, two or three marks starts a footer, a body or a header.
  const markers = mark ? [1, 2, 3].map((times) => mark.repeat(times)) : [];
  const sections = (["footer", "body", "header"] as const)
    .map((name) => selector(ctx, ctx.text(ctx.options.get(name)) ?? (name === "body" ? "t" : "n")));
  ctx.growTo(width);
  const label = (number: number): string => {
    if (format !== "rz") return `${number}`[format === "ln" ? "padEnd" : "padStart"](width);
    return number < 0
      ? `-${`${-number}`.padStart(width - 1, "0")}`
      : `${number}`.padStart(width, "0");
  };
  const blank = " ".repeat(width + ctx.sizeOf(joiner));
  let [number, isNumbered] = [first, sections[1]];
  return ctx.eachLine((line) => {
    if (markers.includes(line)) {
      isNumbered = sections[markers.indexOf(line)];
      if (!options.has("noRestart")) number = first;
      ctx.print("\n");
    } else if (isNumbered(line)) {
      ctx.print(`${label(number)}${joiner}${line}\n`);
      number += step;
    } else ctx.print(`${blank}${line}\n`);
  });
});
