import type { Program } from "../../process/process.ts";
import { localeCodec } from "./common/codec.ts";
import type { Job } from "./common/job.ts";
import { compile } from "./common/pattern.ts";
import { textTool } from "./common/tool.ts";
import { parseChoice, parseCount } from "./common/values.ts";

const OPTIONS = {
  body: "b body-numbering =",
  header: "h header-numbering =",
  footer: "f footer-numbering =",
  format: "n number-format =",
  width: "w number-width =",
  joiner: "s number-separator =",
  first: "v starting-line-number =",
  step: "i line-increment =",
  delimiter: "d section-delimiter =",
  noRestart: "p no-renumber",
};

function selector(job: Job, style: string): (line: string) => boolean {
  if (style[0] === "p") {
    const regex = compile(job, [style.slice(1)], { syntax: "basic" });
    return (line) => regex.test(line);
  }
  const kind = parseChoice(style, "numbering style", ["a", "t", "n"]);
  return (line) => kind === "a" || (kind === "t" && line !== "");
}

/** Numbers lines. */
export const nl: Program = textTool({ options: OPTIONS, codec: localeCodec }, (job) => {
  const { options } = job;
  const width = parseCount(options.get("width") ?? "6", "line number field width", 1);
  const first = parseCount(options.get("first") ?? "1", "starting line number", -Infinity);
  const step = parseCount(options.get("step") ?? "1", "line number increment", -Infinity);
  const format = parseChoice(options.get("format") ?? "rn", "number format", ["ln", "rn", "rz"]);
  const joiner = job.textOption("joiner") ?? "\t";
  const mark = (job.textOption("delimiter") ?? "\\:").replace(/^.$/, "$&:");
  // A line of one, two or three marks starts a footer, a body or a header.
  const markers = mark ? [1, 2, 3].map((times) => mark.repeat(times)) : [];
  const sections = (["footer", "body", "header"] as const)
    .map((name) => selector(job, job.textOption(name) ?? (name === "body" ? "t" : "n")));
  job.reserve(width);
  const label = (number: number): string => {
    if (format !== "rz") return `${number}`[format === "ln" ? "padEnd" : "padStart"](width);
    return number < 0
      ? `-${`${-number}`.padStart(width - 1, "0")}`
      : `${number}`.padStart(width, "0");
  };
  const blank = " ".repeat(width + job.sizeOf(joiner));
  let [number, isNumbered] = [first, sections[1]];
  return job.eachLine((line) => {
    if (markers.includes(line)) {
      isNumbered = sections[markers.indexOf(line)];
      if (!options.has("noRestart")) number = first;
      job.print("\n");
    } else if (isNumbered(line)) {
      job.print(`${label(number)}${joiner}${line}\n`);
      number += step;
    } else job.print(`${blank}${line}\n`);
  });
});
